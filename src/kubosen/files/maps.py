"""Reading and checking a map."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from kubosen.files.documents import Document
from kubosen.files.errors import FileError, Key, Mistakes, brief, say
from kubosen.files.positions import find_position, why_not_found
from kubosen.files.schema import fit
from kubosen.files.shipped import shipped
from kubosen.files.text import fold
from kubosen.model.hexes import MOST_COLUMNS, MOST_ROWS, Hex, HexMap, distance, hex_at, hex_number

_NUMBER = re.compile(r"(\d\d)(\d\d)|(\d{3})(\d{3})", re.ASCII)
_RING = re.compile(r"-?\d{1,6},-?\d{1,6}(?:\s+-?\d{1,6},-?\d{1,6}){2,}+", re.ASCII)


def shipped_maps() -> Mapping[str, Path]:
    return shipped("maps", "south-pacific")


@cache
def charted_map(name: str) -> HexMap:
    return msgspec.toml.decode(shipped_maps()[name].read_bytes(), type=HexMap)


@cache
def shipped_map(name: str) -> HexMap:
    """Without its chart, which every copy of Kubosen has and so no save need carry."""
    return replace(charted_map(name), places=(), coast="")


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
    for ring in filter(None, map(str.strip, hex_map.coast.split(";"))):
        if not _RING.fullmatch(ring):
            mistakes.add(("coast",), "bad_coast", ring=brief(ring))
            break
    if 0 < hex_map.hex_miles < 1:
        mistakes.add(("hex_miles",), "small_hex")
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
        sentence, words = why_not_found(number, hex_map)
        mistakes.add(key, sentence, **words)
    return place


def locate(hex_map: HexMap, text: str) -> Hex:
    """The hex at a position, or the one with a number."""
    place = find_hex(tidy_hex(text), hex_map)
    if place is None and (place := find_position(text, hex_map)) is None:
        sentence, words = why_not_found(text, hex_map)
        raise FileError(say(sentence, **words))
    return place
