"""Between the globe and a map's sheet, which is measured in hex widths east and south.

The projection is the equidistant conic: true along every meridian, and along two parallels.
When those lie equally far north and south of the equator, the meridians do not converge.
"""

import math
from typing import Final, NamedTuple

from kubosen.model.hexes import COLUMN, HexMap

Point = tuple[float, float]

EARTH_MILES: Final = 60 * 180 / math.pi  # its radius, since a mile is a minute of arc
_FLAT: Final = 1e-6


class Position(NamedTuple):
    """In degrees, north and east."""

    latitude: float
    longitude: float


def wrapped(longitude: float) -> float:
    """Above -180, and up to 180."""
    return 180 - (180 - longitude) % 360


def miles_between(a: Position, b: Position) -> float:
    """By the great circle."""
    north, south = math.radians(a.latitude), math.radians(b.latitude)
    across = math.sin(math.radians(a.longitude - b.longitude) / 2) ** 2
    half = math.sin((north - south) / 2) ** 2 + math.cos(north) * math.cos(south) * across
    return 2 * EARTH_MILES * math.asin(min(1, math.sqrt(half)))


def sheet(hex_map: HexMap) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of the printed sea, a little beyond the outermost hexes."""
    return -0.6, -0.52, (hex_map.columns - 1) * COLUMN + 0.6, hex_map.rows + 0.02


class Projection:
    """Of a map that has `hex_miles`."""

    def __init__(self, hex_map: HexMap) -> None:
        self.meridian = hex_map.meridian
        self._hexes = EARTH_MILES / hex_map.hex_miles  # to a radian
        self._true, other = (math.radians(degrees) for degrees in hex_map.parallels)
        self._cone = math.sin(self._true)
        if abs(other - self._true) > _FLAT:
            self._cone = (math.cos(self._true) - math.cos(other)) / (other - self._true)
        latitude, longitude = hex_map.origin
        self._origin = self._plane(latitude, self.east_of_meridian(longitude))

    def east_of_meridian(self, longitude: float) -> float:
        return wrapped(longitude - self.meridian)

    def point(self, position: Position) -> Point:
        return self.point_east(position.latitude, self.east_of_meridian(position.longitude))

    def point_east(self, latitude: float, east: float) -> Point:
        """By degrees from the central meridian, so that a line can be followed without a break."""
        x, y = self._plane(latitude, east)
        return (x - self._origin[0]) * self._hexes, (self._origin[1] - y) * self._hexes

    def position(self, x: float, y: float) -> Position:
        east, north = self._origin[0] + x / self._hexes, self._origin[1] - y / self._hexes
        if abs(self._cone) < _FLAT:
            latitude, longitude = north, east / math.cos(self._true)
        else:
            apex, way = self._true + math.cos(self._true) / self._cone, math.copysign(1, self._cone)
            latitude = apex - way * math.hypot(east, apex - north)
            longitude = math.atan2(way * east, way * (apex - north)) / self._cone
        return Position(math.degrees(latitude), wrapped(self.meridian + math.degrees(longitude)))

    def _plane(self, latitude: float, east: float) -> Point:
        north, turn = math.radians(latitude), math.radians(east)
        width = math.cos(self._true) - self._cone * (north - self._true)
        if abs(self._cone) < _FLAT:
            return width * turn, north
        radius, turn = width / self._cone, turn * self._cone
        return radius * math.sin(turn), north + radius * (1 - math.cos(turn))

    def extent(self, hex_map: HexMap) -> tuple[float, float, float, float]:
        """West, south, east and north of the sheet, with longitudes from the central meridian."""
        left, top, right, bottom = sheet(hex_map)
        shares = [n / 16 for n in range(17)]
        rim = [(left + (right - left) * share, y) for share in shares for y in (top, bottom)]
        rim += [(x, top + (bottom - top) * share) for share in shares for x in (left, right)]
        places = [self.position(*point) for point in rim]
        easts = [self.east_of_meridian(place.longitude) for place in places]
        norths = [min(90, max(-90, place.latitude)) for place in places]
        return min(easts), min(norths), max(easts), max(norths)
