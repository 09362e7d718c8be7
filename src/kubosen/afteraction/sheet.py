"""The printed part of the track chart: the piece of sea that the battle took up."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Final, Literal

from kubosen.files.charts import Meridian, Parallel, chart_of
from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex, centre

WIDE, NARROW = 1000, 350  # pixels: for a page, and for a phone
_MARGIN: Final = 2.2  # hexes
_RIM: Final = 0.35  # how far the coastline runs beyond the outermost hexes
_LEAST_ACROSS: Final = 12
_SHAPES: Final = {WIDE: (0.6, 0.95), NARROW: (1.1, 1.6)}  # the least and most height for the width


def xy(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"


class Sheet:
    """Points are complex numbers, x + yj, in the chart's own pixels."""

    def __init__(self, battle: Battle, hexes: Iterable[Hex], width: int) -> None:
        self.width = width
        self._battle = battle
        self._coast = chart_of(battle.map)
        xs, ys = zip(*(centre(place) for place in [*hexes] or battle.board.numbers), strict=True)
        wide, tall = (max(ns) - min(ns) + 2 * _MARGIN for ns in (xs, ys))
        east, south = (battle.map.columns - 1) * 3**0.5 / 2, battle.map.rows - 0.5
        wide, tall = min(wide, east + 2 * _RIM), min(tall, south + 2 * _RIM)
        wide = max(wide, _LEAST_ACROSS, tall / _SHAPES[width][1])
        tall = max(tall, wide * _SHAPES[width][0])
        self._origin = complex(_edge(xs, wide, east), _edge(ys, tall, south))
        self.scale = self.width / wide  # pixels to a hex
        self.height = round(tall * self.scale)

    def point(self, x: float, y: float) -> complex:
        return (complex(x, y) - self._origin) * self.scale

    def at(self, place: Hex) -> complex:
        return self.point(*centre(place))

    def shows(self, point: complex, beyond: float = 0) -> bool:
        across = -beyond < point.real < self.width + beyond
        return across and -beyond < point.imag < self.height + beyond

    def outline_of(self, other: "Sheet") -> tuple[complex, complex]:
        """The corner and size of another sheet, on this one."""
        size = complex(self.width, other.height) * self.scale / other.scale
        return (other._origin - self._origin) * self.scale, size

    def shores(self) -> list[list[complex]]:
        rings = [[self.point(x, y) for x, y in ring] for ring in self._coast["coast"]]
        return [ring for ring in rings if any(self.shows(point, self.scale) for point in ring)]

    def graticule(self) -> str:
        lines = [*self._lines("meridians"), *self._lines("parallels")]
        return "".join("M" + "L".join(map(xy, line)) for _, line in lines)

    def meridians(self, y: float) -> list[tuple[int, float]]:
        """Each one's degrees, and where it crosses a line across the sheet."""
        lines = [(n, [complex(p.imag, p.real) for p in ps]) for n, ps in self._lines("meridians")]
        return [(n, x) for n, line in lines if 0 < (x := _crossing(line, y)) < self.width]

    def parallels(self, x: float) -> list[tuple[int, float]]:
        lines = self._lines("parallels")
        return [(n, y) for n, line in lines if 0 < (y := _crossing(line, x)) < self.height]

    def _lines(self, kind: Literal["meridians", "parallels"]) -> list[tuple[int, list[complex]]]:
        every = 1 if self.scale > 60 else 2 if self.scale > 20 else 10
        lines: Sequence[Meridian | Parallel] = self._coast[kind]
        return [
            (each["degrees"], [self.point(x, y) for x, y in each["line"]])
            for each in lines
            if each["degrees"] % every == 0
        ]

    def places(self, language: str) -> list[tuple[str, str, complex]]:
        """The kind, name and point of each in sight."""
        return [
            (place["kind"], str(place.get(f"name_{language}") or place["name"]), point)
            for place in self._coast["places"]
            if self.shows(point := self.point(place["x"], place["y"]))
        ]


def _crossing(line: list[complex], x: float) -> float:
    """The y of a line that runs from left to right, or is drawn on to reach x."""
    a, b = next((pair for pair in pairwise(line) if x <= pair[1].real), line[-2:])
    return a.imag + (b - a).imag * (x - a.real) / ((b - a).real or 1)


def _edge(values: tuple[float, ...], length: float, most: float) -> float:
    """Where the sheet begins: centred on the action, but kept on the map if it fits."""
    start = (min(values) + max(values) - length) / 2
    spare = most + 2 * _RIM - length
    return min(max(start, -_RIM), spare - _RIM) if spare >= 0 else spare / 2 - _RIM
