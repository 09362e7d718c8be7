"""The land on a map's sheet, as shapes. It needs the extra `maps`."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Final

import shapely
from msgspec.structs import replace
from shapely import Point, Polygon, affinity

from kubosen.files.charts import coast_text
from kubosen.maps.world import shores
from kubosen.model.hexes import MOST_COAST_LETTERS, HexMap, Place
from kubosen.model.projection import Projection, sheet

# In hex widths.
_DETAIL: Final = 0.008
_SPECK: Final = 0.035  # the radius below which an island is drawn larger than life
_UNCHARTED: Final = 0.4  # from a named island to the nearest land, before we add it
_ISLET: Final = 0.7  # across
_BELOW: Final = 0.2
_ISLANDS: Final = ("atoll", "island")
_MOST_LETTERS: Final = MOST_COAST_LETTERS // 2  # leaves a battle's file room for the rest


@cache
def _world() -> Any:
    return shapely.make_valid(
        [Polygon(ring) for ring in shores() if len(ring) > 3], method="structure"
    )


def polygons(shape: Any) -> list[Polygon]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def land_on(grid: HexMap, places: Iterable[Place]) -> Any:
    projection, world = Projection(grid), _world()
    west, south, east, north = projection.extent(grid)
    pieces = []
    for middle in (projection.meridian + turn for turn in (-360, 0, 360)):
        window = shapely.box(middle + west - 1, south - 1, middle + east + 1, north + 1)
        near = world[shapely.intersects(window, shapely.envelope(world))]
        for piece in polygons(shapely.intersection(near, window)):
            # A cut along a parallel must bend with it.
            ring = piece.exterior.segmentize(0.5).coords
            pieces.append(Polygon([projection.point_east(y, x - middle) for x, y in ring]))
    land = shapely.union_all(shapely.make_valid(pieces, method="structure"))
    # Natural Earth leaves out some of the smallest atolls.
    named = (Point(place.x, place.y) for place in places if place.kind in _ISLANDS)
    added = [at.buffer(_SPECK, 2) for at in named if not shapely.dwithin(land, at, _UNCHARTED)]
    return shapely.union_all([land, *added]).intersection(shapely.box(*sheet(grid)))


def beside_islets(places: Iterable[Place], land: Any) -> tuple[Place, ...]:
    """A small island's name goes below it, or would hide it."""
    islands = polygons(land)

    def moved(place: Place) -> Place:
        if place.kind not in _ISLANDS:
            return place
        left, _, right, bottom = min(islands, key=Point(place.x, place.y).distance).bounds
        return replace(place, y=round(bottom + _BELOW, 3)) if right - left < _ISLET else place

    return tuple(map(moved, places))


def drawn(land: Any) -> str:
    """A map's `coast`, in as much detail as there is room for."""
    islands, detail = [Polygon(island.exterior) for island in polygons(land)], _DETAIL
    while True:
        rings = [_visible(island.simplify(detail)).exterior.coords[:-1] for island in islands]
        text = coast_text(sorted([[(x, y) for x, y in ring] for ring in rings]))
        if len(text) <= _MOST_LETTERS:
            return text
        detail *= 1.5


def _visible(island: Any) -> Any:
    left, top, right, bottom = island.bounds
    growth = 2 * _SPECK / max(right - left, bottom - top)
    return affinity.scale(island, growth, growth) if growth > 1 else island
