"""A new field of the state needs no edit to the saves."""

import pytest
from msgspec import ValidationError, field, json
from msgspec.structs import replace

from kubosen.files.battles import read_battle
from kubosen.model.hexes import Hex
from kubosen.model.state import Marker, Points, Spare
from kubosen.model.terms import US, Side
from kubosen.saves.errors import Fault
from kubosen.saves.forms import form_of

BATTLE = read_battle("savo-island")
HERE, THERE = BATTLE.board.hexes["2816"], BATTLE.board.hexes["3012"]


class Grown(Marker, frozen=True, gc=False):
    fuel: int = 3
    morale: Points = 0
    bound_for: Hex | None = None
    wake: tuple[Hex, ...] = ()
    swept: frozenset[Hex] = frozenset()
    tender: Spare = Spare("T", 1)
    squall: tuple[Hex, int] | None = None
    shadowed: dict[Side, Hex] = field(default_factory=dict)


FORM, OLD = form_of(Grown), Grown("F1", "A", HERE)


def read(**more):
    data = json.encode({"id": "F1", "label": "A", "hex": "2816", **more})
    return FORM.read(BATTLE, json.decode(data, type=FORM.saved))


def test_new_fields_are_left_out_at_their_defaults_and_old_saves_get_them():
    assert json.encode(FORM.write(BATTLE, OLD)) == b'{"id":"F1","label":"A","hex":"2816"}'
    assert read() == OLD


@pytest.mark.parametrize(
    ("name", "value", "saved"),
    [
        ("fuel", 0, 0),
        ("morale", -2, -2),
        ("bound_for", THERE, "3012"),
        ("wake", (THERE, HERE), ["3012", "2816"]),
        ("swept", frozenset([THERE, HERE]), ["2816", "3012"]),
        ("tender", Spare("U", 2), {"id": "U", "column": 2}),
        ("squall", (THERE, 2), ["3012", 2]),
        ("shadowed", {US: THERE}, {"us": "3012"}),
    ],
)
def test_a_new_field_is_saved_and_read_by_its_type(name, value, saved):
    marker = replace(OLD, **{name: value})
    assert json.decode(json.encode(FORM.write(BATTLE, marker)))[name] == saved
    assert read(**{name: saved}) == marker


def test_a_new_field_is_checked_by_its_type():
    with pytest.raises(ValidationError, match=r">= 0.*fuel"):
        read(fuel=-1)
    with pytest.raises(ValidationError, match="unknown field `ballast`"):
        read(ballast=1)
    with pytest.raises(Fault, match="9999"):
        read(wake=["9999"])
