"""What the rules and the map say of each range and each hex, as tables that arrays can index."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from kubosen.bots.admiral.muster import Numbers
from kubosen.bots.captain.almanac import FAR, almanac_of
from kubosen.model.battle import Battle
from kubosen.model.hexes import APART, Hex
from kubosen.model.terms import SIDES
from kubosen.rules.dice import chance
from kubosen.rules.position import ask_of_turn

RANGES: NDArray[np.intp] = np.asarray(APART).astype(np.intp)
_FARTHEST = int(RANGES.max())


class Band(IntEnum):
    """Ways to weigh something by its range."""

    SAME_HEX = 0
    NEXT_HEX = 1
    A_MOVE = 2
    A_DASH = 3
    TWO_MOVES = 4
    THREE_MOVES = 5
    STRIKE = 6
    MOVE_AND_STRIKE = 7
    TWO_MOVES_AND_STRIKE = 8
    NEAR = 9
    ANYWHERE = 10


class Soundings:
    def __init__(self, battle: Battle) -> None:
        self.almanac = almanac = almanac_of(battle)
        ask = ask_of_turn(battle)
        pace, most = ask.best_pace(), ask.strike_range()

        self.pace = pace

        def finds(hexes: int, contacted: bool = True) -> float:
            return chance(ask.approach_need_at(max(0, hexes), contacted)) * (hexes <= most)

        def spots(hexes: int) -> float:
            need = ask.search_need_at("air", max(0, hexes), False)
            return chance(need) * (hexes <= ask.search_range("air"))

        def weights(hexes: int) -> list[float]:
            steps = (0, 1, pace, ask.farthest(), 2 * pace, 3 * pace)
            far = hexes * hexes / max(1, (most + pace) ** 2)
            strikes = [finds(hexes - moves * pace) for moves in range(3)]
            return [*[hexes <= step for step in steps], *strikes, 1 / (1 + far * far), 1]

        self.bands = _by_range(weights)
        self.finds = _by_range(lambda hexes: [finds(hexes, False), finds(hexes)])
        self.spots = _by_range(lambda hexes: [spots(hexes), spots(hexes - pace)])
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
