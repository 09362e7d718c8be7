"""Tricks that put everything in one place."""

from collections.abc import Sequence

from kubosen.bots.captain.almanac import almanac_of
from kubosen.bots.tricks.trick import Cost, Helm, front, laden, toward
from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.events import Event
from kubosen.model.hexes import distance


class OneHex(Helm):
    """Everything gathers on the convoy, or else the main body, and stays with it."""

    def costs(self, view: View, log: Sequence[Event], plan: list[Action]) -> dict[str, Cost]:
        cards, ships = view.battle.ships, view.own.ships
        leader = max(
            view.own.fleets(),
            key=lambda m: sum([10 * ships[s].loads + cards[s].capacity for s in m.ships]),
        )
        moves = [x for x in plan if x.piece == leader.id and x.verb in ("place", "move")]
        goal = view.battle.board.hexes[moves[0].target] if moves else leader.hex
        return dict.fromkeys(view.own.markers, toward(view, goal))


class Rush(Helm):
    """Everything sails straight at the side's own objective, and parks there."""

    def costs(self, view: View, log: Sequence[Event], plan: list[Action]) -> dict[str, Cost]:
        return dict.fromkeys(view.own.markers, toward(view, front(view)))


class Parking(Helm):
    """Everything but the convoy parks on the enemy's objective."""

    def costs(self, view: View, log: Sequence[Event], plan: list[Action]) -> dict[str, Cost]:
        cost = toward(view, almanac_of(view.battle).front(view.enemy.side))
        return {m.id: cost for m in view.own.markers.values() if not laden(view, m)}


class Umbrella(Helm):
    """Everything but the convoy shelters under the fighters of the airfield nearest the front."""

    def costs(self, view: View, log: Sequence[Event], plan: list[Action]) -> dict[str, Cost]:
        fields = [b.hex for b in view.battle.airfields[view.side]]
        fields = [place for place in fields if place in view.battle.board.sailing]
        if not fields:
            return {}
        cost = toward(view, min(fields, key=lambda place: distance(place, front(view))))
        return {m.id: cost for m in view.own.markers.values() if not laden(view, m)}
