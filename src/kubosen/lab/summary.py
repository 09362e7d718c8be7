"""A batch's results, folded as they come."""

from collections import Counter
from typing import Any

from kubosen.lab.outcome import MEASURES, Outcome
from kubosen.lab.stats import Estimate, Sums, rate

RESULTS = ("japan", "us", "draw")


def plain(estimate: Estimate) -> dict[str, Any]:
    """An estimate as JSON gives it."""
    low, high = (round(end, 6) for end in estimate.interval) if estimate.interval else (None, None)
    return {"value": round(estimate.value, 6), "low": low, "high": high}


class Summary:
    def __init__(self) -> None:
        self.wins: Counter[str] = Counter()
        self.decisive: Counter[str] = Counter()
        self.score = Sums()  # Japan's
        self.measures = {key: Sums() for key in MEASURES}

    @property
    def games(self) -> int:
        return self.score.count

    def add(self, outcome: Outcome) -> None:
        result = str(outcome.winner or "draw")
        self.wins[result] += 1
        self.decisive[result] += outcome.level == "decisive"
        self.score.add(outcome.score())
        for key, sums in self.measures.items():
            sums.add(outcome.measures[key])

    def rate(self, result: str) -> Estimate:
        return rate(self.wins[result], self.games)

    def mean(self, key: str) -> Estimate:
        sums = self.measures[key]
        return sums.mean() if key == "margin" else sums.mean_count()

    def to_dict(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "wins": {result: self.wins[result] for result in RESULTS},
            "decisive": {result: self.decisive[result] for result in RESULTS[:2]},
            "rates": {result: plain(self.rate(result)) for result in RESULTS},
            "japan_score": plain(self.score.share()),
            "means": {key: plain(self.mean(key)) for key in MEASURES},
        }
