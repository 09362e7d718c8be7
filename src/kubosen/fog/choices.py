"""A side's legal orders as plain data, with what the page shows beside each."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NotRequired, TypedDict, cast

from msgspec.structs import replace

from kubosen.fog.arrival import Arrival, arrival, shores
from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.hexes import Hex, distance
from kubosen.model.wire import Axial, pair
from kubosen.rules import battle_orders, encounter
from kubosen.rules.dice import Dice
from kubosen.rules.pieces import home_hex, labelled
from kubosen.rules.position import ask
from kubosen.rules.search import searcher_hex
from kubosen.rules.strikes import hex_launches, launches_left
from kubosen.rules.table import Table


class Figures(TypedDict, total=False):
    hex: Axial
    range: int
    need: int
    risk: int
    sure: int
    cloud: int
    scouts: int
    encounter: int
    meets: bool
    launches: int
    hex_launches: int
    arrival: Arrival


class PlainAction(Figures):
    """An order's text and words, with the figures that apply to it."""

    text: str
    verb: str
    piece: NotRequired[str]
    target: NotRequired[str]
    option: NotRequired[str]
    extra: NotRequired[str]


def outline_table(view: View) -> Table:
    """A table on which the rules can answer questions from the view alone."""
    return Table(view.battle, view.outline(), Dice(b""))


def describe(view: View, actions: Sequence[Action]) -> list[PlainAction]:
    """Each order's `text` and words, with those of these figures that apply to it.

    `hex`, `range` and `need` are of its target. `encounter` is the number that cancels a move, and
    `meets` marks a move into an enemy marker's hex. `launches` is the units that a strike's
    carrier or base may still launch, and `hex_launches` any limit on all the carriers in her hex.
    `risk` is the number on which each step of a unit is lost on its way home.
    `arrival` is what a move to a beach or airfield will do there. `sure` is what a search needs to
    be sure of what it finds, if that is less than its `need`. `cloud` is the weather's penalty and
    `scouts` what they add, and `need` counts both.
    """
    table, shore = outline_table(view), shores(view)
    by_home: dict[tuple[str, ...], Figures] = {}

    def figures(action: Action) -> Figures:
        if action.verb not in ("strike", "send"):
            return _figures(table, view, action, shore)
        # They are the same for all the units of one type from one carrier or base.
        kind = view.battle.units[action.piece].type
        key = action.verb, view.own.air[action.piece].home, kind, action.target
        if key not in by_home:
            by_home[key] = _figures(table, view, action, shore)
        return by_home[key]

    return [{**_words(action), **figures(action)} for action in actions]


def describe_plan(view: View, plan: Sequence[Action]) -> list[PlainAction]:
    """The same for orders that are given together: under the plan's battle orders and scouts."""
    table = outline_table(view)
    own = table.state.forces[view.side]
    for order in plan:
        if order.verb == "orders" and order.piece in own.markers:
            battle_orders.change(table, own, order)
        elif order.verb == "scout":
            own.scouts += (order.piece,)
    return describe(replace(view, own=own), plan)


@lru_cache(maxsize=8192)
def _words(action: Action) -> PlainAction:
    """Shared: do not change it."""
    words = {name: word for name in action.__struct_fields__ if (word := getattr(action, name))}
    return cast(PlainAction, {"text": str(action)} | words)


def _figures(table: Table, view: View, action: Action, shore: set[Hex]) -> Figures:
    battle, own, verb = view.battle, view.own, action.verb
    if verb in ("place", "move", "dash"):
        there = battle.board.hexes[action.target]
        figures: Figures = {"hex": pair(there)}
        marker = own.markers[action.piece]
        if verb != "place" and (need := encounter.number(table, own, marker, there)):
            figures["encounter"] = need
        if any(sighting.hex == there for sighting in view.enemy.markers):
            figures["meets"] = True
        if verb != "place" and there in shore:
            figures["arrival"] = arrival(view, marker, there)
        return figures
    if verb == "patrol":
        return {"hex": pair(battle.board.hexes[action.target])}
    if verb not in ("search", "strike", "send"):
        return {}
    figures = {}
    if verb != "search":
        home = own.air[action.piece].home
        figures["launches"] = launches_left(table, own, home)
        if (shared := hex_launches(table, own, home, len(own.air))) < len(own.air):
            figures["hex_launches"] = shared
    if verb == "send":
        return figures
    target = labelled(table.state.forces[view.enemy.side], action.target)
    there = target.hex if target else battle.bases[action.target].hex
    if verb == "strike":
        here = home_hex(battle, own, own.air[action.piece].home)
        if risk := ask(view).homing_risk(battle.units[action.piece], here, distance(here, there)):
            figures["risk"] = risk
    if target is None:
        return figures | {"hex": pair(there)}
    if verb == "search":
        # A plan may search with a dummy that it has yet to bring back.
        known = action.piece in own.markers or action.piece in own.bases
        here = searcher_hex(battle, own, action.piece) if known else target.hex
        unaided = ask(view).search_need(action.option, here, target.hex, target.watched)
        need = ask(view).aided_need(own, action.option, target.hex, unaided)
        if need > unaided:
            figures["scouts"] = need - unaided
        if (sure := ask(view).sure_need(need, target.watched)) < need:
            figures["sure"] = sure
    else:
        need = ask(view).approach_need(here, target.hex, bool(target.contact))
    if cloud := ask(view).hindrance(here, target.hex):
        figures["cloud"] = cloud
    return figures | {
        "hex": pair(target.hex),
        "range": distance(here, target.hex),
        "need": need,
    }
