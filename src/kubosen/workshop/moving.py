"""Putting a battle on another sea, or on more or less of its own."""

from collections.abc import Iterator

from kubosen.files.documents import parse, plain_text
from kubosen.files.errors import Key, Mistakes, say
from kubosen.files.map_text import map_text
from kubosen.files.maps import find_hex
from kubosen.files.parts import fit_battle
from kubosen.files.positions import find_position, position_of
from kubosen.maps.box import Box
from kubosen.maps.survey import make_map
from kubosen.model.battle import piece_id
from kubosen.model.hexes import Hex, HexMap, column_row, hex_at, hex_number
from kubosen.model.scenario import Scenario, pieces_in
from kubosen.model.terms import SIDES
from kubosen.workshop.editing import Edit, edited
from kubosen.workshop.layout import without_map


def moved(text: str, box: Box) -> str:
    text = plain_text(text.encode(), say("scenario"))
    scenario, rules, old = fit_battle(parse(text.encode(), ""), Mistakes(say("scenario")))
    new = make_map(box, piece_id(scenario.id) or "sea", rules.pieces.hex_miles)
    edits = [
        Edit("set", key, hex_number(_place_on(new, old, place)))
        for key, number in _hexes(scenario)
        if (place := find_hex(number, old)) is not None
    ]
    head = edited(without_map(text)[0], [*edits, Edit("remove", ("map",))])
    return f"{head.rstrip()}\n\n{map_text(new, 'map')}"


def _hexes(scenario: Scenario) -> Iterator[tuple[Key, str]]:
    for side in SIDES:
        for name, pieces in pieces_in(getattr(scenario, side.value)).items():
            for n, piece in enumerate(pieces):
                for key in ("hex", "centre"):
                    if number := getattr(piece, key, ""):
                        yield (side.value, name, n, key), number


def _place_on(new: HexMap, old: HexMap, place: Hex) -> Hex:
    """The same spot on the globe, or failing that the same part of the chart."""
    if (same := find_position(position_of(old, place), new)) is not None:
        return same
    column, row = column_row(place)
    return hex_at(column * new.columns // old.columns, row * new.rows // old.rows)
