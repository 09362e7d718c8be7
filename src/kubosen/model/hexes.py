"""Flat-topped hexes as integers, and the board that says where ships can sail.

A hex packs its axial coordinates so that the difference of two hexes alone gives their distance.
People know it by its number: column, then row, each counted from 1. Even-numbered columns lie
half a hex lower.
"""

import math
from array import array
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Annotated, Final

from msgspec import Meta, Struct

# Marked, so that saves and the schema find the hexes of a record by their type.
Hex = Annotated[int, Meta(extra={"hex": True})]

_STRIDE: Final = 1024
_BIAS: Final = 256
MOST_COLUMNS: Final = 200
MOST_ROWS: Final = 200
MOST_PLACES: Final = 1000
MOST_COAST_LETTERS: Final = 400_000
COLUMN: Final[float] = 3**0.5 / 2  # from one to the next, in hex widths
# North, then clockwise.
DIRECTIONS: Final = (-1, _STRIDE - 1, _STRIDE, 1, 1 - _STRIDE, -_STRIDE)


def _distances() -> Sequence[int]:
    """By the difference of two hexes. A negative one counts from the end, as an index does."""
    half = _STRIDE // 2
    counts, table = array("H", range(_STRIDE)), array("H")
    for q in range(_BIAS):
        # max(q, |r|, |q + r|), for each r from -half up to half.
        table += counts[half:q:-1] + counts[q : q + 1] * q + counts[q : q + half]
    return table[half:] + table[:half:-1]


# `APART[a - b]` is `distance(a, b)` without the call, for inner loops.
APART: Final = _distances()


def distance(a: Hex, b: Hex) -> int:
    """Hexes from one to the other as an aircraft flies."""
    return APART[a - b]


@cache
def within(hexes: int) -> frozenset[int]:
    """What to add to a hex to get each hex at this distance or less."""
    span = range(-hexes, hexes + 1)
    return frozenset(q * _STRIDE + r for q in span for r in span if abs(q + r) <= hexes)


def hex_at(column: int, row: int) -> Hex:
    """The hex at a column and row, counted from 0."""
    return column * _STRIDE + row - column // 2 + _BIAS


def axial(place: Hex) -> tuple[int, int]:
    q, r = divmod(place, _STRIDE)
    return q, r - _BIAS


def column_row(place: Hex) -> tuple[int, int]:
    q, r = axial(place)
    return q, r + q // 2


def centre(place: Hex) -> tuple[float, float]:
    """East and south of the first hex's centre, in hex widths."""
    q, r = axial(place)
    return q * 3**0.5 / 2, r + q / 2


def hex_number(place: Hex) -> str:
    """The number printed on the chart, such as 1507."""
    column, row = (n + 1 for n in column_row(place))
    return f"{column:02}{row:02}" if column < 100 and row < 100 else f"{column:03}{row:03}"


def hex_under(x: float, y: float) -> tuple[int, int]:
    """The column and row of the hex that holds a point, which may be off any map."""
    west = math.floor(x / COLUMN)
    near = [(column, round(y - column % 2 / 2)) for column in (west, west + 1)]
    return min(near, key=lambda at: math.hypot(at[0] * COLUMN - x, at[1] + at[0] % 2 / 2 - y))


_Name = Annotated[str, Meta(max_length=500)]
_Latitude = Annotated[float, Meta(ge=-90, le=90)]
_Longitude = Annotated[float, Meta(ge=-180, le=180)]
_Across = Annotated[float, Meta(ge=-1000, le=1000)]


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    """A name on the chart, in hex widths east and south of the first hex's centre."""

    name: _Name
    kind: _Name
    x: _Across
    y: _Across
    name_ja: _Name = ""


class HexMap(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A map as its file gives it. The rules read no further than `closed`."""

    id: _Name
    columns: int
    rows: int
    land: tuple[str, ...] = ()
    closed: tuple[tuple[str, str], ...] = ()
    # Where it lies on the globe, if `hex_miles` is given. See `model/projection.py`.
    hex_miles: Annotated[float, Meta(ge=0, le=1000)] = 0
    origin: tuple[_Latitude, _Longitude] = (0, 0)
    meridian: _Longitude = 0
    parallels: tuple[_Latitude, _Latitude] = (0, 0)
    # Its chart. See `files/charts.py`.
    places: Annotated[tuple[Place, ...], Meta(max_length=MOST_PLACES)] = ()
    coast: Annotated[str, Meta(max_length=MOST_COAST_LETTERS)] = ""


class Board:
    """A map with its lookups worked out once."""

    __slots__ = ("hexes", "land", "numbers", "sailing")

    def __init__(self, source: HexMap) -> None:
        every = [hex_at(c, r) for c in range(source.columns) for r in range(source.rows)]
        self.numbers: dict[Hex, str] = {place: hex_number(place) for place in every}
        self.hexes: dict[str, Hex] = {number: place for place, number in self.numbers.items()}
        self.land = frozenset(self.hexes[number] for number in source.land)
        closed = {(self.hexes[a], self.hexes[b]) for a, b in source.closed}
        sea = {place for place in every if place not in self.land}
        # Each sea hex, with the hexes that a ship can enter from it.
        self.sailing: dict[Hex, tuple[Hex, ...]] = {
            here: tuple(
                there
                for there in (here + step for step in DIRECTIONS)
                if there in sea and (here, there) not in closed and (there, here) not in closed
            )
            for here in every
            if here in sea
        }

    def voyages(self, *goals: Hex) -> dict[Hex, int]:
        """Hexes to sail to the nearest goal, from every hex that can reach one."""
        found = dict.fromkeys(goals, 0)
        frontier = list(goals)
        for here in frontier:
            for there in self.sailing.get(here, ()):
                if there not in found:
                    found[there] = found[here] + 1
                    frontier.append(there)
        return found


@lru_cache(maxsize=4)
def board_of(source: HexMap) -> Board:
    """Shared, since the editor makes a battle on the same map at every change."""
    return Board(source)
