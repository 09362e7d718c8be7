"""What the tricks share: twisting the captain's plan, and steering markers by a cost."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random

from kubosen.bots.captain import Captain
from kubosen.bots.captain.almanac import almanac_of
from kubosen.fog.view import View
from kubosen.model.actions import END, Action
from kubosen.model.events import Event
from kubosen.model.hexes import Hex, distance
from kubosen.model.state import Marker
from kubosen.model.terms import ShipRole

Cost = Callable[[Hex], float]

_SAILING = ("place", "move", "dash")


class Trick(ABC):
    def orders(self, view: View, log: Sequence[Event], rng: Random) -> list[Action]:
        return self.twist(view, log, list(Captain().orders(view, log, rng)))

    @abstractmethod
    def twist(self, view: View, log: Sequence[Event], plan: list[Action]) -> list[Action]:
        """The orders to give in place of the captain's."""


class Helm(Trick):
    """A trick that only takes some markers out of the captain's hands."""

    steps: tuple[str, ...] = ("setup", "fleet")

    def twist(self, view: View, log: Sequence[Event], plan: list[Action]) -> list[Action]:
        if view.step not in self.steps or not view.own.fleets():
            return plan
        costs, hexes = self.costs(view, log, plan), view.battle.board.hexes
        orders = [x for x in plan if x != END and not (x.verb in _SAILING and x.piece in costs)]
        for name, cost in costs.items():
            legal = [x for x in view.actions if x.piece == name and x.verb in _SAILING[:2]]
            moves = {hexes[x.target]: x for x in legal}
            there = min([view.own.markers[name].hex, *moves], key=cost)
            orders += [moves[there]] if there in moves else []
        return [*orders, END]

    @abstractmethod
    def costs(self, view: View, log: Sequence[Event], plan: list[Action]) -> dict[str, Cost]:
        """By id: each of these markers goes to its cheapest hex."""


def toward(view: View, goal: Hex) -> Cost:
    return almanac_of(view.battle).voyages(goal).__getitem__


def away(view: View) -> Cost:
    """From the enemy's markers and airfields."""
    dangers = [s.hex for s in view.enemy.markers]
    dangers += [base.hex for base in view.battle.airfields[view.enemy.side]]
    return lambda place: -min([distance(place, there) for there in dangers], default=0)


def front(view: View) -> Hex:
    return almanac_of(view.battle).front(view.side)


def has(view: View, marker: Marker, role: ShipRole) -> bool:
    return any(view.battle.ships[name].kind.role == role for name in marker.ships)


def laden(view: View, marker: Marker) -> bool:
    return any(view.own.ships[name].loads for name in marker.ships)
