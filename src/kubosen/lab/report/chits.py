"""How much the order of the chits decides.

Chits are drawn at random, whatever the players do, so a link with the result is a cause.
"""

from collections import defaultdict
from math import sqrt
from statistics import NormalDist
from typing import Final

from kubosen.lab.outcome import Outcome
from kubosen.lab.stats import LEVEL, Sums, holm
from kubosen.model.events import ChitDrawn
from kubosen.model.terms import ENEMY, JAPAN, SIDES
from kubosen.umpire import Umpire

EDGES: Final = (
    "Search before own carriers",
    "Move before own carriers",
    "Carriers before the enemy's",
    "Move after the enemy",
)
_FEWEST_GAMES: Final = 30


def edges(umpire: Umpire) -> tuple[int, ...]:
    """For each of `EDGES`, the turns in which Japan had it less those in which the US did."""
    drawn = [event for event in umpire.history.events if isinstance(event, ChitDrawn)]
    order = {(e.turn, e.side, e.chit): n for n, e in enumerate(drawn)}
    phase = {(e.turn, e.side, e.chit): e.phase for e in drawn}
    totals = [0] * len(EDGES)
    for turn in range(1, umpire.battle.scenario.turns + 1):
        day = not umpire.battle.is_night(turn)
        for side in SIDES:
            carrier = phase[turn, side, "carrier"]
            had = (
                day and phase[turn, side, "search"] < carrier,
                day and phase[turn, side, "fleet"] < carrier,
                # Strikes of one phase are simultaneous, but moves are not.
                day and carrier < phase[turn, ENEMY[side], "carrier"],
                order[turn, side, "fleet"] > order[turn, ENEMY[side], "fleet"],
            )
            for n, edge in enumerate(had):
                totals[n] += edge if side is JAPAN else -edge
    return tuple(totals)


class ChitLuck:
    def __init__(self) -> None:
        # Japan's score by edge, and by who had it more often: 1 for Japan, -1 for the US.
        self.scores: defaultdict[tuple[int, int], Sums] = defaultdict(Sums)
        # Sums of products of (1, each edge, the margin): all that a regression needs.
        self._products = [[0] * (len(EDGES) + 2) for _ in range(len(EDGES) + 2)]

    def add(self, totals: tuple[int, ...], outcome: Outcome) -> None:
        for n, total in enumerate(totals):
            self.scores[n, (total > 0) - (total < 0)].add(outcome.score())
        values = (1, *totals, outcome.measures["margin"])
        for row, a in zip(self._products, values, strict=True):
            for n, b in enumerate(values):
                row[n] += a * b

    def _spread(self, a: int, b: int) -> int:
        sums = self._products
        return sums[0][0] * sums[a][b] - sums[0][a] * sums[0][b]

    def effects(self) -> dict[str, float]:
        """Points of margin that a turn with each edge is worth, where that is more than noise."""
        games, slopes, chances = self._products[0][0], [], []
        for n in range(1, len(EDGES) + 1):
            own, shared, margin = self._spread(n, n), self._spread(n, -1), self._spread(-1, -1)
            z = shared * sqrt((games - 1) / (own * margin)) if own and margin else 0
            slopes.append(shared / own if own else 0)
            chances.append(2 * NormalDist().cdf(-abs(z)))
        found = zip(EDGES, slopes, holm(chances), strict=True)
        return {name: slope for name, slope, chance in found if chance < LEVEL}

    def explained(self) -> float | None:
        """The share of the margin's variance that the edges explain (adjusted R squared)."""
        import numpy as np  # here, since workers do not need it

        games, inner = self._products[0][0], range(1, len(EDGES) + 1)
        if games < _FEWEST_GAMES or not self._spread(-1, -1):
            return None
        spread = np.array([[self._spread(a, b) for b in inner] for a in inner], dtype=float)
        shared = np.array([self._spread(a, -1) for a in inner], dtype=float)
        slopes, _, rank, _ = np.linalg.lstsq(spread, shared, rcond=None)
        left = 1 - float(slopes @ shared) / self._spread(-1, -1)
        return max(0.0, 1 - left * (games - 1) / (games - 1 - int(rank)))
