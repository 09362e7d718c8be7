"""The true score over time, as shapes for its template."""

from typing import Final

from kubosen.afteraction.moments import Moment
from kubosen.afteraction.phases import Phase
from kubosen.afteraction.time_axis import APART, TimeAxis
from kubosen.afteraction.words import Words
from kubosen.model.battle import Battle
from kubosen.model.terms import SIDES, Side
from kubosen.rules.victory import score

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 890, 40, 280
_GRID_LINES: Final = 5


def points_over_time(battle: Battle, phases: list[Phase], side: Side) -> list[int]:
    """As each phase ended. The last are those of the result, with objectives judged at the end."""
    result = phases[-1].after.result
    earlier = [score(battle, phase.after, side).total for phase in phases[:-1]]
    return [*earlier, getattr(result, side).total]


class ScoreChart:
    width, height = 1000, 328
    left, right, top, bottom = _LEFT, _RIGHT, _TOP, _BOTTOM

    def __init__(self, words: Words, phases: list[Phase], moments: list[Moment]) -> None:
        battle = words.battle
        self.time = TimeAxis(words, phases[-1].after.turn, _LEFT, _RIGHT)
        series = {side: points_over_time(battle, phases, side) for side in SIDES}
        most = max(1, *(max(points) for points in series.values()))
        steps = (n * 10**power for power in range(15) for n in (1, 2, 5))
        step: int = next(step for step in steps if step * _GRID_LINES >= most)
        self._most: int = -(-most // step) * step
        self.grid = [(points, self._y(points)) for points in range(0, self._most + 1, step)]
        self.lines = {side: self._line(points) for side, points in series.items()}
        low, high = sorted(SIDES, key=lambda side: series[side][-1])
        y = self._y(series[high][-1])
        heights = {high: y, low: max(self._y(series[low][-1]), y + APART)}
        self.ends = [(side, series[side][-1], heights[side]) for side in SIDES]
        self.moments = self.time.badges([moment.phase.number + 1 for moment in moments])

    def _y(self, points: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * max(points, 0) / self._most, 1)

    def _line(self, points: list[int]) -> str:
        steps = (f"H{self.time.x(n)}V{self._y(p)}" for n, p in enumerate(points, 1))
        return f"M{_LEFT} {_BOTTOM}" + "".join(steps)
