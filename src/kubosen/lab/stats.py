"""Intervals and tests, from running sums alone. Every interval is a 95% one."""

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import NormalDist
from typing import Final

from msgspec import Struct

LEVEL: Final = 0.05
_Z: Final = NormalDist().inv_cdf(1 - LEVEL / 2)
# Student's t, where the series in `_student` is too coarse.
_FEW: Final = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


class Estimate(Struct, frozen=True):
    """The interval is None when there are too few games for one."""

    value: float
    interval: tuple[float, float] | None


class Sums(Struct):
    """Enough of a sample for its mean and spread."""

    count: int = 0
    total: float = 0
    squares: float = 0

    @classmethod
    def of(cls, values: Iterable[float]) -> "Sums":
        sums = cls()
        for value in values:
            sums.add(value)
        return sums

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def mean(self) -> Estimate:
        mean = self.total / self.count if self.count else 0.0
        if self.count < 2:
            return Estimate(mean, None)
        variance = max(0, self.squares - self.total * mean) / (self.count - 1)
        reach = _student(self.count - 1) * sqrt(variance / self.count)
        return Estimate(mean, (mean - reach, mean + reach))

    def mean_count(self) -> Estimate:
        """The mean of something that is never below 0."""
        mean = self.mean()
        return Estimate(mean.value, mean.interval and (max(0, mean.interval[0]), mean.interval[1]))

    def share(self, games_each: int = 1) -> Estimate:
        """The mean of scores from 0 to 1, each of them the mean of games that shared a seed.

        It is Wilson's interval for as many wins and losses as would be this precise. One
        imagined win and one loss keep a short run of like results from claiming certainty.
        """
        if not self.count:
            return Estimate(0.0, None)
        games = self.count * games_each
        mean = (self.total * games_each + 1) / (games + 2)
        spread = self.squares - 2 * mean * self.total + self.count * mean * mean
        variance = (games_each**2 * spread + mean**2 + (1 - mean) ** 2) / (games + 2)
        trials = games * mean * (1 - mean) / variance
        # A few seeds can agree by luck, so pairing never counts for more than the games played.
        trials = min(trials, games) if games_each > 1 else trials
        return Estimate(self.total / self.count, _wilson(self.total / self.count, trials))

    def score_change(self) -> Estimate:
        """The mean of paired differences in score, with Agresti and Min's interval."""
        if not self.count:
            return Estimate(0.0, None)
        pairs = self.count + 2
        middle = self.total / pairs
        reach = _Z * sqrt(self.squares + 1 - self.total * middle) / pairs
        return Estimate(self.total / self.count, (max(-1, middle - reach), min(1, middle + reach)))

    def p_value(self) -> float:
        """For paired differences: how often random signs would give a total this far from 0.

        For wins and losses this is McNemar's test. Unlike a t-test it is not misled by a few
        equal differences.
        """
        return 2 * NormalDist().cdf(-abs(self.total) / sqrt(self.squares)) if self.squares else 1.0


def rate(hits: int, trials: int) -> Estimate:
    """A proportion, with Wilson's interval."""
    return Estimate(hits / trials, _wilson(hits / trials, trials)) if trials else Estimate(0, None)


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values adjusted so that the chance of any false finding among them stays at the level."""
    adjusted, worst = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        worst = max(worst, (len(p_values) - rank) * p_values[index])
        adjusted[index] = min(1.0, worst)
    return adjusted


def _wilson(share: float, trials: float) -> tuple[float, float]:
    weight = _Z * _Z / trials
    middle = (share + weight / 2) / (1 + weight)
    reach = sqrt(weight * (share * (1 - share) + weight / 4)) / (1 + weight)
    return (middle - reach if share > 0 else 0.0), (middle + reach if share < 1 else 1.0)


def _student(freedom: int) -> float:
    z = _Z
    terms = ((z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, 2.555, 1.590)
    return _FEW.get(freedom) or z + sum(t / freedom**n for n, t in enumerate(terms, 1))
