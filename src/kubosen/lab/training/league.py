"""Who plays in training."""

from collections.abc import Sequence
from functools import partial
from random import Random

from kubosen.bots.admiral.admiral import Admiral
from kubosen.bots.admiral.judgement import Judgement
from kubosen.bots.admiral.plans import PLANS, doctrine_for
from kubosen.bots.admiral.value import Value, value_in
from kubosen.bots.captain import Captain, Doctrine
from kubosen.bots.tricks import TRICKS
from kubosen.fog.view import View
from kubosen.lab.pairing import Entrant
from kubosen.model.actions import Action
from kubosen.model.events import Event

_BUDGET = 300
_LAZY = 0.5  # of the lesser steps, which a pupil leaves to the captain for speed
_CURIOUS = Judgement(stray=0.08)
_STRAYING = 0.25  # of a wanderer's steps
_FICKLE = 0.04  # the chance in each step that he takes up another plan


class Pupil(Admiral):
    """An admiral with weights of its own. Without any, it only strays from the captain's orders."""

    def __init__(self, weights: bytes | None, budget: int, judgement: Judgement) -> None:
        super().__init__(budget, judgement)
        self._weights = weights

    @property
    def value(self) -> Value | None:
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

    def orders(self, view: View, log: Sequence[Event], rng: Random) -> Sequence[Action]:
        if rng.random() < _FICKLE:
            self._plan = rng.choice(["doctrine", rng.choice(list(PLANS))])
        if rng.random() < _STRAYING:
            return self._stray.orders(view, log, rng)
        return Captain(doctrine_for(self._plan, Doctrine())).orders(view, log, rng)


def pupil(generations: Sequence[bytes]) -> Entrant:
    """The player that the newest weights make."""
    if not generations:
        return Entrant("wanderer", Wanderer)
    return Entrant(f"pupil {len(generations)}", partial(Pupil, generations[-1], _BUDGET, _CURIOUS))


def opponent(generations: Sequence[bytes], rng: Random) -> Entrant:
    """Mostly the captain, and otherwise a trick or a pupil of this or an older generation."""
    luck = rng.random()
    if luck < (0.68 if generations else 0.2):
        return Entrant("captain", Captain)
    if luck > 0.8:
        return Entrant(name := rng.choice(list(TRICKS)), TRICKS[name])
    return pupil(generations[: rng.randint(len(generations) // 2, len(generations))])
