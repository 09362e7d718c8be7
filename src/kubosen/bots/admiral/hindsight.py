"""The value's answers for an after-action report: who was winning, and what an order was worth."""

from collections.abc import Sequence
from random import Random

import numpy as np

from kubosen.bots.admiral.admiral import BUDGET, samples
from kubosen.bots.admiral.clock import clock
from kubosen.bots.admiral.council import Council
from kubosen.bots.admiral.features import Array
from kubosen.bots.admiral.judgement import Judgement
from kubosen.bots.admiral.muster import Musters, muster
from kubosen.bots.admiral.soundings import soundings_of
from kubosen.bots.admiral.value import Value, shipped_value, standing, winning
from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.battle import Battle
from kubosen.model.events import Event
from kubosen.model.state import State
from kubosen.model.terms import JAPAN, US
from kubosen.rules.position import ask_of_turn


def chance(battle: Battle, state: State, value: Value | None = None) -> float:
    """Japan's chance of winning between equals, a draw being half, as a phase has ended."""
    if result := state.result:
        return 0.5 if result.winner is None else float(result.winner is JAPAN)
    soundings, ask = soundings_of(battle), ask_of_turn(battle, state.turn)
    japan, us = (
        Array(
            soundings,
            side,
            Musters.of([muster(soundings.almanac, ask, state.forces[side])]),
            clock(battle, state, side, False)[None],
        )
        for side in (JAPAN, US)
    )
    gain, spread = (value or shipped_value()).outlook(japan, us)
    marginal = battle.scenario.victory.marginal
    return float(np.squeeze(winning(standing(battle, state) + gain, spread, marginal)))


def weigh(
    view: View, log: Sequence[Event], choices: Sequence[Sequence[Action]], rng: Random
) -> list[float]:
    """The side's chance of winning after each way to play this step, by what it knows now."""
    council = Council(view, log, rng, Judgement(), shipped_value(), samples(view, 2 * BUDGET))
    return council.chances([council.after(orders) for orders in choices])
