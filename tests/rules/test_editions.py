"""Each rule in which the second edition differs from the first, played both ways."""

import pytest

from kubosen.model.events import AirLost, Blundered, Encounter, OnStation, SurfaceBattle
from kubosen.rules.strikes import launches_left
from tests.support.combat import QUIET, carrier, facing, raid, volleys
from tests.support.positions import base, fleet, objective, position, ship

REFUSE = {"surface.refuse": {"faster": 6, "level": 4, "slower": 0}}


@pytest.mark.parametrize(
    ("by", "seen", "surprised"), [("any", ["F1"], True), ("all", ["F1"], False), ("all", [], True)]
)
def test_6_6_a_known_enemy_in_the_hex_spares_a_fleet_surprise(by, seen, surprised):
    us = [fleet("1011", "Wasp CV"), fleet("1011", "Lang DD")]
    sea = position([fleet("1010", "Hiei BB")], us, rules={"movement.surprised_by": by})
    sea.until("japan", "fleet").contacted("us", *seen).play("move F1 1011")
    assert bool(sea.events(Blundered)) is surprised


@pytest.mark.parametrize("allowed", [True, False])
def test_4_7_a_carrier_with_the_enemy_in_her_hex_launches_no_strike(allowed):
    us = [fleet("1011", ship("Wasp CV", SBD=9))]
    sea = position([fleet("1010", "Hiei BB")], us, rules={"strikes.engaged_launch": allowed})
    sea.chits(japan="fleet", us="carrier").until("japan", "fleet").play("move F1 1011", "end")
    assert sea.can("strike wasp.sbd.1 @F1") is allowed
    assert allowed or sea.refusal("strike wasp.sbd.1 @F1") == "enemy_alongside"


@pytest.mark.parametrize(
    ("second", "most", "left"), [("1010", 6, 2), ("1011", 6, 4), ("1010", 0, 4)]
)
def test_4_7_carriers_in_one_hex_share_the_sky(second, most, left):
    japan = [fleet("1010", ship("Kaga CV", D3A=36)), fleet(second, ship("Soryu CV", D3A=36))]
    sea = position(japan, [fleet("1013", "Wasp CV")], rules={"strikes.hex_launch": most})
    sea.until("japan", "carrier").play(*[f"strike kaga.d3a.{n} @F1" for n in (1, 2, 3, 4)])
    assert launches_left(sea.table, sea.japan, "soryu") == left
    sea.play("strike soryu.d3a.1 @F1", "strike soryu.d3a.2 @F1")
    assert left > 2 or sea.refusal("strike soryu.d3a.3 @F1") == "crowded_sky"


@pytest.mark.parametrize(("need", "lost"), [(4, (1, "crashed")), (0, (3, "ditched"))])
def test_4_8_aircraft_over_a_closed_runway_risk_a_landing(need, lost):
    us = [fleet("1029", "Lang DD"), base("Henderson", "1020", F4F=9)]
    sea = position([fleet("1001", "Hiei BB")], us, rules={"bases.forced_landing": need})
    sea.until("us", "cap").play("cap henderson.f4f.1", "end").change("us", "henderson", damage=8)
    sea.dice(forced_landing=[4, 5, 1]).end_turn()
    assert [(e.steps, e.cause) for e in sea.events(AirLost)] == [lost]
    assert [(u.steps, u.status) for u in sea.us.air.values()] == [(2, "unserviced")] * bool(need)


@pytest.mark.parametrize(
    ("at", "to", "contacted", "need"),
    [("1015", "1016", True, 3), ("1014", "1016", True, 4), ("1014", "1016", False, 2)],
)
def test_7_8_a_strike_catches_a_near_and_contacted_marker_more_often(at, to, contacted, need):
    rules = {"strikes.encounter_air": 3, "strikes.encounter_near": 1, "strikes.encounter_blind": 2}
    sea = position([carrier(D3A=9)], [fleet(at, "Wasp CV")], rules=rules)
    sea.chits(japan="carrier", us="fleet").until("japan", "carrier")
    sea.contacted("us", *["F1"] * contacted).play("strike raider.d3a.1 @F1", "end", f"move F1 {to}")
    assert sea.events(Encounter)[0].need == need


