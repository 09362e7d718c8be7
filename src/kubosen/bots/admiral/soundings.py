"""What the rules and the map say of each range and each hex, as tables that arrays can index."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from functools import lru_cache, partial
from itertools import count

import numpy as np
from numpy.typing import NDArray

from kubosen.bots.admiral.muster import Numbers
from kubosen.bots.captain.almanac import FAR, almanac_of
from kubosen.bots.captain.reach import shares_by_range
from kubosen.model.battle import Battle
from kubosen.model.hexes import APART, Hex
from kubosen.model.terms import ENEMY, SIDES, Side
from kubosen.rules.dice import chance
from kubosen.rules.position import ask_of_turn

RANGES: NDArray[np.intp] = np.asarray(APART).astype(np.intp)
_FARTHEST = int(RANGES.max())


class Band(IntEnum):
    """Ways to weigh something by its range."""

    SAME_HEX = 0
    A_MOVE = 1
    A_DASH = 2
    TWO_MOVES = 3
    THREE_MOVES = 4
    STRIKE = 5  # by its own side
    MOVE_AND_STRIKE = 6
    TWO_MOVES_AND_STRIKE = 7
    STRUCK = 8  # by the other
    MOVE_AND_STRUCK = 9
    NEAR = 10
    ANYWHERE = 11


class Soundings:
    """`bands` and `spots` are by the side that is weighed, or that searches."""

    def __init__(self, battle: Battle) -> None:
        self.almanac = almanac = almanac_of(battle)
        # Dusk is on the clock, so it is left out of the ranges.
        turn = next(t for t in count(1) if battle.is_night(t) or not battle.is_night(t + 1))
        ask = ask_of_turn(battle, turn)
        self.pace = pace = ask.best_pace()

        def finds(hexes: int, contacted: bool) -> float:
            return chance(ask.approach_need_at(hexes, contacted))

        def strikes(side: Side, hexes: int) -> float:
            shares, hexes = shares_by_range(ask, side), max(0, hexes)
            return finds(hexes, True) * shares[hexes] if hexes < len(shares) else 0.0

        def spots(side: Side, hexes: int) -> list[float]:
            most = ask.search_range("air", None, side)
            ranges = [max(0, hexes - sailed) for sailed in (0, pace)]
            return [chance(ask.search_need_at("air", r, False)) * (r <= most) for r in ranges]

        def weights(side: Side, hexes: int) -> list[float]:
            far = hexes * hexes / max(1, (battle.rules.strikes.range + pace) ** 2)
            return [
                *[hexes <= step for step in (0, pace, ask.farthest(), 2 * pace, 3 * pace)],
                *[strikes(side, hexes - moves * pace) for moves in range(3)],
                *[strikes(ENEMY[side], hexes - moves * pace) for moves in range(2)],
                *(1 / (1 + far * far), 1),
            ]

        self.bands = {side: _by_range(partial(weights, side)) for side in SIDES}
        self.finds = _by_range(lambda hexes: [finds(hexes, False), finds(hexes, True)])
        self.spots = {side: _by_range(partial(spots, side)) for side in SIDES}
        decks = sum([card.kind.launch for card in battle.ships.values()])
        shares = [ask.shared_launch(units) / max(1, units) for units in range(decks + 1)]
        self.launch_share = np.rint(np.array(shares) * 16) / 16
        hexes = max(battle.board.numbers) + 1
        self.beaches = {
            side: _by_hex(almanac.voyages(goal.hex), hexes)
            for side in SIDES
            if (goal := almanac.aims[side].land)
        }
        self.rims = {goal: _by_hex(voyages, hexes) for goal, voyages in almanac.rims.items()}


soundings_of = lru_cache(maxsize=32)(Soundings)


def _by_range(weights: Callable[[int], list[float]]) -> Numbers:
    table: Numbers = np.array([weights(hexes) for hexes in range(_FARTHEST + 1)], float)
    return np.rint(table * 64) / 64


def _by_hex(voyages: Mapping[Hex, int], hexes: int) -> Numbers:
    table = np.full(hexes, float(FAR))
    table[list(voyages)] = list(voyages.values())
    return table
