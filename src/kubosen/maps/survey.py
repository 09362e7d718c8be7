"""From a box to its map: the coast, the names, the land and the closed hexsides."""

import math
from typing import Final

from msgspec.structs import replace

from kubosen.files.errors import FileError, say
from kubosen.maps.box import Box, grid_over
from kubosen.maps.world import landmarks
from kubosen.model.hexes import HexMap, Place, hex_number
from kubosen.model.projection import Projection, sheet
from kubosen.words.extras import need

_RIM: Final = 0.3  # hex widths: a name nearer the edge would be cut off


def make_map(box: Box, id: str = "sea", hex_miles: float = 40) -> HexMap:
    """Raises `FileError` for a box that can have no map, and `MissingExtra`."""
    grid = grid_over(box, id, hex_miles)
    need("maps", "shapely")
    from kubosen.maps import shoreline, waters

    places = _places(grid)
    land = shoreline.land_on(grid, places)
    sea, closed = waters.survey(grid, land, places)
    if not sea:
        raise FileError(say("box_dry"))
    return replace(
        grid,
        land=tuple(hex_number(place) for place in waters.hexes_of(grid) if place not in sea),
        closed=tuple((hex_number(a), hex_number(b)) for a, b in closed),
        places=shoreline.beside_islets(places, land),
        coast=shoreline.drawn(land),
    )


def _places(grid: HexMap) -> tuple[Place, ...]:
    projection, (left, top, right, bottom) = Projection(grid), sheet(grid)
    middle = (left + right) / 2, (top + bottom) / 2
    points = [(mark, projection.point(mark.position)) for mark in landmarks()]
    # An ocean is listed in many places, and named once, as near the middle as may be.
    named = {
        mark.name: Place(mark.name, mark.kind, round(x, 3), round(y, 3), mark.name_ja)
        for mark, (x, y) in sorted(points, key=lambda each: -math.dist(each[1], middle))
        if left + _RIM < x < right - _RIM and top + _RIM < y < bottom - _RIM
    }
    return tuple(named[name] for name in sorted(named))
