"""Chapter 7: strikes, long-range strikes, encounters, and the order of combat."""

import pytest

from kubosen.model.events import (
    Approach,
    Bombardment,
    Encounter,
    Landed,
    LongRangeWarning,
    Raid,
    StrikeFailed,
    StrikeSeen,
    StrikeSent,
    Sunk,
    SurfaceBattle,
)
from tests.support.positions import base, dummy, fleet, objective, position, route, ship

VAL, BETTY, ROUTE = "shokaku.d3a.1", "rabaul.g4m.1", "rabaul:henderson"
SHOKAKU = fleet("1010", ship("Shokaku CV", D3A=27))
HARMLESS = {name: [6] for name in ("attack", "flak", "gunnery", "break_off", "bombard", "refuse")}
QUIET = HARMLESS | {"approach": [1]}


def strike_at(hexes, *more, japan=(), **options):
    """Japan's Carrier Operations come first, and the US Fleet Operations second."""
    us = [fleet(f"10{10 + hexes}", "Portland CA A"), *more]
    sea = position([SHOKAKU, *japan], us, dice=QUIET, **options)
    return sea.chits(japan="carrier", us="fleet").until("japan", "carrier")


@pytest.mark.parametrize(
    ("japan", "us", "battles"),
    [("fleet", "search", 1), ("search", "fleet", 1), ("fleet", "fleet", 1), ("base", "search", 0)],
)
def test_7_1_fleets_in_one_hex_fight_if_either_side_drew_fleet_operations(japan, us, battles):
    sea = position([fleet("1010", "Tone CA")], [fleet("1010", "Portland CA")], dice=QUIET)
    sea.chits(japan, us).end_phase().end_phase()
    assert len(sea.events(SurfaceBattle)) == battles


def test_7_2_a_carriers_strike_attacks_at_5_hexes_not_6():
    assert strike_at(5).play(f"strike {VAL} @F1").end_phase().events(Raid)
    assert strike_at(6).refusal(f"strike {VAL} @F1") == "out_of_range"


def test_7_2_a_bases_strike_attacks_at_5_hexes_not_6():
    us = [fleet("1015", "Portland CA"), dummy("1016")]
    sea = position([base("Rabaul", "1010", G4M=9)], us, dice=QUIET).until("japan", "base")
    assert sea.refusal(f"strike {BETTY} @D1") == "out_of_range"
    assert sea.play(f"strike {BETTY} @F1").end_phase().events(Raid)


def test_7_3_a_strike_may_name_an_uncontacted_marker_which_may_be_a_dummy():
    sea = strike_at(3, dummy("1012")).play(f"strike {VAL} @D1").end_phase()
    assert list(sea.us.markers) == ["F1"]
    assert sea.us.lost_dummies == ("D1",)


def test_7_3_by_option_only_contacted_markers_can_be_struck():
    sea = strike_at(3, rules={"options.blind_strikes": False})
    assert sea.refusal(f"strike {VAL} @F1") == "uncontacted"
    assert sea.contacted("us", "F1").play(f"strike {VAL} @F1").end_phase().events(Raid)


def test_7_3_an_enemy_airfield_may_be_the_target():
    sea = strike_at(9, base("Henderson", "1015"), base("Ndeni", "1011", kind="seaplane"))
    assert sea.refusal(f"strike {VAL} ndeni") == sea.refusal(f"strike {VAL} ZZ") == "no_target"
    (raid,) = sea.play(f"strike {VAL} henderson").end_phase().events(Raid)
    assert raid.target == "henderson"


def test_7_3_a_strikes_priority_is_set_once_after_it_is_named():
    sea = strike_at(3)
    assert sea.refusal("aim shokaku @F1 cripples") == "nothing_to_aim"
    sea.play(f"strike {VAL} @F1")
    assert sea.refusal("aim shokaku @F1 carriers") == "no_change"
    assert sea.play("aim shokaku @F1 cripples").refusal("aim shokaku @F1 warships")
    (sent,) = sea.play("strike shokaku.d3a.2 @F1", "end").events(StrikeSent)
    assert (len(sent.units), sent.priority) == (2, "cripples")


def test_7_4_at_the_steps_end_the_enemy_sees_origin_and_target_but_not_what_is_in_it():
    zuiho = [fleet("1010", ship("Zuiho CVL", A6M=9))]
    small, large = (strike_at(3, japan=zuiho).play(f"strike {VAL} @F1") for _ in range(2))
    large.play("strike zuiho.a6m.1 @F1", "strike shokaku.d3a.2 @F1", "aim zuiho @F1 warships")
    assert not large.view("us").enemy.strikes
    (seen,) = large.play("end").events(StrikeSeen, told="us")
    assert (seen.origin, seen.target) == (large.japan.markers["F1"].hex, large.label("us", "F1"))
    assert large.events(told="us") == small.play("end").events(told="us")
    assert large.view("us").to_dict() == small.view("us").to_dict()


