"""What is drawn under a map's hexes: the coast, the names, and latitude and longitude.

A map's `coast` is a run of shores, each ended by a semicolon. A shore is a point as `x,y`, in
thousandths of a hex width, and then the step to each next point.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Final, TypedDict

from kubosen.files.maps import charted_map, shipped_maps
from kubosen.model.hexes import Board, HexMap, centre
from kubosen.model.projection import Point, Projection, sheet, wrapped

_FINE: Final = 1000
_LINE_POINTS: Final = 9  # of a coast, on one line of its file
_LEAST_APART: Final = 1.1  # two lines of the graticule, in hex widths
_CURVE_POINTS: Final = 24


class Place(TypedDict):
    name: str
    name_ja: str
    kind: str
    x: float
    y: float


class Meridian(TypedDict):
    """`x` is where its line begins. West is negative."""

    degrees: int
    x: float
    line: list[tuple[float, float]]


class Parallel(TypedDict):
    degrees: int
    y: float
    line: list[tuple[float, float]]


class Coast(TypedDict):
    """A map's coastline and names, in hex widths from the first hex's centre."""

    coast: list[list[tuple[float, float]]]
    places: list[Place]
    meridians: list[Meridian]
    parallels: list[Parallel]


def coast_text(shores: Iterable[Sequence[Point]]) -> str:
    lines = []
    for shore in shores:
        points = [(0, 0), *((round(x * _FINE), round(y * _FINE)) for x, y in shore)]
        steps = [f"{x - west},{y - north}" for (west, north), (x, y) in pairwise(points)]
        steps[-1] += ";"
        lines += [" ".join(steps[n : n + _LINE_POINTS]) for n in range(0, len(steps), _LINE_POINTS)]
    return "\n".join(lines)


def _shores(coast: str) -> Iterator[list[Point]]:
    for shore in coast.split(";"):
        numbers = [int(number) for number in shore.replace(",", " ").split()]
        steps = zip(accumulate(numbers[::2]), accumulate(numbers[1::2]), strict=True)
        if numbers:
            yield [(x / _FINE, y / _FINE) for x, y in steps]


def _hexes(hex_map: HexMap) -> tuple[object, ...]:
    return hex_map.id, hex_map.columns, hex_map.rows, hex_map.land, hex_map.closed


def shipped_twin(hex_map: HexMap) -> HexMap | None:
    """The shipped map whose chart this one goes by. Keeping its id is not enough."""
    if hex_map.coast or hex_map.places or hex_map.id not in shipped_maps():
        return None
    shipped = charted_map(hex_map.id)
    return shipped if _hexes(shipped) == _hexes(hex_map) else None


@lru_cache(maxsize=8)
def chart_of(hex_map: HexMap) -> Coast:
    """With no coastline, the land hexes serve. It is shared: do not change it."""
    hex_map = shipped_twin(hex_map) or hex_map
    chart: Coast = {
        "coast": list(_shores(hex_map.coast) if hex_map.coast else _land_hexes(hex_map)),
        "places": [
            {"name": it.name, "name_ja": it.name_ja, "kind": it.kind, "x": it.x, "y": it.y}
            for it in hex_map.places
        ],
        "meridians": [],
        "parallels": [],
    }
    if hex_map.hex_miles:
        _rule(chart, hex_map)
    return chart


def _land_hexes(hex_map: HexMap) -> Iterator[list[Point]]:
    corners = [(math.cos(n * math.pi / 3), math.sin(n * math.pi / 3)) for n in range(6)]
    for x, y in map(centre, sorted(Board(hex_map).land)):
        yield [(round(x + a / 3**0.5, 3), round(y + b / 3**0.5, 3)) for a, b in corners]


def _rule(chart: Coast, hex_map: HexMap) -> None:
    projection = Projection(hex_map)
    west, south, east, north = projection.extent(hex_map)
    degree = 60 / hex_map.hex_miles
    across = degree * math.cos(math.radians((north + south) / 2))
    for degrees in _whole(projection.meridian + west, projection.meridian + east, across):
        ends = [projection.point_east(n, degrees - projection.meridian) for n in (north, south)]
        for line in _on_sheet(ends, hex_map):
            number = round(wrapped(degrees))
            chart["meridians"].append({"degrees": number, "x": line[0][0], "line": line})
    easts = [west + (east - west) * n / _CURVE_POINTS for n in range(_CURVE_POINTS + 1)]
    for degrees in _whole(south, north, degree):
        for line in _on_sheet([projection.point_east(degrees, n) for n in easts], hex_map):
            chart["parallels"].append({"degrees": degrees, "y": line[0][1], "line": line})


def _whole(least: float, most: float, hexes_apart: float) -> range:
    step = next((n for n in (1, 2, 5, 10) if n * hexes_apart >= _LEAST_APART), 30)
    return range(math.ceil(least / step) * step, math.floor(most) + 1, step)


def _on_sheet(line: list[Point], hex_map: HexMap) -> list[list[Point]]:
    """The parts of a line that lie on the sheet. A parallel may leave it and come back."""
    left, top, right, bottom = sheet(hex_map)
    parts: list[list[Point]] = []
    for (x, y), (to_x, to_y) in pairwise(line):
        enters, leaves = 0.0, 1.0
        for start, step, low, high in ((x, to_x - x, left, right), (y, to_y - y, top, bottom)):
            if step:
                first, last = sorted(((low - start) / step, (high - start) / step))
                enters, leaves = max(enters, first), min(leaves, last)
            elif not low <= start <= high:
                leaves = 0
        if enters < leaves:
            a, b = (
                (round(x + (to_x - x) * share, 3), round(y + (to_y - y) * share, 3))
                for share in (enters, leaves)
            )
            if not parts or math.dist(parts[-1][-1], a) > 2 / _FINE:
                parts.append([a])
            parts[-1].append(b)
    return parts
