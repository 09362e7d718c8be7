"""`ensign`: the captain's plans, with the mistakes that people make. Its dice are no worse."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from kubosen.bots.captain import Captain
from kubosen.fog.choices import outline_table
from kubosen.fog.view import View
from kubosen.model.actions import END, Action
from kubosen.model.events import Event
from kubosen.rules.strikes import launches_left


class Lapses(Struct, frozen=True):
    """The chance of each mistake."""

    no_cap: float = 0.4  # for the whole turn
    no_search: float = 0.25  # for each searcher
    left_behind: float = 0.15  # for each fleet
    dummy_left_behind: float = 0.5
    hasty: float = 0.35  # strikes the first thing in reach
    piecemeal: float = 0.35  # keeps half the strike back


class Ensign:
    def __init__(self, lapses: Lapses | None = None) -> None:
        self.lapses = lapses or Lapses()

    def orders(self, view: View, log: Sequence[Event], rng: Random) -> list[Action]:
        lapses = self.lapses
        plan = [order for order in Captain().orders(view, log, rng) if order != END]
        if view.step == "cap" and rng.random() < lapses.no_cap:
            plan = []
        elif view.step == "search":
            plan = [order for order in plan if rng.random() >= lapses.no_search]
        elif view.step == "fleet":
            plan = [order for order in plan if not self._forgets(view, order, rng)]
        elif view.step in ("carrier", "base"):
            if rng.random() < lapses.hasty:
                plan = _first_in_reach(view, plan, rng)
            elif rng.random() < lapses.piecemeal:
                plan = [order for order in plan if order.verb == "strike"][::2]
        return [*plan, END]

    def _forgets(self, view: View, order: Action, rng: Random) -> bool:
        marker = view.own.markers.get(order.piece)
        real = marker and marker.ships
        return rng.random() < (self.lapses.left_behind if real else self.lapses.dummy_left_behind)


def _first_in_reach(view: View, plan: list[Action], rng: Random) -> list[Action]:
    """One home's bombers go for any marker, unescorted and without asking what it is."""
    cards = view.battle.units
    strikes = [
        order
        for order in view.actions
        if order.verb == "strike"
        and order.target not in view.battle.bases
        and cards[order.piece].role != "fighter"
    ]
    if not strikes:
        return plan
    first, air = rng.choice(strikes), view.own.air
    home = air[first.piece].home
    hasty = [x for x in strikes if x.target == first.target and air[x.piece].home == home]
    others = [x for x in plan if x.verb == "strike" and air[x.piece].home != home]
    return others + hasty[: launches_left(outline_table(view), view.own, home)]
