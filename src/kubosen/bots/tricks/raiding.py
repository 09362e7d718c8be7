"""Tricks with gunships and lone destroyers."""

from abc import abstractmethod
from collections.abc import Sequence

from kubosen.belief import Belief
from kubosen.bots.captain.almanac import almanac_of
from kubosen.bots.tricks.trick import Cost, Helm, away, front, has, laden, toward
from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.events import Event
from kubosen.model.hexes import Hex, distance

_SCOUTING_RANGE = 3


def _likely_carriers(view: View, log: Sequence[Event]) -> list[Hex]:
    belief = Belief(view, log)
    likely = sorted(view.enemy.markers, key=lambda s: -belief.odds(s.label)["carriers"])
    return [sighting.hex for sighting in likely]


class GunRun(Helm):
    """Every fleet of gunships steams at the likeliest carriers."""

    steps = ("fleet",)

    def costs(self, view: View, log: Sequence[Event], plan: list[Action]) -> dict[str, Cost]:
        fleets = [m for m in view.own.fleets() if not (has(view, m, "carrier") or laden(view, m))]
        quarry = _likely_carriers(view, log)[:1] if fleets else []
        return {m.id: toward(view, there) for m in fleets for there in quarry}


class _Pickets(Helm):
    """Every spare marker takes a destroyer."""

    steps = ("fleet",)

    def twist(self, view: View, log: Sequence[Event], plan: list[Action]) -> list[Action]:
        if view.step != "reorganise":
            return super().twist(view, log, plan)
        cards, ships = view.battle.ships, view.own.ships
        splits = [x for x in view.actions if x.verb == "split" and cards[x.piece].kind.nimble]
        return [x for x in splits if ships[x.piece].speed == "A"][:1] or plan

    def costs(self, view: View, log: Sequence[Event], plan: list[Action]) -> dict[str, Cost]:
        lone = [m for m in view.own.fleets() if len(m.ships) == 1]
        pickets = [m.id for m in lone if view.battle.ships[m.ships[0]].kind.nimble]
        errands = self.errands(view, log) if pickets else []
        return {name: errands[n % len(errands)] for n, name in enumerate(pickets) if errands}

    @abstractmethod
    def errands(self, view: View, log: Sequence[Event]) -> list[Cost]:
        """They are dealt round the destroyers."""


class Scouts(_Pickets):
    """Lone destroyers shadow the likeliest carriers."""

    def errands(self, view: View, log: Sequence[Event]) -> list[Cost]:
        def shadowing(quarry: Hex) -> Cost:
            return lambda place: abs(distance(place, quarry) - _SCOUTING_RANGE)

        return [shadowing(quarry) for quarry in _likely_carriers(view, log)]


class Harriers(_Pickets):
    """Lone destroyers run into the likeliest carriers' hexes, to stop them launching."""

    def errands(self, view: View, log: Sequence[Event]) -> list[Cost]:
        return [toward(view, quarry) for quarry in _likely_carriers(view, log)[:2]]


class Blockers(_Pickets):
    """Lone destroyers sit on the enemy's objective, to stop a landing."""

    def errands(self, view: View, log: Sequence[Event]) -> list[Cost]:
        return [toward(view, almanac_of(view.battle).front(view.enemy.side))]


class Tokens(_Pickets):
    """Lone destroyers see to the objective, and all but the convoy keeps away."""

    def errands(self, view: View, log: Sequence[Event]) -> list[Cost]:
        return [toward(view, front(view))]

    def costs(self, view: View, log: Sequence[Event], plan: list[Action]) -> dict[str, Cost]:
        rest = [m.id for m in view.own.fleets() if not laden(view, m)]
        return dict.fromkeys(rest, away(view)) | super().costs(view, log, plan)
