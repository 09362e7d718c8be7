"""Chapter 10: surface battles."""

import pytest

from kubosen.model.events import Checked, Sunk, SurfaceBattle
from kubosen.model.terms import JAPAN, SIDES, US
from tests.support.combat import QUIET, fought, melee, volleys
from tests.support.positions import dummy, fleet, position, ship


def rounds(report):
    return sorted({v.round for v in report.volleys})


def marks(report, side=JAPAN, number=1):
    """Who fired guns at whom."""
    fire = volleys(report, side=side, round=number)
    return [(v.by, v.at) for v in fire if v.weapon != "torpedo"]


def break_offs(sea, side):
    return [e.need for e in sea.events(Checked, told=side) if e.purpose == "break_off"]


def test_10_1_all_fleets_in_the_hex_fight_one_battle():
    japan = [fleet("1010", "Hiei BB"), fleet("1010", "Tone CA"), fleet("1011", "Yura CL")]
    sea = position(japan, [fleet("1010", "Quincy CA")], dice=QUIET).until(JAPAN, "fleet")
    assert fought(sea).ships == {JAPAN: ("BB", "CA"), US: ("CA",)}
    assert len(sea.events(SurfaceBattle)) == 1


def test_10_2_three_rounds_with_torpedoes_once_a_game():
    sea = melee(["Tone CA"], ["Quincy CA"])
    first = fought(sea)
    assert rounds(first) == [1, 2, 3]
    assert [(v.side, v.round) for v in volleys(first, weapon="torpedo")] == [(JAPAN, 1)]
    second = fought(sea.until(JAPAN, "fleet", turn=2))
    assert second.turn == 2
    assert not volleys(second, weapon="torpedo")


def test_10_2_fire_is_simultaneous_and_the_report_comes_before_the_sinkings():
    sea = melee(["Yura CL"], ["Helena CL"]).dice(gunnery=1)
    sea.change(JAPAN, "yura", damage=3).change(US, "helena", damage=3)
    assert rounds(fought(sea)) == [1]
    assert [type(e) for e in sea.events((Sunk, SurfaceBattle))] == [SurfaceBattle, Sunk, Sunk]


def test_10_2_a_surprised_fleet_takes_a_round_without_reply():
    sea = melee(["Tone CA"], ["Quincy CA"], night=True).change(US, "F1", surprised=True)
    report = fought(sea)
    assert rounds(report) == [0, 1, 2, 3]
    assert [(v.side, v.weapon, v.need) for v in volleys(report, stage="surprise")] == [
        (JAPAN, "light_shell", (2,)),
        (JAPAN, "torpedo", (2, 5)),
    ]
    assert not sea.us.markers["F1"].surprised


def test_10_2_only_the_surprised_fleet_is_fired_on():
    us = [fleet("1010", "Washington BB"), fleet("1010", "Helena CL")]
    sea = position([fleet("1010", "Hiei BB")], us, dice=QUIET).until(JAPAN, "fleet")
    assert marks(fought(sea.change(US, "F2", surprised=True)), number=0) == [("BB", "CL")]


def test_10_2_surprise_on_both_sides_cancels_out():
    sea = melee(["Tone CA"], ["Quincy CA"])
    for side in SIDES:
        sea.change(side, "F1", surprised=True)
    assert rounds(fought(sea)) == [1, 2, 3]


@pytest.mark.parametrize(
    ("priority", "past"), [("carriers", "CV"), ("transports", "AP"), ("warships", "CA")]
)
def test_10_2_only_ships_beyond_the_screens_number_get_past_it(priority, past):
    sea = melee(
        ["Yura CL", "Hiei BB", "Tone CA"], ["Wasp CV", "Fuller AP", "Ellet DD", "Quincy CA"]
    )
    report = fought(sea.change(JAPAN, "F1", priority=priority))
    assert marks(report) == [("BB", "CA"), ("CA", "DD"), ("CL", past)]
    assert marks(report, US) == [("CA", "BB"), ("DD", "CA")]


def test_10_2_an_unarmed_fleet_is_shot_at_and_does_not_reply():
    report = fought(melee(["Tone CA"], ["Fuller AP"]))
    assert {(v.side, v.at) for v in report.volleys} == {(JAPAN, "AP")}


