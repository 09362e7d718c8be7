"""How likely each marker is to be each fleet, or a dummy.

Evidence multiplies a label's weights. Each fleet is under one label and the number of dummies is
known, so scaling the table until it adds up both ways (Sinkhorn) carries evidence between labels.
"""

from collections.abc import Iterable, Sequence
from math import fsum
from operator import mul

from msgspec import Struct

from kubosen.belief.clues import Clues

Fleet = tuple[str, ...]
Row = list[float]  # a weight for each fleet, and last for a dummy

_SCALINGS = 40
_SETTLED = 0.004
# The fleets are a working guess, so only the clues can rule anything out.
_POSSIBLE = 1e-4
_IF_REGROUPED = 1e-6


class Identities(Struct):
    """Rows are replaced and never changed, so that copies can share them."""

    fleets: list[Fleet]
    rows: dict[str, Row]  # by label
    columns: dict[int, Row]  # what each column of the chart was when it was last in sight

    def copy(self) -> "Identities":
        return Identities(self.fleets.copy(), self.rows.copy(), self.columns.copy())

    def weigh(self, label: str, fleets: Iterable[float], dummy: float) -> None:
        row = list(map(mul, self.rows[label], [*fleets, dummy]))
        total = fsum(row)
        if total:
            self.rows[label] = [weight / total for weight in row]

    def settle(self, clues: Clues, held: str = "") -> None:
        """Turn the weights into chances. Those of the label `held` are chances already."""
        labels = sorted(self.rows.keys() - {held})
        if not labels:
            return
        dummies = max(0, len(self.rows) - len(self.fleets))
        rows = [self._bounded(label, clues, dummies > 0) for label in labels]
        columns = list(zip(*rows, strict=True))
        totals = [1.0] * len(self.fleets) + [float(dummies)]
        if held:
            self.rows[held] = self._bounded(held, clues, dummies > 0)
            self.weigh(held, totals[:-1], 1.0)
            totals = [max(0.0, a - b) for a, b in zip(totals, self.rows[held], strict=True)]
        scales = [1.0] * len(totals)
        for _ in range(_SCALINGS):
            shares = [1 / (fsum(map(mul, row, scales)) or 1.0) for row in rows]
            sums = [fsum(map(mul, column, shares)) for column in columns]
            if max(map(abs, map(float.__sub__, map(mul, sums, scales), totals))) < _SETTLED:
                break
            scales = [t / s if s else 0.0 for t, s in zip(totals, sums, strict=True)]
        for label, row in zip(labels, rows, strict=True):
            self.rows[label] = row
            self.weigh(label, scales[:-1], scales[-1])

    def _bounded(self, label: str, clues: Clues, any_dummies: bool) -> Row:
        old, able = self.rows[label], clues.may_hold[label]
        row = [
            max(weight, _POSSIBLE**2)
            if able.issuperset(fleet)
            else min(weight, _POSSIBLE * len(able.intersection(fleet)) / len(fleet))
            + _IF_REGROUPED**2
            for weight, fleet in zip(old, self.fleets, strict=False)
        ]
        return [*row, max(old[-1], _POSSIBLE) if any_dummies and label in clues.hollow else 0.0]

    def chance(self, labels: Iterable[str], index: int) -> float:
        """That a fleet is under one of these labels. Settle first."""
        return min(1.0, fsum([self.rows[label][index] for label in sorted(labels)]))

    def likeliest(self, label: str) -> int:
        return max(range(len(self.fleets)), key=self.rows[label].__getitem__)

    def best_guess(self, clues: Clues) -> dict[str, int]:
        """A label for each fleet, the surest first."""
        pairs = [
            (-row[index] - (label not in clues.hollow), label, index)
            for label, row in self.rows.items()
            for index in range(len(self.fleets))
        ]
        chosen: dict[str, int] = {}
        for _, label, index in sorted(pairs):
            if label not in chosen and index not in chosen.values():
                chosen[label] = index
        return chosen

    def divide(self, index: int, leaving: Sequence[str], labels: Sequence[str]) -> None:
        """Some of a fleet's ships become a new one, which starts under one of these labels."""
        self.fleets[index] = tuple([name for name in self.fleets[index] if name not in leaving])
        self.fleets.append(tuple(leaving))
        for label, row in self.rows.items():
            weight = max(row[index], _POSSIBLE) if label in labels else row[index] * _POSSIBLE
            self.rows[label] = [*row[:-1], weight, row[-1]]
        for column, row in self.columns.items():
            self.columns[column] = [*row[:-1], row[index], row[-1]]

    def add(self, fleets: Sequence[Fleet]) -> None:
        """Fleets that have just come on, and so are under none of the labels so far."""
        self.fleets += fleets
        nowhere = [0.0] * len(fleets)
        self.rows = {label: [*row[:-1], *nowhere, row[-1]] for label, row in self.rows.items()}
        self.columns = {n: [*row[:-1], *nowhere, row[-1]] for n, row in self.columns.items()}

    def unite(self, index: int, into: int) -> None:
        self.fleets[into] += self.fleets[index]
        self.drop(index)

    def drop(self, index: int) -> None:
        del self.fleets[index]
        for label, row in self.rows.items():
            self.rows[label] = row[:index] + row[index + 1 :]
        for column, row in self.columns.items():
            self.columns[column] = row[:index] + row[index + 1 :]


def mean(rows: Sequence[Row]) -> Row:
    return [fsum(column) / len(rows) for column in zip(*rows, strict=True)]
