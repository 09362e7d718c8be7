"""The coach's lesson for a position. It keeps no place in a script, so no order can lose it."""

from collections.abc import Sequence
from itertools import product
from typing import Final

from msgspec import Struct

from kubosen.fog.choices import describe, outline_table
from kubosen.fog.view import View
from kubosen.model.actions import END, Action
from kubosen.rules.position import ask
from kubosen.rules.strikes import launches_left
from kubosen.tutorial.remarks import Remark, carriers_in_contact, has_carrier, lapsing, remark
from kubosen.tutorial.script import move_towards

_ESCORTS: Final = 1  # fighter units kept back from CAP, to go with a strike


class Lesson(Struct, frozen=True):
    topic: str  # its title is `tutorial.title.TOPIC`
    text: Remark
    orders: tuple[Action, ...]  # the rest of the step, as the coach would play it


def _lesson(topic: str, name: str, orders: Sequence[Action] = (), **details: object) -> Lesson:
    return Lesson(topic, remark(f"tutorial.lesson.{name}", **details), (*orders, END))


def lesson(view: View) -> Lesson:
    """For the side to move."""
    teach = {"cap": _cap, "search": _search, "fleet": _fleet, "carrier": _air, "base": _air}
    return teach[view.step](view) if view.step in teach else _lesson("regroup", "regroup")


def _legal(view: View, verb: str) -> list[Action]:
    return [action for action in view.actions if action.verb == verb]


def _cap(view: View) -> Lesson:
    ready = _legal(view, "cap")
    aloft = any(unit.status == "cap" for unit in view.own.air.values())
    if wanted := ready[: max(len(ready) - _ESCORTS, 0 if aloft else 1)]:
        name = "cap_more" if aloft else "welcome" if view.turn == 1 else "cap"
        return _lesson("cap", name, wanted, home=view.own.air[wanted[0].piece].home)
    if view.turn > 1:
        return _lesson("chit", "draw_again")
    return _lesson("chit", "draw_escort" if ready else "draw")


def _searches(view: View) -> list[Action]:
    """One for each marker, by whoever has the best chance: a base, if it is as good as any."""
    legal, due = _legal(view, "search"), lapsing(view)
    needs = {a: told["need"] for a, told in zip(legal, describe(view, legal), strict=True)}
    fresh = {s.label for s in view.enemy.markers if s.contact == view.turn}
    chosen: list[Action] = []
    bases = view.own.bases
    for a in sorted(legal, key=lambda a: (a.target not in due, -needs[a], a.piece not in bases)):
        busy = a.piece not in bases and any(a.piece == other.piece for other in chosen)
        if not busy and a.target not in fresh | {other.target for other in chosen}:
            chosen.append(a)
    return chosen


def _search(view: View) -> Lesson:
    rules, orders = view.battle.rules.search, _searches(view)
    if not orders:
        return _lesson("search", "roll" if view.own.searches else "no_search")
    label = orders[0].target
    if label in lapsing(view):
        return _lesson("renew", "renew", orders, label=label)
    if view.own.searches:
        return _lesson("search", "search_more", orders, label=label)
    if view.night:
        return _lesson("night", "search_night", orders, label=label, hexes=rules.fleet_range)
    return _lesson("search", "search", orders, label=label, hexes=rules.air_range)


def _strike(view: View, label: str) -> list[Action]:
    """Every bomber that may go, and an escort if there is room."""
    offered = [action for action in _legal(view, "strike") if action.target == label]
    fighters = [a for a in offered if view.battle.units[a.piece].role == "fighter"]
    bombers = [a for a in offered if a not in fighters]
    if not bombers:
        return []
    room = launches_left(outline_table(view), view.own, view.own.air[bombers[0].piece].home)
    return [*bombers, *fighters[:_ESCORTS]][:room]


def _air(view: View) -> Lesson:
    carriers = [sighting.label for sighting in carriers_in_contact(view)]
    others = [s.label for s in view.enemy.markers if s.contact and s.label not in carriers]
    if any(strike.turn == view.turn for strike in view.own.strikes):
        more = [order for label in carriers for order in _strike(view, label)]
        if not more:
            return _lesson("strike", "strike_away")
    for label in [*carriers, *others]:
        if orders := _strike(view, label):
            name = f"strike_{view.step}" if label in carriers else "strike_other"
            hexes = ask(view).strike_range()
            home = view.own.air[orders[0].piece].home
            return _lesson("strike", name, orders, label=label, hexes=hexes, home=home)
    if holds := _legal(view, "hold"):
        if view.night:
            return _lesson("night", "service_night", home=holds[0].piece)
        return _lesson("service", "service", home=holds[0].piece)
    if not carriers and not others and any(_strike(view, s.label) for s in view.enemy.markers):
        early = "search" not in view.own.chits
        return _lesson("chit", "too_early") if early else _lesson("strike", "blind")
    return _lesson("strike", "no_strike")


def _fleet(view: View) -> Lesson:
    battle, own = view.battle, view.own
    hexes = battle.board.hexes
    gunships = [
        marker.id
        for marker in own.fleets()
        if not has_carrier(view, tuple(battle.ships[s].type for s in marker.ships))
    ]
    if any(marker.surprised for marker in own.markers.values()):
        return _lesson("blunder", "surprised")
    enemies = {sighting.hex for sighting in view.enemy.markers}
    if any(marker.ships and marker.hex in enemies for marker in own.markers.values()):
        return _lesson("sail", "engaged")
    # The mistake is for when it can no longer let a landing through.
    safe = view.night and "fleet" in view.enemy.chits
    unknown = {s.hex: s.label for s in view.enemy.markers if not s.contact}
    for move in _legal(view, "move") if safe else ():
        if move.piece in gunships and (label := unknown.get(hexes[move.target])):
            return _lesson(
                "blunder", "blunder", [move], label=label, fleet=move.piece, hex=move.target
            )
    return _station(view, gunships)


def _station(view: View, gunships: list[str]) -> Lesson:
    """Send the gunships to the objective, or say truly how they stand to it."""
    board, own, scenario = view.battle.board, view.own, view.battle.scenario
    began = {marker.id: marker.hex for marker in own.before}
    placed = [objective for objective in scenario.of(view.side).objectives if objective.hex]
    for fleet, objective in product(gunships, placed):
        goal, here = board.hexes[objective.hex], own.markers[fleet].hex
        if course := move_towards(view, fleet, goal):
            first = view.turn == 1 and scenario.of(view.enemy.side).objectives
            topic = "objective" if first else "staff"
            facts = {"fleet": fleet, "hex": course.target, "points": objective.points}
            return _lesson(topic, topic, [course], **facts)
        if here == goal:
            return _lesson("objective", "on_station", fleet=fleet)
        if here != began[fleet]:
            away = board.voyages(goal)
            if away[here] < away[began[fleet]]:
                return _lesson("sail", "on_course", fleet=fleet)
            return _lesson("astray", "astray", fleet=fleet)
    return _lesson("sail", "sailed_night" if view.night else "sailed")