def test_7_4_launching_does_not_make_the_carrier_contacted():
    sea = strike_at(3).play(f"strike {VAL} @F1").end_phase()
    assert not sea.japan.markers["F1"].contact


def rabaul(*us, **options):
    japan = [base("Rabaul", "1002", G4M=18, D3A=9), route("Rabaul", "1020")]
    us = [base("Henderson", "1020", F4F=9), *us]
    return position(japan, us, dice=QUIET, **options).until("japan", "base")


def test_7_5_rabauls_strike_reaches_henderson_at_japans_base_operations_of_the_next_turn():
    sea = rabaul().play(f"send {BETTY} {ROUTE} base").end_turn()
    sea.chits(japan="search carrier base", us="base fleet").until("japan", "base")
    assert (sea.state.turn, sea.state.phase) == (2, 3)
    assert not sea.play("end").events(Raid)
    (raid,) = sea.play("end").events(Raid)
    assert (raid.turn, raid.phase, raid.target) == (2, 3, "henderson")


def test_7_6_it_stays_up_through_one_return_and_lands_in_the_next():
    sea = rabaul().play(f"send {BETTY} {ROUTE} base")
    statuses = [sea.end_turn().japan.air[BETTY].status for _ in range(3)]
    assert statuses == ["strike", "unserviced", "ready"]


def test_7_6_only_listed_aircraft_fly_only_listed_routes():
    sea = rabaul()
    assert sea.refusal(f"send rabaul.d3a.1 {ROUTE} base") == "short_range"
    assert sea.refusal(f"send {BETTY} rabaul:moresby base") == "no_route"
    assert sea.refusal(f"send {BETTY} {ROUTE} town") == "bad_word"
    assert sea.refusal(f"strike {BETTY} henderson") == "out_of_range"


def test_7_6_the_enemy_is_warned_as_it_leaves_but_not_told_its_size_or_aim():
    small = rabaul().play(f"send {BETTY} {ROUTE} base", "end")
    large = rabaul().play(
        f"send {BETTY} {ROUTE} base", f"send rabaul.g4m.2 {ROUTE} shipping", "end"
    )
    assert len(large.events(LongRangeWarning, told="us")) == 1
    assert large.events(told="us") == small.events(told="us")
    assert large.view("us").to_dict() == small.view("us").to_dict()


def test_7_6_it_may_leave_at_night_and_arriving_at_night_meets_no_cap_and_hits_on_1_only():
    sea = rabaul(night=True).play(f"send {BETTY} {ROUTE} base").end_turn().end_turn()
    (raid,) = sea.events(Raid)
    assert raid.defenders == ()
    assert [volley.need[0] for volley in raid.volleys if volley.stage == "attack"] == [1]


@pytest.mark.parametrize(
    ("there", "contacted", "on_ships"),
    [("1020", True, True), ("1020", False, False), ("1019", True, False)],
)
def test_7_6_against_shipping_it_attacks_a_contacted_fleet_in_the_last_hex_or_else_the_base(
    there, contacted, on_ships
):
    sea = rabaul(fleet(there, "Portland CA")).play(f"send {BETTY} {ROUTE} shipping").end_turn()
    sea.until("japan", "base").change("us", "F1", contact=2 * contacted).dice(approach=6)
    (raid,) = sea.end_phase().events(Raid)
    assert raid.target == (sea.label("us", "F1") if on_ships else "henderson")
    assert not sea.events(Approach)


def test_7_6_a_fleet_leaves_the_last_hex_with_no_encounter_roll():
    sea = rabaul(fleet("1020", "Portland CA")).play(f"send {BETTY} {ROUTE} shipping").end_turn()
    sea.chits(japan="base", us="fleet").until("us", "fleet").play("move F1 1022", "end")
    assert not sea.events(Encounter)
    assert [raid.target for raid in sea.events(Raid)] == ["henderson"]


def escape(hexes, order, die=6, **options):
    sea = strike_at(hexes, **options).play(f"strike {VAL} @F1", "end")
    return sea.dice(encounter=die).play(order)


def test_7_7_only_a_move_that_leaves_the_attacks_reach_calls_for_a_roll():
    inside = escape(4, "move F1 1015")
    assert not inside.events(Encounter)
    assert inside.end_phase().events(Raid)
    assert escape(4, "move F1 1016").events(Encounter)


