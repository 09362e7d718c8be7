"""A box of latitude and longitude, and the grid of hexes that covers it."""

import math
from itertools import combinations
from typing import Final, NamedTuple

from msgspec.structs import replace

from kubosen.files.errors import FileError, say
from kubosen.files.positions import spell_latitude, spell_longitude
from kubosen.model.hexes import COLUMN, MOST_COLUMNS, MOST_ROWS, HexMap
from kubosen.model.projection import Projection, miles_between, wrapped

MOST_LATITUDE: Final = 65
MOST_ERROR: Final = 0.08  # of any distance
MOST_HEX_MILES: Final = 200
_SLACK: Final = 0.01  # of a hex, so that a position on the very edge of the box is on the map
_SAMPLES: Final = 8  # each way across a map, to measure its error


class Box(NamedTuple):
    """In degrees, north and east. It runs eastwards from `west`, over the date line if need be."""

    north: float
    south: float
    west: float
    east: float

    @property
    def width(self) -> float:
        return (self.east - self.west) % 360

    def spelt(self) -> dict[str, str]:
        norths = {"north": spell_latitude(self.north), "south": spell_latitude(self.south)}
        west, east = (spell_longitude(wrapped(degrees)) for degrees in (self.west, self.east))
        return norths | {"west": west, "east": east}


def grid_over(box: Box, id: str, hex_miles: float) -> HexMap:
    """A map of open sea, or `FileError` if the box can have none. It needs no extra."""
    _check(box, hex_miles)
    # These two parallels share the error evenly between the middle and the edges.
    inset = (box.north - box.south) / 7
    parallels = round(box.south + inset, 4), round(box.north - inset, 4)
    meridian = round(wrapped(box.west + box.width / 2), 4)
    trial = HexMap(id, 1, 1, (), (), hex_miles, (box.north, meridian), meridian, parallels)
    projection = Projection(trial)
    easts = [box.width * (n / 2 / _SAMPLES - 0.5) for n in range(2 * _SAMPLES + 1)]
    rim = [projection.point_east(north, east) for north in box[:2] for east in easts]
    xs, ys = zip(*rim, strict=True)
    latitude, longitude = projection.position(min(xs), min(ys) - _SLACK)
    grid = replace(
        trial,
        columns=math.ceil((max(xs) - min(xs)) / COLUMN) + 1,
        rows=math.ceil(max(ys) - min(ys) + 0.5 + 2 * _SLACK),
        origin=(round(latitude, 6), round(longitude, 6)),
    )
    if (error := distortion(grid)) > MOST_ERROR:
        percent, most = math.ceil(min(error, 1) * 100), round(MOST_ERROR * 100)
        raise FileError(say("box_distorted", percent=percent, most=most))
    if grid.columns > MOST_COLUMNS or grid.rows > MOST_ROWS:
        size = {"columns": grid.columns, "rows": grid.rows}
        raise FileError(say("box_hexes", **size, most_columns=MOST_COLUMNS, most_rows=MOST_ROWS))
    return grid


def _check(box: Box, hex_miles: float) -> None:
    if not all(map(math.isfinite, box)) or max(abs(box.north), abs(box.south)) > MOST_LATITUDE:
        raise FileError(say("box_polar", most=MOST_LATITUDE))
    if box.north <= box.south:
        raise FileError(say("box_upside_down", **box.spelt()))
    if not 0 < box.width <= 180:
        raise FileError(say("box_wide", **box.spelt(), degrees=round(box.width) or 360))
    if not 1 <= hex_miles <= MOST_HEX_MILES:
        raise FileError(say("box_miles", most=MOST_HEX_MILES))


def distortion(hex_map: HexMap) -> float:
    """The most that a distance on the map, long or short, is out from the great circle's."""
    projection, (wide, tall) = Projection(hex_map), (hex_map.columns - 1, hex_map.rows - 0.5)
    shares = [n / _SAMPLES for n in range(_SAMPLES + 1)]
    points = [(wide * COLUMN * east, tall * south) for east in shares for south in shares]
    short = [((x, y), (x + a, y + b)) for x, y in points for a, b in ((0.1, 0), (0, 0.1))]
    worst = 0.0
    for a, b in [*short, *combinations(set(points), 2)]:
        true = miles_between(projection.position(*a), projection.position(*b))
        worst = max(worst, abs(math.dist(a, b) * hex_map.hex_miles / true - 1))
    return worst
