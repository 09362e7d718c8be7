"""Who plays in training."""

from collections.abc import Sequence
from functools import partial
from math import inf
from random import Random

from kubosen.bots.admiral.admiral import Admiral
from kubosen.bots.admiral.council import SAILING
from kubosen.bots.admiral.judgement import Judgement
from kubosen.bots.admiral.plans import PLANS, doctrine_for
from kubosen.bots.admiral.value import Value, value_in
from kubosen.bots.captain import Captain, Doctrine
from kubosen.bots.tricks import TRICKS
from kubosen.fog.view import View
from kubosen.lab.pairing import Entrant
from kubosen.model.actions import END, Action
from kubosen.model.battle import Battle
from kubosen.model.events import Event
from kubosen.model.hexes import Hex, distance, within
from kubosen.rules.position import ask

_BUDGET = 600
_LAZY = 0.5  # of the lesser steps, which a pupil leaves to the captain for speed
_CURIOUS = Judgement(stray=0.08, suspicion=inf)  # the value must meet its own mistakes
_STRAYING = 0.25  # of a wanderer's other steps
_RESTLESS = 0.08  # the chance in each turn that one of his fleets is sent on an errand
_FICKLE = 0.04  # the chance in each step that he takes up another plan


class Pupil(Admiral):
    """An admiral with weights of its own. Without any, it only strays from the captain's orders."""

    def __init__(self, weights: bytes | None, budget: int, judgement: Judgement) -> None:
        super().__init__(budget, judgement)
        self._weights = weights

    def value(self, battle: Battle) -> Value | None:
        return value_in(self._weights) if self._weights else None

    def orders(self, view: View, log: Sequence[Event], rng: Random) -> list[Action]:
        if self._weights and view.step in ("reorganise", "cap", "base") and rng.random() < _LAZY:
            return list(Captain().orders(view, log, rng))
        return super().orders(view, log, rng)


class Wanderer:
    """A captain who keeps to one plan for a while, and now and then tries anything."""

    def __init__(self) -> None:
        self._plan = "doctrine"
        self._stray = Pupil(None, 1, Judgement(stray=0.3))
        self._errands: dict[str, tuple[Hex, int]] = {}  # by fleet: where to, and until which turn

    def orders(self, view: View, log: Sequence[Event], rng: Random) -> Sequence[Action]:
        if rng.random() < _FICKLE:
            self._plan = rng.choice(["doctrine", rng.choice(list(PLANS))])
        if view.step != "fleet" and rng.random() < _STRAYING:
            return self._stray.orders(view, log, rng)
        orders = Captain(doctrine_for(self._plan, Doctrine())).orders(view, log, rng)
        return self._on_errands(view, orders, rng) if view.step == "fleet" else orders

    def _on_errands(self, view: View, orders: Sequence[Action], rng: Random) -> list[Action]:
        """Some fleets sail off for a turn or a few, alone or with those in their hex."""
        fleets, hexes = view.own.fleets(), view.battle.board.hexes
        for fleet in fleets:
            laden = any(view.own.ships[name].loads for name in fleet.ships)
            if rng.random() < _RESTLESS / (1 + 3 * laden):
                turns = rng.choice((1, 1, 1, 2, 3))
                reach = sorted(within(ask(view).best_pace() * turns))
                errand = fleet.hex + rng.choice(reach), view.turn + turns
                company = [other.id for other in fleets if other.hex == fleet.hex]
                self._errands |= dict.fromkeys(rng.choice(([fleet.id], company)), errand)
        kept = list(orders[:-1])
        for fleet in fleets:
            goal, until = self._errands.get(fleet.id, (0, 0))
            if view.turn < until:
                kept = [x for x in kept if x.piece != fleet.id or x.verb not in SAILING]
                legal = [x for x in view.actions if x.verb == "move" and x.piece == fleet.id]
                moves: dict[Hex, list[Action]] = {
                    fleet.hex: [],
                    **{hexes[move.target]: [move] for move in legal},
                }
                kept += moves[min(moves, key=partial(distance, goal))]
        return [*kept, END]


def pupil(generations: Sequence[bytes]) -> Entrant:
    """The player that the newest weights make."""
    if not generations:
        return Entrant("wanderer", Wanderer)
    return Entrant(f"pupil {len(generations)}", partial(Pupil, generations[-1], _BUDGET, _CURIOUS))


def opponent(generations: Sequence[bytes], rng: Random) -> Entrant:
    """Mostly the captain, and otherwise a trick or a pupil of this or an older generation."""
    luck = rng.random()
    if luck < (0.68 if generations else 0.3):
        return Entrant("captain", Captain)
    if luck > 0.85:
        return Entrant(name := rng.choice(list(TRICKS)), TRICKS[name])
    return pupil(generations[: rng.randint(len(generations) // 2, len(generations))])
