"""Each side's chance of winning through the battle, and its graph as shapes for the template."""

from typing import Final

from kubosen.afteraction.counsel import Counsel
from kubosen.afteraction.moments import Moment
from kubosen.afteraction.phases import Phase
from kubosen.afteraction.sheet import NARROW
from kubosen.afteraction.time_axis import TimeAxis
from kubosen.afteraction.words import Words
from kubosen.bots import admiral
from kubosen.model.battle import Battle
from kubosen.model.terms import JAPAN

_MOST_JUDGED: Final = 180  # phases, evenly spaced in a longer game
_TOP: Final = 40
_AXIS: Final = 38  # pixels for a side's figures
_GRID: Final = (0, 25, 50, 75, 100)


def chances(battle: Battle, phases: list[Phase]) -> list[float]:
    """Japan's as each phase ended, a draw being half. A resignation leaves it as it stood."""
    every = -(-len(phases) // _MOST_JUDGED)
    judged = [admiral.chance(battle, phase.after) for phase in phases[:-1:every]]
    under_way = [judged[phase.number // every] for phase in phases[:-1]]
    result = phases[-1].after.result
    assert result
    if result.level == "resigned" and under_way:
        return [*under_way, under_way[-1]]
    return [*under_way, float(result.winner is JAPAN) if result.winner else 0.5]


class ChanceChart:
    """Japan's chance is the band below the line, and the US's the band above."""

    def __init__(
        self,
        words: Words,
        phases: list[Phase],
        japans: list[float],
        moments: list[Moment],
        told: list[Counsel],
        width: int,
    ) -> None:
        self.narrow = width == NARROW
        self.width, self.height = width, 270 if self.narrow else 328
        self.left, self.right, self.top, self.bottom = _AXIS, width - _AXIS, _TOP, self.height - 48
        time = self.time = TimeAxis(words, phases[-1].after.turn, self.left, self.right)
        points = [(time.x(n), self._y(c)) for n, c in enumerate([japans[0], *japans])]
        self.line = "M" + "L".join(f"{x} {y}" for x, y in points)
        self.grid = [(percent, self._y(percent / 100)) for percent in _GRID]
        self.moments = time.badges([moment.phase.number + 1 for moment in moments])
        in_order = sorted(told, key=lambda each: each.phase)
        badges = time.badges([each.phase for each in in_order])
        self.decisions = [
            (each.letter, x, points[each.phase][1], badge)
            for each, (x, badge) in zip(in_order, badges, strict=True)
        ]

    def _y(self, chance: float) -> float:
        return round(self.bottom - (self.bottom - self.top) * chance, 1)
