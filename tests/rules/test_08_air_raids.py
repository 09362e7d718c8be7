"""Chapter 8: air raids."""

import pytest

from kubosen.model.events import Approach, Interception, Raid, StrikeFailed
from kubosen.model.terms import JAPAN, US
from tests.support.combat import carrier, facing, raid, volleys
from tests.support.positions import base, dummy, fleet, ship

WASP = fleet("1012", "Wasp CV")


def guarded(fighters=9):
    return fleet("1012", ship("Wasp CV", F4F=fighters))


def steps(force):
    return {name.partition(".")[2]: unit.steps for name, unit in force.air.items()}


def test_strikes_on_one_target_are_one_raid_and_raids_go_in_the_order_declared():
    japan = [carrier(D3A=18), fleet("1011", ship("Junyo CV", B5N=9))]
    sea = facing(japan, [WASP, fleet("1013", "Hornet CV")]).until(JAPAN, "carrier")
    sea.play("strike raider.d3a.1 @F2", "strike raider.d3a.2 @F1", "strike junyo.b5n.1 @F2")
    assert [(r.target, r.attackers) for r in sea.end_phase().events(Raid)] == [
        (sea.label(US, "F2"), ("B5N", "D3A")),
        (sea.label(US, "F1"), ("D3A",)),
    ]


@pytest.mark.parametrize(
    ("at", "contacted", "need"),
    [("1013", True, 5), ("1014", True, 4), ("1013", False, 4), ("1015", False, 3)],
)
def test_8_1_each_unit_rolls_to_find_the_target(at, contacted, need):
    sea = facing([carrier(D3A=9, B5N=9)], [fleet(at, "Wasp CV")]).dice(approach=[need, need + 1])
    report = raid(sea.contacted(US, "F1") if contacted else sea)
    assert [roll.need for roll in sea.events(Approach)[0].rolls] == [need, need]
    assert report.attackers == ("D3A",)
    assert {unit.status for unit in sea.japan.air.values()} == {"landing"}


def test_8_1_a_strike_that_finds_nothing_makes_no_contact():
    sea = facing([carrier(D3A=9)], [WASP]).dice(approach=6)
    assert raid(sea) is None
    assert sea.events(StrikeFailed)[0].cause == "not_found"
    assert not sea.us.markers["F1"].contact


def test_8_1_a_base_is_always_found_and_every_bomber_uses_bombs():
    sea = facing([carrier(B5N=9)], [base("Henderson", "1015", flak=6)])
    report = raid(sea.dice(approach=6, attack=[2, 3, 2]), target="henderson")
    assert [(v.weapon, v.need, v.hits) for v in volleys(report, stage="attack")] == [
        ("bomb", (2,), 2)
    ]
    assert len(volleys(report, stage="flak")[0].rolls[0]) == 2
    assert sea.us.bases["henderson"].damage == 2


def test_8_1_a_dummy_that_is_found_is_removed_and_may_come_back():
    sea = facing([carrier(D3A=9)], [WASP, dummy("1013")])
    assert raid(sea, target="@D1").volleys == ()
    assert "D1" not in sea.us.markers
    assert sea.us.lost_dummies == ("D1",)


def test_8_1_cap_intercepts_more_often_over_its_own_fleet_and_only_in_its_hex():
    us = [
        fleet(at, ship(f"{n} CV", F4F=9)) for n, at in (("A", "1012"), ("B", "1012"), ("C", "1013"))
    ]
    sea = facing([carrier(D3A=18)], us, cap=["a.f4f.1", "b.f4f.1", "c.f4f.1"])
    raid(sea.dice(interception=3), target="@F2")
    rolls = sea.events(Interception)[0].rolls
    assert [(roll.piece, roll.need) for roll in rolls] == [("b.f4f.1", 4), ("a.f4f.1", 2)]
    assert [unit.status for unit in sea.us.air.values()] == ["cap", "landing", "cap"]


@pytest.mark.parametrize(("radar", "needs"), [("B", [5, 3]), ("A", [4, 2])])
def test_8_1_the_rules_may_give_the_targets_radar_a_bonus_to_intercept(radar, needs):
    us = [fleet("1012", ship(f"{n} CV", F4F=9, radar=n == radar)) for n in "AB"]
    rules = {"raid.radar_warning": 1}
    sea = facing([carrier(D3A=18)], us, cap=["a.f4f.1", "b.f4f.1"], rules=rules)
    raid(sea, target="@F2")
    assert [roll.need for roll in sea.events(Interception)[0].rolls] == needs


