"""Whose chits are still to come, how much daylight is left, and what kind of game it is."""

from enum import IntEnum

import numpy as np

from kubosen.bots.admiral.muster import Numbers
from kubosen.model.battle import Battle
from kubosen.model.state import State
from kubosen.model.terms import ENEMY, JAPAN, Chit, Side
from kubosen.rules.position import ask_of_turn

_CHITS: tuple[Chit, ...] = ("search", "fleet", "carrier", "base")


class When(IntEnum):
    """As one side reads it. A chit's column is 1 while it is in the cup."""

    TURNS_LEFT = 0  # after this one
    DAYS_LEFT = 1  # day turns
    SEARCH = 2
    FLEET = 3
    CARRIER = 4
    BASE = 5
    ENEMY_SEARCH = 6
    ENEMY_FLEET = 7
    ENEMY_CARRIER = 8
    ENEMY_BASE = 9
    DAY = 10
    DAY_NEXT = 11
    DAY_IN_TWO = 12
    DAY_IN_THREE = 13
    LAST_TURN = 14
    TO_ACT = 15  # before this phase's combat
    ENEMY_TO_ACT = 16
    UNDER_WAY = 17  # it has sailed in this phase, and combat is to come
    ENEMY_UNDER_WAY = 18
    CAP_TO_COME = 19
    SETTING_UP = 20
    JAPAN = 21
    REFUSAL = 22
    CONCENTRATED_RAIDS = 23


def clock(battle: Battle, state: State, side: Side, ordered: bool) -> Numbers:
    """With `ordered`, the side to move has given its orders. Otherwise a phase has just ended."""
    turn, last, sides = state.turn, battle.scenario.turns, (side, ENEMY[side])
    days = [not battle.is_night(later) for later in range(turn, last + 1)]
    acting = ordered and state.phase > 0
    second = ENEMY[state.to_move] if acting and state.to_move is state.first else None
    chits = [state.forces[each].chits for each in sides]
    before_cap = state.step != "cap" or (state.to_move is JAPAN and side is not JAPAN)
    return np.array(
        [
            last - turn,
            sum(days[1:]),
            *[chit not in drawn for drawn in chits for chit in _CHITS],
            *[*days, False, False, False][:4],
            turn == last,
            *[each is second for each in sides],
            *[
                acting and each is not second and drawn[-1] == "fleet"
                for each, drawn in zip(sides, chits, strict=True)
            ],
            ordered and not state.phase and before_cap,
            state.step == "setup",
            side is JAPAN,
            _refusal(battle),
            battle.rules.raid.concentrate,
        ],
        float,
    )


def _refusal(battle: Battle) -> bool:
    day = next((t for t in range(1, battle.scenario.turns + 1) if not battle.is_night(t)), 1)
    return ask_of_turn(battle, day).refusal_need("A", "B") > 0
