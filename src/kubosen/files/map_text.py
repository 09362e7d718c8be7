"""A map as a TOML file, or as a table of a battle's."""

import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Final
from zlib import crc32

from msgspec import json

from kubosen.files.limits import MOST_BYTES
from kubosen.files.outputs import Kind
from kubosen.files.text import read_bytes
from kubosen.model.hexes import HexMap, Place

_WIDTH: Final = 96
_SEAL: Final = b"# Until it is edited, `kubosen map` may write over this file. %08x\n"


def _is_untouched(path: Path) -> bool:
    data = read_bytes(path, MOST_BYTES) if path.is_file() else b""
    seal, _, rest = data.replace(b"\r\n", b"\n").partition(b"\n")
    return not data or seal + b"\n" == _SEAL % crc32(rest)


MAP: Final = Kind("map", _is_untouched)


def is_seal(comment: str) -> bool:
    return comment.encode().startswith(_SEAL.partition(b"%")[0])


def _value(value: object) -> str:
    """JSON's strings, numbers and lists are TOML's too."""
    return json.format(json.encode(value), indent=0).decode()


def _listed(items: Iterable[object]) -> str:
    words = " ".join(f"{json.encode(item).decode()}," for item in items)
    lines = [line.replace('","', '", "') for line in textwrap.wrap(words, _WIDTH - 10)]
    return "[\n" + "".join(f"    {line}\n" for line in lines) + "]" if lines else "[]"


def _place(place: Place) -> str:
    keys = ("name", "name_ja", "kind", "x", "y")
    return "    { " + ", ".join(f"{key} = {_value(getattr(place, key))}" for key in keys) + " },"


def map_file(hex_map: HexMap, credit: str) -> str:
    text = "".join(f"# {line}\n" for line in textwrap.wrap(credit, _WIDTH)) + map_text(hex_map)
    return (_SEAL % crc32(text.encode())).decode() + text


def map_text(hex_map: HexMap, table: str = "") -> str:
    """With `table="map"`, it can be put at the end of a scenario."""
    lines = [f"[{table}]"] if table else []
    lines += [f"{key} = {_value(getattr(hex_map, key))}" for key in ("id", "columns", "rows")]
    if hex_map.hex_miles:
        lines += [
            f"hex_miles = {hex_map.hex_miles:g}",
            "# Where it lies, in degrees north and east: the centre of hex 0101, the meridian that",
            "# runs straight up the map, and the two parallels on which distances are true.",
            *(f"{k} = {_value(getattr(hex_map, k))}" for k in ("origin", "meridian", "parallels")),
        ]
    lines += [
        f"land = {_listed(hex_map.land)}",
        "# Hexsides that no ship can cross.",
        f"closed = {_listed(hex_map.closed)}",
    ]
    if hex_map.places:
        lines += ["# Names for the chart, in hex widths east and south of hex 0101."]
        lines += ["places = [", *map(_place, hex_map.places), "]"]
    if hex_map.coast:
        lines += ["# The coastline, which is only drawn: the rules go by `land` and `closed`."]
        lines += ["coast = '''", f"{hex_map.coast}'''"]
    return "\n".join(lines) + "\n"