@pytest.mark.parametrize(
    ("concentrate", "marks", "sunk"),
    [(True, ["CA", "CA", "CL"], ["portland"]), (False, ["BB", "CA", "CL"], [])],
)
def test_8_4_a_raid_stays_on_one_ship_until_she_should_sink(concentrate, marks, sunk):
    us = [fleet("1012", "Washington BB", "Portland CA", "Helena CL", "Lang DD")]
    sea = facing([carrier(D3A=27)], us, rules={"raid.concentrate": concentrate})
    report = raid(sea.dice(attack=1), "aim raider @F1 warships")
    assert [volley.at for volley in volleys(report, stage="attack")] == marks
    assert [name for name, each in sea.us.ships.items() if each.wreck] == sunk


def hunted(speed, die, stance="avoid", **options):
    us = [fleet("1011", f"Wasp CV {speed}", stance=stance)]
    sea = position([fleet("1010", "Hiei BB B")], us, dice=QUIET, rules=REFUSE, **options)
    sea.chits(japan="fleet").dice(refuse=die).until("japan", "fleet").contacted("us", "F1")
    return sea.play("move F1 1011").end_phase()


@pytest.mark.parametrize(
    ("speed", "die", "away"), [("A", 6, True), ("B", 4, True), ("B", 5, False), ("C", 1, False)]
)
def test_10_4_a_fleet_refuses_a_daylight_action_by_its_speed(speed, die, away):
    sea = hunted(speed, die)
    assert sea.where("us", "F1") == ("1012" if away else "1011")
    assert bool(sea.events(SurfaceBattle)) is not away


@pytest.mark.parametrize("how", [{"night": True}, {"stance": "press"}])
def test_10_4_no_action_is_refused_at_night_or_under_orders_to_press(how):
    assert hunted("A", 1, **how).events(SurfaceBattle)


def test_10_4_the_fleet_that_declared_the_battle_cannot_refuse_it():
    us = [fleet("1011", "Wasp CV C", stance="press")]
    sea = position([fleet("1010", "Yugumo DD A")], us, dice=QUIET, rules=REFUSE)
    assert (
        sea.chits(japan="fleet")
        .until("japan", "fleet")
        .play("move F1 1011")
        .end_phase()
        .events(SurfaceBattle)
    )


def on_station(at="1010", by="sea", landing=(), ships=(), **terms):
    station = objective("station", 2, "1012", radius=2, most=2, **terms)
    japan = [fleet(at, "Hiei BB", "Tone CA", "Yura CL", *ships), station, *landing]
    land = ["0911", "0912", "1011", "1111", "1112"] * (at == "1010")
    rules = {"victory.station_by": by}
    return position(japan, [fleet("1029", "Lang DD")], turns=3, land=land, rules=rules).end_game()


@pytest.mark.parametrize(("by", "points"), [("air", 4), ("sea", 0)])
def test_11_5_a_station_does_not_reach_across_land(by, points):
    assert on_station(by=by).state.result.japan.objectives == points


def test_11_5_a_station_may_score_in_every_return_for_both_to_see():
    sea = on_station("1013", every_turn=True)
    told = [(e.turn, e.count, e.points) for e in sea.events(OnStation, told="us")]
    assert told == [(1, 2, 4), (2, 2, 4), (3, 2, 4)]
    assert sea.state.result.japan.objectives == 12


@pytest.mark.parametrize(("beach", "points"), [("1013", 12), ("1020", 0)])
def test_11_5_a_station_may_wait_for_the_landing(beach, points):
    troops = {"landing": [objective("land", 0, beach)], "ships": [ship("Maru AP", loads=1)]}
    sea = on_station("1013", every_turn=True, after_landing=True, **troops)
    assert sea.state.result.japan.objectives == points


def test_10_4_a_convoy_cannot_outrun_gunships_and_need_not_run_from_a_wreck():
    assert hunted("D", 1).events(SurfaceBattle)
    sea = position([fleet("1010", "Hiei BB")], [fleet("1010", "Wasp CV")], dice=QUIET, rules=REFUSE)
    sea.change("japan", "hiei", speed="E").chits(japan="fleet").dice(refuse=1)
    assert sea.until("japan", "fleet").end_phase().where("us", "F1") == "1010"


def test_1_6_a_reported_fleet_begins_contacted_and_face_up():
    us = [fleet("1020", "Quincy CA", "Blue DD", reported=True), fleet("1022", "Wasp CV")]
    sea = position([fleet("1001", "Tone CA")], us)
    seen = sorted((s.contact, s.seen) for s in sea.view("japan").enemy.markers)
    assert seen == [(0, ()), (1, ("CA", "DD"))]
