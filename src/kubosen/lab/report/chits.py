"""How much the order of the chits decides.

Chits are drawn at random, whatever the players do, so a link with the result is a cause.
"""

from collections import defaultdict
from math import atanh, sqrt, tanh
from statistics import NormalDist, StatisticsError, correlation
from typing import Final

from kubosen.lab.outcome import Outcome
from kubosen.lab.stats import LEVEL, Estimate, Sums, holm
from kubosen.model.events import ChitDrawn
from kubosen.model.terms import ENEMY, JAPAN, SIDES
from kubosen.umpire.umpire import Umpire

EDGES: Final = (
    "Search before own carriers",
    "Move before own carriers",
    "Carriers before the enemy's",
    "Move after the enemy",
)
TWINS: Final = 400  # games that are played a second time, with the same chits
_FEWEST_TWINS: Final = 30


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
        self.twins: list[tuple[int, int]] = []
        # Sums of products of (1, each edge, the margin): all that a regression needs.
        self._products = [[0] * (len(EDGES) + 2) for _ in range(len(EDGES) + 2)]

    def add(self, totals: tuple[int, ...], outcome: Outcome, twin_margin: int | None) -> None:
        if twin_margin is not None:
            self.twins.append((outcome.measures["margin"], twin_margin))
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

    def share(self) -> Estimate | None:
        """The share of the margin's variance that the chits alone decide.

        It is the correlation between twins (Sobol's first-order index), with Fisher's interval.
        """
        if len(self.twins) < _FEWEST_TWINS:
            return None
        try:
            alike = correlation([a for a, _ in self.twins], [b for _, b in self.twins])
        except StatisticsError:  # every game had the same margin
            return None
        middle = atanh(max(-0.9999, min(0.9999, alike)))
        reach = NormalDist().inv_cdf(1 - LEVEL / 2) / sqrt(len(self.twins) - 3)
        low, high = (max(0.0, tanh(middle + way * reach)) for way in (-1, 1))
        return Estimate(max(0.0, alike), (low, high))
