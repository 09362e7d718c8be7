"""Which hexes are sea, and which hexsides are closed. It needs the extra `maps`.

A hex that land cuts in two keeps one piece of water, and a hexside is open only where the kept
pieces meet. So no chain of moves can cross land.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import Any, Final, NamedTuple

import shapely
from shapely import Point, Polygon

from kubosen.maps.shoreline import polygons
from kubosen.model.hexes import (
    DIRECTIONS,
    Hex,
    HexMap,
    Place,
    axial,
    centre,
    distance,
    hex_at,
    hex_under,
)

_LEAST_WATER: Final = 0.2 * 3**0.5 / 2  # a fifth of a hex, or it is land
_LEAST_CHANNEL: Final = 0.02  # of a hex's width
_LEAST_SEA: Final = 8  # hexes: less, cut off from the rest, is land
_ON_THE_LINE: Final = 1e-6
_NEAR: Final = 0.4  # hex widths, from a named place to its water
_APPROACH: Final = 3  # hexes, from a strait or a harbour to the open sea
_HARBOURS: Final = ("base", "port", "anchorage", "seaplane base", "landing beach")
_CORNERS: Final = [(math.cos(n * math.pi / 3), math.sin(n * math.pi / 3)) for n in range(6)]


class Water(NamedTuple):
    """One piece of the water in a hex, counted from the largest."""

    hex: Hex
    piece: int


def hexes_of(grid: HexMap) -> list[Hex]:
    return [hex_at(column, row) for column in range(grid.columns) for row in range(grid.rows)]


def _outline(place: Hex) -> Polygon:
    x, y = centre(place)
    return Polygon([(x + a / 3**0.5, y + b / 3**0.5) for a, b in _CORNERS])


def survey(
    grid: HexMap, land: Any, places: Iterable[Place]
) -> tuple[set[Hex], list[tuple[Hex, Hex]]]:
    """The sea hexes, and the closed hexsides between them."""
    waters = _Waters(grid, land)
    for place in sorted(places, key=lambda place: place.kind != "strait"):
        if place.kind == "strait":
            waters.open_strait(place)
        elif place.kind in _HARBOURS:
            waters.open_harbour(place)
    seas = sorted(waters.seas(), key=len, reverse=True)
    sea = {
        place for n, each in enumerate(seas) for place in each if not n or len(each) >= _LEAST_SEA
    }
    sides = sorted(
        (a, a + step) for a in sea for step in DIRECTIONS if step > 0 and a + step in sea
    )
    return sea, [(a, b) for a, b in sides if not waters.meet(waters.kept[a], waters.kept[b])]


class _Waters:
    def __init__(self, grid: HexMap, land: Any) -> None:
        self._pieces: dict[Hex, list[Polygon]] = {}
        self._open: set[Hex] = set()  # hexes with no land at all
        for _, column in groupby(hexes_of(grid), key=lambda place: axial(place)[0]):
            self._cut({place: _outline(place) for place in column}, land)
        self.kept = {
            place: Water(place, 0)
            for place, pieces in self._pieces.items()
            if pieces and pieces[0].area >= _LEAST_WATER
        }
        self._settled: set[Hex] = set()  # for a strait or a harbour
        self.meet = cache(self._meet)

    def _cut(self, column: dict[Hex, Polygon], land: Any) -> None:
        """A column at a time, since each cut takes as long as the coast that it is given."""
        strip = land.intersection(shapely.box(*shapely.total_bounds(list(column.values()))))
        shapely.prepare(strip)
        for place, shape in column.items():
            if not strip.intersects(shape):
                self._open.add(place)
                self._pieces[place] = [shape]
            else:
                wet = [] if strip.contains(shape) else polygons(shape.difference(strip))
                self._pieces[place] = sorted(wet, key=lambda piece: -piece.area)

    def _shape(self, water: Water) -> Polygon:
        return self._pieces[water.hex][water.piece]

    def _meet(self, a: Water, b: Water) -> bool:
        if a.hex in self._open and b.hex in self._open:
            return True
        side = _outline(a.hex).buffer(_ON_THE_LINE).intersection(_outline(b.hex).exterior)
        for shape in (self._shape(a), self._shape(b)):
            side = side.intersection(shape.buffer(_ON_THE_LINE, 1))
        return bool(side.length >= _LEAST_CHANNEL)

    def _in(self, place: Hex) -> list[Water]:
        return [Water(place, n) for n in range(len(self._pieces.get(place, ())))]

    def _ways(
        self, start: Water, allowed: Callable[[Water], bool], most: float = math.inf
    ) -> dict[Water, tuple[Water, ...]]:
        """The shortest way to each piece within so many moves, entering no hex twice."""
        ways: dict[Water, tuple[Water, ...]] = {start: (start,)}
        frontier = [start]
        for here in frontier:
            way = ways[here]
            for step in DIRECTIONS if len(way) <= most else ():
                for there in self._in(here.hex + step):
                    fresh = there not in ways and all(there.hex != each.hex for each in way)
                    if fresh and allowed(there) and self.meet(*sorted((here, there))):
                        ways[there] = (*way, there)
                        frontier.append(there)
        return ways

    def _is_kept(self, water: Water) -> bool:
        return self.kept.get(water.hex) == water

    def _is_free(self, water: Water) -> bool:
        return self._is_kept(water) or water.hex not in self._settled

    def _settle(self, way: Iterable[Water]) -> None:
        for water in way:
            self.kept[water.hex] = water
            self._settled.add(water.hex)

    def _water_at(self, place: Place, reach: Iterable[int]) -> Water | None:
        point, home = Point(place.x, place.y), hex_at(*hex_under(place.x, place.y))
        near = [
            (self._shape(w).distance(point), w) for step in reach for w in self._in(home + step)
        ]
        return min((each for each in near if each[0] <= _NEAR), default=(0, None))[1]

    def open_strait(self, place: Place) -> None:
        """Narrow water is too little to count, so keep what joins the strait to each sea."""
        start = self._water_at(place, (0, *DIRECTIONS))
        if start is None or not self._is_free(start):
            return
        self._settle([start])
        sailed = self._ways(start, self._is_kept, _APPROACH + 2)
        for goal, way in self._ways(start, self._is_free, _APPROACH).items():
            wide = self._is_kept(goal) and self._shape(goal).area >= 2 * _LEAST_WATER
            far = distance(goal.hex, start.hex) > 1
            if wide and far and all(map(self._is_free, way)):
                if goal not in sailed:
                    self._settle(way)
                    sailed = self._ways(start, self._is_kept, _APPROACH + 2)
                self._settle(sailed[goal])

    def open_harbour(self, place: Place) -> None:
        """Its hex is sea, if a way to it can be found through hexes that would else be land."""
        start = self._water_at(place, (0,))
        if start is None or start.hex in self.kept:
            return
        ways = self._ways(start, lambda w: self._is_kept(w) or w.hex not in self.kept, _APPROACH)
        self._settle(next((way for goal, way in ways.items() if self._is_kept(goal)), ()))

    def seas(self) -> Iterator[list[Hex]]:
        """Each body of water that a ship can sail all over."""
        left = dict(self.kept)
        while left:
            sea = [left.popitem()[1]]
            for here in sea:
                for step in DIRECTIONS:
                    there = left.get(here.hex + step)
                    if there and self.meet(*sorted((here, there))):
                        sea.append(left.pop(there.hex))
            yield [water.hex for water in sea]
