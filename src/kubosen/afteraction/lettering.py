"""Placing words on a chart where they cover the least."""

from cmath import rect
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import pi
from typing import Final, NamedTuple
from unicodedata import east_asian_width

_CELL: Final = 6
_WORDS: Final = 50  # what it costs to cover a cell with words in it, against 1 for a line
_DIRECTIONS: Final = [rect(1, n * pi / 6) for n in (0, 6, 9, 3, 11, 1, 7, 5, 10, 2, 8, 4)]
_LEADER_FROM: Final = 17


class Label(NamedTuple):
    """Points are complex numbers: x + yj."""

    lines: list[str]
    look: str
    size: float
    at: complex  # its middle
    leader: tuple[complex, complex] | None


def text_width(text: str, size: float) -> float:
    return size * sum(
        1 if east_asian_width(c) in "WF" else 0.74 if c.isupper() else 0.54 for c in text
    )


class Lettering:
    """A coarse grid of what is already inked."""

    def __init__(self, width: float, height: float) -> None:
        self._corner = complex(width, height)
        self._ink: Counter[tuple[int, int]] = Counter()
        self.labels: list[Label] = []

    def ink_line(self, points: Iterable[complex], weight: int = 1) -> None:
        for a, b in pairwise(points):
            steps = int(abs(b - a) / _CELL) + 1
            for n in range(steps):
                at = a + (b - a) * n / steps
                self._ink[int(at.real // _CELL), int(at.imag // _CELL)] += weight

    def reserve(self, middle: complex, size: complex) -> None:
        for cell in _cells(middle, size):
            self._ink[cell] += _WORDS

    def cost(self, middle: complex, size: complex) -> float:
        low, high = middle - size / 2, self._corner - middle - size / 2
        if min(low.real, low.imag, high.real, high.imag) < _CELL:
            return float("inf")
        return sum(self._ink.get(cell, 0) for cell in _cells(middle, size))

    def place(
        self,
        lines: list[str],
        look: str,
        size: float,
        near: complex,
        gaps: Iterable[float],
        most: float = 1e9,
        spacing: float = 0,
        widest: float = 1e9,
    ) -> None:
        """Letter a point, at one of these gaps from it, unless that would cost more than `most`."""
        width = max(text_width(line, size) + spacing * size * len(line) for line in lines)
        box = complex(max(min(width, widest), size * 1.2), size * 1.15 * len(lines))
        choices = []
        for gap in gaps:
            for way in _DIRECTIONS if gap else [0j]:
                edge = near + way * gap
                reach = max(abs(way.real), abs(way.imag)) or 1
                middle = edge + complex(way.real * box.real, way.imag * box.imag) / (2 * reach)
                choices.append((self.cost(middle, box) + gap / 5, gap, middle, edge, way))
        cost, gap, middle, edge, way = min(choices, key=lambda choice: choice[0])
        if cost > most:
            return
        self.reserve(middle, box)
        leader = (near + way * 6, edge - way * 2) if gap >= _LEADER_FROM else None
        self.ink_line(leader or (), 2)
        self.labels.append(Label(lines, look, size, middle, leader))


def _cells(middle: complex, size: complex) -> list[tuple[int, int]]:
    low, high = middle - size / 2, middle + size / 2
    return [
        (x, y)
        for x in range(int(low.real // _CELL), int(high.real // _CELL) + 1)
        for y in range(int(low.imag // _CELL), int(high.imag // _CELL) + 1)
    ]
