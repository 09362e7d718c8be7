"""The world's land and its named places, from `data/world/`."""

import csv
import lzma
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, groupby
from typing import Final, NamedTuple

from msgspec import json

from kubosen.files.errors import DATA
from kubosen.model.projection import Position

Ring = list[tuple[float, float]]  # longitude, then latitude

_FOLDER: Final = DATA / "world"
_COARSE: Final = 5  # steps of the outline to a degree
_SPECK: Final = 0.12  # degrees: half the width that the outline gives a small island


class Landmark(NamedTuple):
    name: str
    name_ja: str
    kind: str
    position: Position


@cache
def landmarks() -> tuple[Landmark, ...]:
    with (_FOLDER / "places.csv").open(encoding="utf-8", newline="") as file:
        return tuple(
            Landmark(r["name"], r["name_ja"], r["kind"], Position(float(r["lat"]), float(r["lon"])))
            for r in csv.DictReader(file)
        )


def shores() -> Iterator[Ring]:
    """Round each piece of land, with its lakes. One that crosses the date line runs on past it."""
    topology = json.decode(lzma.decompress((_FOLDER / "land-10m.json.xz").read_bytes()))
    (wide, tall), (west, south) = (topology["transform"][key] for key in ("scale", "translate"))
    for outer, *_ in topology["objects"]["land"]["geometries"][0]["arcs"]:
        ring: Ring = []
        for number in outer:
            steps = topology["arcs"][number if number >= 0 else ~number]
            xs, ys = (accumulate(axis) for axis in zip(*steps, strict=True))
            arc = [(west + x * wide, south + y * tall) for x, y in zip(xs, ys, strict=True)]
            ring += arc if number >= 0 else reversed(arc)
        yield _unbroken(ring)


def _unbroken(ring: Ring) -> Ring:
    if max(ring)[0] - min(ring)[0] < 180:
        return ring
    joined = ring[:1]
    for x, y in ring[1:]:
        joined.append((x + 360 * round((joined[-1][0] - x) / 360), y))
    first, last = joined[0][0], joined[-1][0]
    if abs(last - first) > 180:  # Antarctica, which goes all the way round
        joined += [(last, -90), (first, -90)]
    # Eurasia begins on the date line, and belongs to the west of it.
    turns = round((max(joined)[0] + min(joined)[0]) / 720)
    return [(x - 360 * turns, y) for x, y in joined]


@cache
def outline() -> list[Ring]:
    """The world, coarsely, to choose a box on. An atoll is a speck. It needs no extra."""
    rings: list[Ring] = []
    specks: set[tuple[int, int]] = set()
    for shore in shores():
        steps = ((round(x * _COARSE), round(y * _COARSE)) for x, y in shore)
        points = [point for point, _ in groupby(steps)]
        if len(set(points)) > 5:
            rings.append([(x / _COARSE, y / _COARSE) for x, y in points[:: 1 + (len(points) > 60)]])
        elif (cell := (round(shore[0][0] * 2), round(shore[0][1] * 2))) not in specks:
            specks.add(cell)
            x, y = shore[0]
            corners = ((x - _SPECK, y), (x, y + _SPECK), (x + _SPECK, y), (x, y - _SPECK))
            rings.append([(round(a, 2), round(b, 2)) for a, b in corners])
    return rings
