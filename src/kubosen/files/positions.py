"""Latitude and longitude as people write them, and the hex at a position."""

import re
from typing import Any

from kubosen.files.errors import FileError, brief, say
from kubosen.files.text import fold
from kubosen.model.hexes import Hex, HexMap, centre, hex_at, hex_number, hex_under
from kubosen.model.projection import Position, Projection

_HEX_KEYS = ("hex", "centre")
_DEEPEST = 12  # no hex lies deeper in a scenario
_LONGEST = 80
_WAYS = {
    "n": ("north", "北緯"),
    "s": ("south", "南緯"),
    "e": ("east", "東経"),
    "w": ("west", "西経"),
}
_MARKS = re.compile(r"[°o˚'’′\"”:度分秒]|(?<=\d)-(?=\d)|deg(?:rees)?")
_NUMBERS = r"\d+(?:\.\d+)?(?: +\d+(?:\.\d+)?){0,2}"
_ANGLE = re.compile(rf"([nsew+-]?) *({_NUMBERS}) *([nsew]?)", re.ASCII)
_PAIRS = [
    re.compile(rf"({form})[ ,;/、]*({form})", re.ASCII)
    for form in (rf"{_NUMBERS} *[nsew]", rf"[nsew] *{_NUMBERS}")
] + [re.compile(r"([+-]?\d+(?:\.\d+)?)[ ,;/、]+([+-]?\d+(?:\.\d+)?)", re.ASCII)]


def _plain(text: str) -> str:
    text = fold(text if len(text) <= _LONGEST else "").replace("−", "-")
    for letter, words in _WAYS.items():
        for word in words:
            text = text.replace(word, letter)
    if re.search(r"[nsew]", text):  # with letters to part the two angles, a comma may be decimal
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    return _MARKS.sub(" ", text).strip()


def _angle(text: str, ways: str) -> float | None:
    """`ways` are the letters for the positive and the negative."""
    if not (found := _ANGLE.fullmatch(text)) or (found[1] and found[3]):
        return None
    way = found[1] or found[3] or "+"
    whole, *parts = map(float, found[2].split())
    if way not in f"+-{ways}" or any(part >= 60 for part in parts):
        return None
    degrees = whole + sum(part / 60**n for n, part in enumerate(parts, 1))
    if degrees > (90 if ways == "ns" else 180):
        return None
    return -degrees if way in ("-", ways[1]) else degrees


def read_latitude(text: str) -> float:
    if (degrees := _angle(_plain(text), "ns")) is None:
        raise FileError(say("bad_latitude", text=brief(text)))
    return degrees


def read_longitude(text: str) -> float:
    if (degrees := _angle(_plain(text), "ew")) is None:
        raise FileError(say("bad_longitude", text=brief(text)))
    return degrees


def read_position(text: str) -> Position | None:
    """Such as `28.2N 177.4W`, `28°12'N 177°24'W` or `28.2, -177.4`."""
    plain = _plain(text)
    if not (found := next(filter(None, (pair.fullmatch(plain) for pair in _PAIRS)), None)):
        return None
    first, second = found.groups()
    if re.search("[ew]", first):
        first, second = second, first
    latitude, longitude = _angle(first, "ns"), _angle(second, "ew")
    return None if latitude is None or longitude is None else Position(latitude, longitude)


def spell_latitude(degrees: float) -> str:
    return f"{round(abs(degrees), 2):g}{'S' if degrees < 0 else 'N'}"


def spell_longitude(degrees: float) -> str:
    return f"{round(abs(degrees), 2):g}{'W' if degrees < 0 else 'E'}"


def position_of(hex_map: HexMap, place: Hex) -> str:
    """A hex's centre, or nothing on a map that has no place on the globe."""
    if not hex_map.hex_miles:
        return ""
    latitude, longitude = Projection(hex_map).position(*centre(place))
    return f"{spell_latitude(latitude)} {spell_longitude(longitude)}"


def find_position(text: str, hex_map: HexMap) -> Hex | None:
    if not hex_map.hex_miles or (position := read_position(text)) is None:
        return None
    column, row = hex_under(*Projection(hex_map).point(position))
    on_map = 0 <= column < hex_map.columns and 0 <= row < hex_map.rows
    return hex_at(column, row) if on_map else None


def why_not_found(text: str, hex_map: HexMap) -> tuple[str, dict[str, object]]:
    """The sentence and its words, for text that is no hex of the map."""
    text, last = brief(text), hex_at(hex_map.columns - 1, hex_map.rows - 1)
    if read_position(text) is None:
        if hex_map.hex_miles and not text.isdigit():
            return "not_a_position", {"text": text}
        return "off_map", {"hex": text, "last": hex_number(last)}
    if not hex_map.hex_miles:
        return "map_nowhere", {"text": text}
    first, final = (position_of(hex_map, corner) for corner in (hex_at(0, 0), last))
    return "position_off_map", {"text": text, "first": first, "last": final}


def with_hexes(value: Any, hex_map: HexMap, depth: int = 0) -> Any:
    """A scenario's document with a hex for each position. What has none is left to the checks."""
    if depth > _DEEPEST:
        return value
    if isinstance(value, list):
        return [with_hexes(item, hex_map, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value
    placed = {key: with_hexes(item, hex_map, depth + 1) for key, item in value.items()}
    for key, item in value.items():
        if isinstance(item, str) and fold(key) in _HEX_KEYS:
            place = find_position(item, hex_map)
            placed[key] = item if place is None else hex_number(place)
    return placed
