"""The value's judgement of a whole position, as a phase has ended."""

from kubosen.bots.admiral.clock import clock
from kubosen.bots.admiral.features import Array
from kubosen.bots.admiral.muster import Musters, muster_in
from kubosen.bots.admiral.soundings import soundings_of
from kubosen.bots.admiral.value import Value, shipped_value, standing, winning
from kubosen.model.battle import Battle
from kubosen.model.state import State
from kubosen.model.terms import JAPAN, US


def prospects(battle: Battle, state: State, value: Value | None = None) -> tuple[float, float]:
    """Japan's chance of winning between equals, a draw being half, and its margin."""
    if result := state.result:
        return 0.5 if result.winner is None else float(result.winner is JAPAN), result.margin
    soundings = soundings_of(battle)
    japan, us = (
        Array(
            soundings,
            side,
            Musters.of([muster_in(soundings.almanac, state, side)]),
            clock(battle, state, side, False)[None],
        )
        for side in (JAPAN, US)
    )
    gain, spread = (value or shipped_value(battle.rules.options)).outlook(japan, us)
    margin = standing(battle, state) + gain
    return winning(margin, spread, battle.scenario.victory.marginal).item(), margin.item()
