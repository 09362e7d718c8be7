"""The value's answers for an after-action report: who was winning, and what an order was worth."""

from collections.abc import Sequence
from random import Random

from kubosen.bots.admiral.admiral import BUDGET, samples
from kubosen.bots.admiral.council import Council
from kubosen.bots.admiral.judgement import Judgement
from kubosen.bots.admiral.prospects import prospects
from kubosen.bots.admiral.value import Value, shipped_value
from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.battle import Battle
from kubosen.model.events import Event
from kubosen.model.state import State


def chance(battle: Battle, state: State, value: Value | None = None) -> float:
    """Japan's chance of winning between equals, a draw being half, as a phase has ended."""
    return prospects(battle, state, value)[0]


def weigh(
    view: View, log: Sequence[Event], choices: Sequence[Sequence[Action]], rng: Random
) -> list[float]:
    """The side's chance of winning after each way to play this step, by what it knows now."""
    value = shipped_value(view.battle.rules.options)
    council = Council(view, log, rng, Judgement(), value, samples(view, 2 * BUDGET))
    return council.chances([council.after(orders) for orders in choices])