def test_8_1_at_most_twice_the_raids_units_engage():
    sea = facing([carrier(D3A=9)], [guarded(27)], cap=[f"wasp.f4f.{n}" for n in (1, 2, 3)])
    raid(sea)
    assert [unit.status for unit in sea.us.air.values()] == ["landing", "landing", "cap"]


def test_8_2_an_escort_holds_off_one_interceptor_and_their_fire_is_simultaneous():
    sea = facing([carrier(A6M=9, D3A=9)], [guarded()], cap=["wasp.f4f.1"])
    report = raid(sea.dice(japan_dogfight=2, us_dogfight=[2, 3, 2]))
    assert (report.attackers_lost, report.defenders_lost) == (2, 3)
    assert steps(sea.japan) == {"a6m.1": 1, "d3a.1": 3}
    assert (sea.us.air, sea.us.shot_down) == ({}, 3)
    assert not volleys(report, stage="intercept")


def test_8_2_interceptors_left_over_fire_at_the_bombers_and_take_one_die_back():
    sea = facing([carrier(D3A=9)], [guarded()], cap=["wasp.f4f.1"])
    report = raid(sea.dice(intercept=[4, 5, 4], return_fire=1))
    assert (steps(sea.japan), steps(sea.us)) == ({"d3a.1": 1}, {"f4f.1": 2})
    assert volleys(report, stage="attack")[0].rolls == ((6,),)


def test_8_2_torpedo_bombers_draw_the_cap_first_and_are_easier_prey():
    japan = [fleet("1012", ship("Kaga CV", A6M=27))]
    cap = [f"kaga.a6m.{n}" for n in (1, 2, 3)]
    report = raid(facing([carrier(SBD=9, TBF=9)], japan, US, cap), side=US)
    assert [(v.at, v.need) for v in volleys(report, stage="intercept")] == [
        ("TBF", (4,)),
        ("SBD", (2,)),
        ("TBF", (4,)),
    ]


def test_8_2_a_sweep_of_fighters_attacks_no_ship():
    sea = facing([carrier(A6M=9)], [guarded(18)], cap=["wasp.f4f.1", "wasp.f4f.2"])
    assert {v.stage for v in raid(sea).volleys} == {"dogfight"}


@pytest.mark.parametrize(
    ("ships", "dice"),
    [
        (["Laffey DD", "Benham DD"], {}),
        (["Wasp CV", "Quincy CA", "Laffey DD"], {"D3A": 1, "B5N": 1}),
        (["Wasp CV", "Washington BB", "Indiana BB", "Juneau CLAA"], {"D3A": 3, "B5N": 2}),
    ],
)
def test_8_3_a_die_for_three_points_of_flak_and_at_most_one_a_step(ships, dice):
    report = raid(facing([carrier(D3A=9, B5N=6)], [fleet("1012", *ships)]))
    assert {v.at: len(v.rolls[0]) for v in volleys(report, stage="flak")} == dice


def test_8_3_flak_is_worst_for_torpedo_bombers_and_least_for_level_ones():
    sea = facing([carrier(D3A=3, B5N=3, G3M=3)], [fleet("1012", "Wasp CV", "Washington BB")])
    flak = volleys(raid(sea), stage="flak")
    assert {v.at: v.need for v in flak} == {"D3A": (3,), "B5N": (4,), "G3M": (1,)}


@pytest.mark.parametrize(("flak", "lost", "drop"), [([1, 6, 6], 1, 3), ([1], 3, 1)])
def test_8_3_two_thirds_of_flaks_victims_fall_before_they_drop(flak, lost, drop):
    sea = facing([carrier(D3A=9)], [fleet("1012", "Wasp CV", "Washington BB")])
    report = raid(sea.dice(flak=flak))
    assert report.attackers_lost == sea.japan.shot_down == lost
    assert len(volleys(report, stage="attack")[0].rolls[0]) == drop


MIXED = ["Laffey DD", "Fuller AP", "Quincy CA", "Island CVL", "Wasp CV", "Washington BB"]


