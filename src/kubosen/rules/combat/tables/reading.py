"""8.6: reading a stage's table."""

from math import fsum
from typing import Final

from kubosen.model.rolls import Lookup
from kubosen.model.ruleset import Condition, Ruleset, TableStage
from kubosen.model.terms import DIE_FACES, JAPAN, Side
from kubosen.rules.table import Table

_BETTER_HALF: Final = DIE_FACES // 2


def look_up(
    rules: Ruleset, stage: TableStage, strength: int, conditions: tuple[Condition, ...], roll: int
) -> tuple[Lookup, ...]:
    """Strength beyond the last column is read again, on the same die."""
    reading = rules.stages[stage]
    columns = sorted(rules.tables[reading.table], key=lambda column: column.least)
    shift = sum([getattr(reading.shifts, condition) for condition in conditions])
    lookups = []
    while part := min(strength, columns[-1].most):
        strength -= part
        place = shift + next(n for n, column in enumerate(columns) if part <= column.most)
        if place < 0:
            lookups.append(Lookup(reading.table, part, shift, 0, 0, (), roll, 0))
            continue
        column = columns[min(place, len(columns) - 1)]
        span, results = (column.least, column.most), column.results
        lookups.append(Lookup(reading.table, part, shift, *span, results, roll, results[roll - 1]))
    return tuple(lookups)


def total(lookups: tuple[Lookup, ...]) -> int:
    return sum([lookup.result for lookup in lookups])


def conditions_of(side: Side, night: bool) -> tuple[Condition, ...]:
    navy: Condition = "japan" if side is JAPAN else "us"
    return (navy, "night") if night else (navy,)


def potency(rules: Ruleset, stage: TableStage, conditions: tuple[Condition, ...]) -> float:
    """What six points of strength yield, which with a die to each firer would be one hit.

    It is a mean over the lower half of the table, where shifts have room to tell.
    """
    last = max(column.most for column in rules.tables[rules.stages[stage].table])
    strengths = range(1, (last + 1) // 2 + 1)
    faces = range(1, DIE_FACES + 1)
    results = [
        total(look_up(rules, stage, s, conditions, roll)) for s in strengths for roll in faces
    ]
    return fsum(results) / sum(strengths)


class Die:
    """One stage's die, which is rolled when it is first read. `side` wants it low."""

    def __init__(self, table: Table, side: Side, purpose: str, subject: str) -> None:
        self._table, self._place = table, (side, purpose, subject)
        self.roll = 0

    def read(
        self, stage: TableStage, side: Side, strength: int, *conditions: Condition
    ) -> tuple[Lookup, ...]:
        """For a strength of this side's."""
        table = self._table
        if strength and not self.roll:
            self.roll = table.cup(*self._place).roll(_BETTER_HALF)
        conditions += conditions_of(side, table.night)
        return look_up(table.rules, stage, strength, conditions, self.roll)
