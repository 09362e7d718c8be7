"""Reading and checking a map."""

import re
from functools import cache
from pathlib import Path

import msgspec

from kubosen.files.documents import Document
from kubosen.files.errors import DATA, Key, Mistakes, brief
from kubosen.files.schema import fit
from kubosen.files.text import fold
from kubosen.model.hexes import MOST_COLUMNS, MOST_ROWS, Hex, HexMap, distance, hex_at, hex_number

_NUMBER = re.compile(r"(\d\d)(\d\d)|(\d{3})(\d{3})", re.ASCII)


def shipped_maps() -> dict[str, Path]:
    return {path.stem: path for path in sorted((DATA / "maps").glob("*.toml"))}


@cache
def shipped_map(name: str) -> HexMap:
    return msgspec.toml.decode(shipped_maps()[name].read_bytes(), type=HexMap)


def is_map(document: Document) -> bool:
    return not {"columns", "rows"}.isdisjoint(map(fold, document))


def fit_map(document: Document, mistakes: Mistakes) -> HexMap:
    fitted = fit(document, HexMap, mistakes)
    fitted["land"] = [tidy_hex(number) for number in fitted.get("land", ())]
    fitted["closed"] = [[tidy_hex(number) for number in side] for side in fitted.get("closed", ())]
    hex_map = msgspec.convert(fitted, HexMap)
    check_map(hex_map, mistakes)
    return hex_map


def tidy_hex(number: str) -> str:
    """A hex's number with the leading zero that is lost when it is written without quotes."""
    number = fold(number)
    return f"0{number}" if number.isdigit() and len(number) in (3, 5) else number


def check_map(hex_map: HexMap, mistakes: Mistakes) -> None:
    sizes = (("columns", hex_map.columns, MOST_COLUMNS), ("rows", hex_map.rows, MOST_ROWS))
    for key, size, most in sizes:
        if not 1 <= size <= most:
            mistakes.unread((key,), "map_size", size=size, most=most)
    if not mistakes.is_read(("columns",), ("rows",)):
        return
    for n, number in enumerate(hex_map.land):
        checked_hex(number, hex_map, ("land", n), mistakes)
    for n, side in enumerate(hex_map.closed):
        a, b = (checked_hex(side[end], hex_map, ("closed", n, end), mistakes) for end in (0, 1))
        if a is not None and b is not None and distance(a, b) != 1:
            mistakes.add(("closed", n), "not_neighbours", a=side[0], b=side[1])


def find_hex(number: str, hex_map: HexMap) -> Hex | None:
    if not (found := _NUMBER.fullmatch(number)):
        return None
    column, row = (int(part) - 1 for part in found.groups() if part)
    if not (0 <= column < hex_map.columns and 0 <= row < hex_map.rows):
        return None
    place = hex_at(column, row)
    return place if hex_number(place) == number else None


def checked_hex(number: str, hex_map: HexMap, key: Key, mistakes: Mistakes) -> Hex | None:
    place = find_hex(number, hex_map)
    if place is None:
        last = hex_number(hex_at(hex_map.columns - 1, hex_map.rows - 1))
        mistakes.add(key, "off_map", hex=brief(number), last=last)
    return place