@pytest.mark.parametrize(
    ("priority", "ships", "attacked"),
    [
        ("carriers", MIXED, ["CV", "CV", "CV"]),
        ("transports", MIXED, ["AP", "AP", "AP"]),
        ("warships", MIXED, ["CA", "CA", "CA"]),
        ("cripples", MIXED, ["CA", "CA", "CA"]),
        ("carriers", ["Laffey DD", "Quincy CA", "Helena CL"], ["CA", "CA", "CA"]),
        ("warships", ["Laffey DD", "Fuller AP"], ["DD", "DD", "DD"]),
        ("transports", ["Helena CL", ship("Little DD", loads=1)], ["DD", "DD", "DD"]),
    ],
)
def test_8_4_bombers_choose_among_the_ships_that_fit_their_priority(priority, ships, attacked):
    sea = facing([carrier(D3A=27)], [fleet("1012", *ships)])
    if priority == "cripples":
        sea.change(US, "quincy", damage=3)
    report = raid(sea, *([] if priority == "carriers" else [f"aim raider @F1 {priority}"]))
    assert [v.at for v in volleys(report, stage="attack")] == attacked


@pytest.mark.parametrize(
    ("side", "aircraft", "ashore", "type_", "speed", "need"),
    [
        (JAPAN, "D3A", False, "CA", "B", (4,)),
        (JAPAN, "B5N", False, "CA", "B", (2,)),
        (US, "SBD", False, "CA", "B", (3,)),
        (US, "TBF", False, "CA", "B", (2, 5)),
        (US, "SBD", False, "CA", "D", (4,)),
        (US, "SBD", False, "CA", "E", (5,)),
        (JAPAN, "D3A", False, "DD", "B", (2,)),
        (JAPAN, "B5N", False, "DD", "B", (1,)),
        (US, "SBD", True, "CA", "B", (2,)),
        (JAPAN, "G4M", True, "CA", "D", (2,)),
        (US, "SBD", True, "DD", "E", (5,)),
        (US, "B-17", True, "CA", "D", (1, 2)),
        (US, "B-17", True, "CA", "E", (2,)),
    ],
)
def test_8_4_attack_numbers(side, aircraft, ashore, type_, speed, need):
    home = base("Field", "1010", **{aircraft: 3}) if ashore else carrier(**{aircraft: 3})
    sea = facing([home], [fleet("1012", f"Mark {type_}")], side)
    sea.change(US if side is JAPAN else JAPAN, "mark", speed=speed)
    (attack,) = volleys(raid(sea, side=side, step="base" if ashore else "carrier"), stage="attack")
    assert attack.need == need
    assert attack.weapon == ("aerial_torpedo" if aircraft in ("B5N", "TBF", "G4M") else "bomb")


@pytest.mark.parametrize(("sky", "need"), [(1, 6), (2, 5), (4, 3), (6, 2)])
def test_8_4_the_sky_helps_or_hinders_all_dive_bombers_against_moving_ships(sky, need):
    us, dealt_round = [fleet("1012", "Wasp CV", "Island CVL")], {"raid.concentrate": False}
    sea = facing([carrier(D3A=27, B5N=3)], us, rules=dealt_round)
    report = raid(sea.change(US, "island", speed="E").dice(sky=[sky, 3]))
    assert report.sky == sky
    assert [v.need for v in volleys(report, stage="attack")] == [(need,), (6,), (need,), (4,)]
    report = raid(facing([carrier(D3A=3, B5N=3)], [WASP]).dice(sky=sky))
    assert volleys(report, by="B5N")[0].need == (2,)


def test_8_4_a_low_die_hits_a_stopped_ship_twice_unless_it_is_a_dud():
    sea = facing([carrier(TBF=9)], [fleet("1012", "Hiei BB")], US).change(JAPAN, "hiei", speed="E")
    report = raid(sea.dice(attack=[1, 3, 2, 6, 5, 5]), side=US)
    assert volleys(report, stage="attack")[0].hits == 0 + 1 + 2
    assert sea.japan.ships["hiei"].damage == 6


def test_8_5_the_raid_sees_the_whole_fleet():
    sea = facing([carrier(D3A=3)], [fleet("1012", "Laffey DD", "Wasp CV")])
    assert raid(sea).ships == ("CV", "DD")
    (seen,) = sea.view(JAPAN).enemy.markers
    assert (seen.seen, seen.blanks) == (("CV", "DD"), 14)
