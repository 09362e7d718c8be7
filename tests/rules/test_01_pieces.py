"""Chapter 1: pieces and set-up."""

from collections import Counter
from itertools import product

import pytest

from kubosen.model.events import Deployed
from kubosen.model.hexes import MOST_COLUMNS, MOST_ROWS, axial, distance, hex_at
from tests.support.positions import STANDARD, base, dummy, fleet, position, ship


def destroyers(count, name="Kaze"):
    return [f"{name}{n} DD" for n in range(count)]


@pytest.mark.parametrize(
    ("hour", "night"), [(2, True), (6, False), (10, False), (14, False), (18, True), (22, True)]
)
def test_1_1_day_turns_start_at_06_10_and_14(hour, night):
    sea = position([fleet("1010", "Tone CA")], hour=hour)
    assert sea.state.night is night
    assert sea.end_turn().battle.time(2).hour == (hour + 4) % 24
    assert sea.state.night is ((hour + 4) % 24 not in (6, 10, 14))


def test_1_1_no_fleet_enters_land_or_crosses_a_closed_hexside():
    sea = position([fleet("1010", "Tone CA D")], land=["1009"], closed=[("1010", "1011")])
    sea.until("japan", "fleet")
    assert sea.refusal("move F1 1009") == "not_sea"
    assert sea.refusal("move F1 1011") == "too_far"
    assert sea.can("move F1 1110")


def test_1_1_a_fleet_sails_round_a_closed_hexside_but_not_off_the_map():
    sea = position([fleet("1001", "Tone CA")], closed=[("1001", "1002")]).until("japan", "fleet")
    assert sea.can("move F1 1002")
    assert sea.refusal("move F1 1003") == "too_far"
    assert sea.refusal("move F1 1000") == "not_sea"


def test_1_1_a_fleet_may_enter_a_coastal_bases_hex():
    sea = position([fleet("1010", "Tone CA")], [base("Henderson", "1011")])
    assert sea.until("japan", "fleet").play("move F1 1011").where("japan", "F1") == "1011"


def test_1_2_both_see_where_every_marker_is_and_only_the_owner_what_it_holds():
    sea = position([fleet("1010", "Tone CA"), dummy("1012")])
    own, seen = (sea.view(side).to_dict()["markers"] for side in ("japan", "us"))
    assert sorted(m["hex"] for m in own) == sorted(m["hex"] for m in seen)
    assert [m["ships"] for m in own] == [["tone"], []]
    real, false = ({k: v for k, v in m.items() if k not in ("hex", "label")} for m in seen)
    assert real == false
    assert real["contacted"] is False


@pytest.mark.parametrize(("joining", "allowed"), [(6, True), (7, False)])
def test_1_3_a_fleet_holds_16_ships_not_17(joining, allowed):
    sea = position([fleet("1010", *destroyers(10)), fleet("1010", *destroyers(joining, "Nami"))])
    if not allowed:
        assert sea.refusal("merge F2 F1") == "fleet_full"
        sea.play(*(f"transfer nami{n} F1" for n in range(6)))
        assert sea.refusal("merge F2 F1") == "fleet_full"
    else:
        sea.play("merge F2 F1")
    assert len(sea.japan.markers["F1"].ships) == 16


def test_1_3_a_full_fleet_takes_no_transfer():
    sea = position([fleet("1010", *destroyers(16)), fleet("1010", "Tone CA", "Chikuma CA")])
    assert sea.refusal("transfer tone F1") == "fleet_full"


def test_1_3_any_number_of_friendly_markers_share_a_hex():
    sea = position([fleet("1010", f"Kaze{n} DD") for n in range(8)] + [dummy("1011")])
    assert sea.until("japan", "fleet").play("move D1 1010").where("japan", "D1") == "1010"


def test_1_4_16_information_markers_show_types_alone_and_blanks_for_the_rest():
    sea = position([dummy("1010")], [fleet("1012", "Grayson DD", "Wasp CV", "Portland CA")])
    sea.dice(contact=1, composition=1).until("japan", "search").play("search D1 @F1 air", "end")
    (seen,) = sea.view("japan").enemy.markers
    assert (seen.seen, seen.blanks) == (("CV", "CA", "DD"), 13)
    assert "wasp" not in str([e.to_dict() for e in sea.events(told="japan")]).lower()


def test_1_5_an_air_unit_is_one_type_in_up_to_3_steps_of_3_aircraft():
    sea = position([fleet("1010", ship("Shokaku CV", A6M=12, D3A=8))])
    steps = {name: unit.steps for name, unit in sea.japan.air.items()}
    assert steps == {"shokaku.a6m.1": 3, "shokaku.a6m.2": 1, "shokaku.d3a.1": 3}
    assert STANDARD.pieces.step_aircraft == 3


def set_up(seed=0):
    japan = [fleet("1010", "Tone CA", radius=2), dummy("1010", radius=2)]
    return position(japan, [fleet("1020", "Wasp CV", radius=2)], setup=True, seed=seed)


def test_1_6_japan_then_the_us_place_each_marker_inside_its_zone():
    sea = set_up().change("japan", "F1", hex="1010").change("japan", "D1", hex="1010")
    assert (sea.state.step, sea.state.to_move) == ("setup", "japan")
    assert sea.refusal("place F1 1013") == sea.refusal("place D1 1007") == "outside_zone"
    assert sea.refusal("place F1 1010") == "already_there"
    sea.play("place F1 1012", "place D1 1008")
    assert sea.refusal("place F1 1011") == "already_placed"
    assert (sea.where("japan", "F1"), sea.where("japan", "D1")) == ("1012", "1008")
    assert (sea.play("end").state.step, sea.state.to_move) == ("setup", "us")


def test_1_6_neither_sees_the_others_markers_until_both_are_done():
    sea = set_up()
    for _ in range(2):
        assert sea.view("us").enemy.markers == sea.view("japan").enemy.markers == ()
        assert sea.events(told="us") == sea.events(told="japan") == []
        sea.play("end")
    assert len(sea.view("us").enemy.markers) == 2
    assert len(sea.events(Deployed, told="us")) == 2


def test_1_6_neither_position_nor_label_tells_the_fleet_from_the_dummy():
    lower = Counter()
    for seed in range(200):
        sea = set_up(seed)
        real, false = sea.japan.markers.values()
        assert distance(real.hex, sea.battle.board.hexes["1010"]) <= 2
        lower.update(label=real.label < false.label, hex=real.hex < false.hex)
    assert 70 < lower["label"] < 130
    assert 70 < lower["hex"] < 130


def test_distances_hold_from_corner_to_corner_of_the_largest_map():
    columns, rows = ((0, 1, 2, 77, most - 2, most - 1) for most in (MOST_COLUMNS, MOST_ROWS))
    hexes = [hex_at(*place) for place in product(columns, rows)]
    for here, there in product(hexes, hexes):
        q, r = (a - b for a, b in zip(axial(here), axial(there), strict=True))
        assert distance(here, there) == (abs(q) + abs(r) + abs(q + r)) // 2