@pytest.mark.parametrize(
    ("night", "radar", "mark", "need"),
    [
        (False, False, "CA", 3),
        (False, True, "CA", 3),
        (True, False, "CA", 2),
        (True, True, "CA", 3),
        (False, False, "DD", 2),
    ],
)
def test_10_3_gunnery_by_light_radar_and_target(night, radar, mark, need):
    sea = melee([f"Mark {mark}"], [ship("Washington BB", radar=radar)], night=night)
    volley = volleys(fought(sea), side=US)[0]
    assert (volley.weapon, volley.need) == ("shell", (need,))


@pytest.mark.parametrize(
    ("night", "japan", "us"), [(False, (1, 1), (1, 1)), (True, (1, 5), (1, 4))]
)
def test_10_3_night_favours_japanese_torpedoes(night, japan, us):
    report = fought(melee(["Yukikaze DD"], ["Laffey DD"], night=night))
    fired = {v.side: (v.need, len(v.rolls[0])) for v in volleys(report, weapon="torpedo")}
    assert fired == {JAPAN: (japan, 2), US: (us, 1)}


@pytest.mark.parametrize(
    ("night", "fired_on"),
    [(False, ["BB", "CA", "CL", "DD", "AP"]), (True, ["CA", "CL", "DD", "CA", "AP"])],
)
def test_10_3_at_night_fire_falls_on_three_warships_and_the_rest_still_screen(night, fired_on):
    us = ["Washington BB", "Quincy CA", "Helena CL", "Laffey DD", "Fuller AP"]
    sea = melee([f"Cruiser{n} CA" for n in range(5)], us, night=night).dice(sighting=2)
    report = fought(sea.change(JAPAN, "F1", priority="transports"))
    assert [at for _, at in marks(report)] == fired_on


@pytest.mark.parametrize(
    ("night", "speed", "need"), [(False, "B", 2), (True, "B", 4), (False, "A", 3)]
)
def test_10_4_breaking_off_is_helped_by_night_and_speed(night, speed, need):
    sea = melee(
        [f"Tone CA {speed}"], ["Quincy CA"], night=night, rules={"surface.refuse.faster": 0}
    )
    report = fought(sea.change(JAPAN, "F1", stance="avoid").dice(break_off=[need + 1, need]))
    assert rounds(report) == [1, 2]
    assert (break_offs(sea, JAPAN), break_offs(sea, US)) == ([need, need], [])


def test_10_4_each_side_falls_back_toward_its_own_edge():
    sea = melee(["Tone CA"], ["Quincy CA"], stance="avoid").dice(break_off=1)
    assert rounds(fought(sea)) == [1]
    assert (sea.where(JAPAN, "F1"), sea.where(US, "F1")) == ("1009", "1011")


def test_10_4_a_side_that_presses_stays_until_a_quarter_of_its_hull_is_lost():
    sea = melee(["Tone CA", "Yura CL", "Yukikaze DD"], ["Quincy CA"])
    assert rounds(fought(sea.dice(us_gunnery=[1, 6], break_off=1))) == [1, 2, 3]
    assert (len(break_offs(sea, JAPAN)), sea.where(JAPAN, "F1")) == (1, "1009")


def test_10_4_one_fleet_that_presses_keeps_its_side_in_the_fight():
    japan = [fleet("1010", "Hiei BB", stance="press"), fleet("1010", "Tone CA")]
    sea = position(japan, [fleet("1010", "Quincy CA", stance="press")], dice=QUIET)
    fought(sea.until(JAPAN, "fleet"))
    assert break_offs(sea, JAPAN) == []


def test_10_4_fleets_avoid_enemy_markers_and_a_stopped_one_is_left_behind():
    japan = [fleet("1010", "Hiei BB"), fleet("1010", "Tone CA")]
    us = [fleet("1010", "Quincy CA", stance="press"), dummy("1009")]
    sea = position(japan, us, dice=QUIET).until(JAPAN, "fleet").dice(break_off=1)
    report = fought(sea.change(JAPAN, "hiei", speed="E"))
    assert sea.where(JAPAN, "F1") == "1010"
    assert sea.where(JAPAN, "F2") in ("0910", "1110")
    assert marks(report, number=3) == [("BB", "CA")]


def test_10_5_all_that_fought_are_contacted_and_face_up():
    japan, us = [fleet("1010", "Tone CA", "Yukikaze DD")], [fleet("1010", "Quincy CA")]
    sea = position(japan, us, dice=QUIET).until(JAPAN, "fleet").end_phase()
    seen = [(s.contact, s.seen, s.blanks) for side in SIDES for s in sea.view(side).enemy.markers]
    assert seen == [(1, ("CA",), 15), (1, ("CA", "DD"), 14)]