def test_7_7_only_the_second_sides_move_calls_for_a_roll():
    sea = position([fleet("1010", "Tone CA")], [fleet("1010", "Portland CA")], dice=QUIET)
    sea.chits(japan="search fleet", us="fleet search").until("japan", "fleet")
    assert len(sea.events(SurfaceBattle)) == 1
    assert sea.play("move F1 1008").where("japan", "F1") == "1008"
    assert not sea.events(Encounter)


def test_7_7_only_a_declared_attack_calls_for_a_roll():
    sea = strike_at(5, dummy("1015")).play(f"strike {VAL} @D1", "end", "move F1 1017")
    assert not sea.events(Encounter)
    assert strike_at(0).play("end", "move F1 1012").events(Encounter) == []


def test_7_7_on_a_success_the_move_is_cancelled_and_the_combat_happens():
    sea = escape(5, "move F1 1016", die=3, rules={"strikes.encounter_blind": 0}).end_phase()
    assert sea.where("us", "F1") == "1015"
    assert sea.events(Raid)


def test_7_7_on_a_failure_the_move_stands_and_the_attack_is_cancelled():
    sea = escape(5, "move F1 1016", die=4, rules={"strikes.encounter_air": 3}).end_phase()
    assert sea.where("us", "F1") == "1016"
    assert not sea.events(Raid)
    assert [event.cause for event in sea.events(StrikeFailed)] == ["out_of_reach"]
    assert sea.japan.air[VAL].status == "landing"


def test_7_7_a_dummy_rolls_like_a_fleet():
    sea = strike_at(9, dummy("1015")).play(f"strike {VAL} @D1", "end", "move D1 1016")
    assert sea.events(Encounter, told="japan")


def test_7_8_a_cancelled_move_uses_up_the_move_but_not_the_dash():
    sea = escape(5, "dash F1 1018", die=1)
    assert sea.refusal("move F1 1014") == "already_moved"
    assert sea.until("us", "fleet", turn=2).can("dash F1 1018")


@pytest.mark.parametrize(("zuiho", "raids"), [("1009", 0), ("1011", 1)])
def test_7_8_one_roll_for_all_attacks_and_those_that_still_reach_go_in(zuiho, raids):
    sea = strike_at(4, japan=[fleet(zuiho, ship("Zuiho CVL", B5N=9))]).dice(encounter=6)
    sea.play(f"strike {VAL} @F1", "strike zuiho.b5n.1 @F1", "end", "move F1 1016", "end")
    assert len(sea.events(Encounter)) == 1
    assert [raid.attackers for raid in sea.events(Raid)] == [("B5N",)] * raids


@pytest.mark.parametrize(
    ("night", "die", "caught"),
    [(False, 4, True), (False, 5, False), (True, 2, True), (True, 3, False)],
)
def test_7_8_a_surface_declaration_has_a_number_for_day_and_one_for_night(night, die, caught):
    rules = {"strikes.encounter_surface.day": 4, "strikes.encounter_surface.night": 2}
    sides = [fleet("1010", "Tone CA")], [fleet("1011", "Portland CA")]
    sea = position(*sides, dice=QUIET, rules=rules, night=night).until("japan", "fleet")
    sea.dice(encounter=die).play("move F1 1011", "end", "move F1 1012", "end")
    assert sea.where("us", "F1") == ("1011" if caught else "1012")
    assert bool(sea.events(SurfaceBattle)) is caught


def test_7_9_raids_come_first_then_surface_battles_then_bombardment_and_landing():
    japan = [
        fleet("1020", "Hiei BB", ship("Maru AP", loads=1), bombard=True),
        fleet("1023", "Tone CA"),
        objective("land", 1, "1020"),
    ]
    us = [fleet("1023", "Portland CA"), base("Henderson", "1020", SBD=9)]
    sea = position(japan, us, dice=QUIET).chits(japan="fleet", us="base").until("us", "base")
    kinds = [Raid, SurfaceBattle, Bombardment, Landed]
    events = sea.play("strike henderson.sbd.1 @F1", "end").events()
    assert [type(event) for event in events if type(event) in kinds] == kinds


def test_7_9_all_strikes_of_a_phase_are_airborne_so_two_carriers_can_sink_each_other():
    us = [fleet("1012", ship("Wasp CV", SBD=9))]
    sea = position([SHOKAKU], us, dice=QUIET | {"attack": [1]}, rules={"ships.CV.hull": 1})
    sea.until("japan", "carrier").play(f"strike {VAL} @F1", "end", "strike wasp.sbd.1 @F1", "end")
    assert [event.ship for event in sea.events(Sunk)] == ["wasp", "shokaku"]
