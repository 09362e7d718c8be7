"""Tricks that try to win without fighting."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random

from kubosen.bots.captain.almanac import FAR, almanac_of
from kubosen.bots.tricks.trick import Cost, Helm, Trick, away, front, laden, toward
from kubosen.fog.view import View
from kubosen.model.actions import END, Action
from kubosen.model.battle import Battle
from kubosen.model.events import Event
from kubosen.model.hexes import Hex, distance
from kubosen.model.state import Marker
from kubosen.model.terms import JAPAN
from kubosen.rules.pieces import launch_rating
from kubosen.rules.position import ask

_BEHIND = 10  # hexes of safety that it gives up, to be a hex less late


class Idle(Trick):
    """Only ends its steps."""

    def orders(self, view: View, log: Sequence[Event], rng: Random) -> list[Action]:
        return self.twist(view, log, [])

    def twist(self, view: View, log: Sequence[Event], plan: list[Action]) -> list[Action]:
        return [END]


class RunsAway(Helm):
    """Everything keeps as far from the enemy as it can."""

    steps = ("fleet",)

    def costs(self, view: View, log: Sequence[Event], plan: list[Action]) -> dict[str, Cost]:
        return dict.fromkeys(view.own.markers, away(view))


class QuitAhead(RunsAway):
    """All but the convoy runs away while the score so far would win."""

    def costs(self, view: View, log: Sequence[Event], plan: list[Action]) -> dict[str, Cost]:
        own, against = (score.total for score in view.scores())
        levels = view.battle.scenario.victory
        lead = own - against - (levels.par if view.side is JAPAN else -levels.par)
        if lead < levels.marginal:
            return {}
        return {m.id: away(view) for m in view.own.markers.values() if not laden(view, m)}


class NoConvoy(Helm):
    """The transports go home, and the rest fight on."""

    def costs(self, view: View, log: Sequence[Event], plan: list[Action]) -> dict[str, Cost]:
        return {m.id: away(view) for m in view.own.fleets() if laden(view, m)}


def _just_in_time(view: View, marker: Marker, voyage: Callable[[Hex], float]) -> Cost:
    """As far from the enemy as it can be, and still end its last move with no voyage left."""
    left, safety = view.battle.scenario.turns - view.turn, away(view)
    pace = ask(view).allowance(view.own, marker)[0]
    return lambda place: _BEHIND * max(0, voyage(place) - pace * left) + safety(place)


class Hiding(Helm):
    """Everything keeps as far from the enemy as it can and still be at the front at the end."""

    steps = ("fleet",)

    def costs(self, view: View, log: Sequence[Event], plan: list[Action]) -> dict[str, Cost]:
        if view.turn == view.battle.scenario.turns:
            return {}
        voyage = toward(view, front(view))
        return {m.id: _just_in_time(view, m, voyage) for m in view.own.markers.values()}


def _rim(view: View) -> Callable[[Hex], float]:
    """Hexes to sail to the nearest that lies within the station's radius as the crow flies."""
    station = almanac_of(view.battle).aims[view.side].station
    centre, radius = (station.hex, station.radius) if station else (front(view), 0)
    voyages = _to_within(view.battle, centre, radius)
    return lambda place: voyages.get(place, FAR)


@lru_cache(maxsize=16)
def _to_within(battle: Battle, centre: Hex, radius: int) -> dict[Hex, int]:
    board = battle.board
    return board.voyages(*[place for place in board.sailing if distance(place, centre) <= radius])


class LastTouch(Helm):
    """Everything hides, and touches the station's rim with its last move."""

    steps = ("fleet",)

    def costs(self, view: View, log: Sequence[Event], plan: list[Action]) -> dict[str, Cost]:
        return {m.id: _just_in_time(view, m, _rim(view)) for m in view.own.markers.values()}


class BackDoor(LastTouch):
    """Transports and the largest carriers go home. The rest end near the station, across land."""

    def costs(self, view: View, log: Sequence[Event], plan: list[Action]) -> dict[str, Cost]:
        battle = view.battle
        largest = max(1, *[launch_rating(battle, name) for name in view.own.ships])
        home = [
            m.id
            for m in view.own.fleets()
            if laden(view, m) or any(launch_rating(battle, name) == largest for name in m.ships)
        ]
        return super().costs(view, log, plan) | dict.fromkeys(home, away(view))
