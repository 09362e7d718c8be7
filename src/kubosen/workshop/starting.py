"""The file that editing starts from: a designer's own, or a new one on a sea."""

import tomllib
from typing import TypedDict

from kubosen.files.documents import parse, plain_text
from kubosen.files.errors import DATA, FileError, brief, refusal, say
from kubosen.files.folders import packed_from
from kubosen.files.map_text import map_text
from kubosen.files.rulesets import is_scenario
from kubosen.maps.box import Box
from kubosen.maps.survey import make_map
from kubosen.model.battle import piece_id
from kubosen.model.hexes import board_of, distance, hex_at
from kubosen.workshop.writing import value_text


class NamedSea(TypedDict):
    name: str
    name_ja: str
    north: float
    south: float
    west: float
    east: float


def named_seas() -> list[NamedSea]:
    seas: list[NamedSea] = tomllib.loads((DATA / "workshop/seas.toml").read_text("utf-8"))["seas"]
    return seas


def blank_battle(name: str, box: Box) -> str:
    """A sea, and a zone for each side."""
    word = piece_id(name) or "battle"
    hex_map = make_map(box, word)
    board = board_of(hex_map)

    def sea_at(share: float) -> str:
        wanted = hex_at(int(hex_map.columns * share), hex_map.rows // 2)
        return board.numbers[min(board.sailing, key=lambda place: distance(place, wanted))]

    values = {"id": word, "name": name, "west": sea_at(0.25), "east": sea_at(0.75)}
    head = (DATA / "workshop/blank.toml.in").read_text(encoding="utf-8")
    written = {key: value_text(value) for key, value in values.items()}
    return f"{head.format_map(written)}\n{map_text(hex_map, 'map')}"


def opened(files: dict[str, bytes]) -> str:
    """One file opens as it is, mistakes and all. A battle of several is made into one."""
    if len(files) == 1:
        ((name, data),) = files.items()
        text = plain_text(data, brief(name))
        try:
            document = parse(data, brief(name))
        except FileError:
            return text
        if not is_scenario(document):
            raise refusal(brief(name), "not_a_scenario" if document else "empty")
        return text
    return plain_text(packed_from(files).data, say("scenario"))
