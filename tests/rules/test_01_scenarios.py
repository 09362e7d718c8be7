"""1.7 to 1.9 and 11.7: reinforcements, a piece's own figures, bases off the map, and taking one."""

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from kubosen.afteraction.engagements import engagements_of
from kubosen.afteraction.phases import phases_of
from kubosen.files.rulesets import read_ruleset
from kubosen.model.events import AirLost, Arrived, FlewIn, Raid, Runway, Taken
from kubosen.model.hexes import distance
from kubosen.model.scenario import AirGroup
from kubosen.model.terms import JAPAN, US
from kubosen.rules.combat import combat_of
from kubosen.rules.combat.bombing import attack_number
from kubosen.rules.victory import score
from tests.support.positions import base, dummy, fleet, objective, position, route, ship

FAR = fleet("1028", "Laffey DD")
TONE = fleet("1001", "Tone CA")
QUICK = read_ruleset("quick")
TABLES = {
    "combat": "tables",
    "stages": to_builtins(QUICK.stages),
    "tables": to_builtins(QUICK.tables),
}


def test_1_7_a_fleet_comes_on_in_its_turn_and_the_enemy_sees_only_a_marker():
    sea = position([TONE, fleet("0505", ship("Kaga CV", D3A=9), arrives=3)], [FAR]).end_turn()
    assert (list(sea.japan.markers), list(sea.japan.ships), sea.japan.air) == (["F1"], ["tone"], {})
    assert sea.refusal("scuttle kaga") == "no_ship"
    sea.end_turn()
    assert (sea.where("japan", "F2"), sea.japan.air["kaga.d3a.1"].status) == ("0505", "ready")
    [told] = sea.events(Arrived, told="us")
    assert [(m.label, told.turn) for m in told.markers] == [(sea.label("japan", "F2"), 3)]
    assert not any(marker.contact for marker in sea.view("us").enemy.markers)
    columns = [piece.column for piece in (*sea.japan.fleets(), *sea.japan.spares)]
    assert sorted(columns) == [1, 2, 3, 4]


def test_1_7_it_keeps_clear_of_an_enemy_in_its_zone_and_may_be_reported():
    late = fleet("0505", "Kaga CV", arrives=2, reported=True)
    sea = position([TONE, late], [FAR, dummy("0505")]).end_turn()
    kaga = sea.japan.markers["F2"]
    assert (distance(kaga.hex, sea.us.markers["D1"].hex), kaga.face_up) == (1, ("kaga",))


@pytest.mark.parametrize(("damage", "status"), [(0, "ready"), (8, "landing")])
def test_1_7_aircraft_fly_in_to_a_base(damage, status):
    field = replace(base("Midway", "1020"), air=(AirGroup("SBD", 9, arrives=2),), damage=damage)
    sea = position([TONE], [FAR, field])
    assert not sea.us.air
    assert sea.end_turn().us.air["midway.sbd.1"].status == status
    assert len(sea.events(FlewIn, told="us")) == 1


def test_1_8_damage_at_the_start_slows_a_ship_and_scores_nothing():
    sea = position([TONE], [fleet("1028", replace(ship("Yorktown CV A"), damage=3))])
    assert (sea.us.ships["yorktown"].speed, score(sea.battle, sea.state, JAPAN).total) == ("B", 0)
    sea.change("us", "yorktown", damage=6)
    assert score(sea.battle, sea.state, JAPAN).damaged == 36 * 3 // 9 // 2


def test_1_8_the_report_counts_only_the_damage_done_in_the_battle():
    us = [fleet("1012", replace(ship("Yorktown CV"), damage=3))]
    sea = position([fleet("1010", ship("Kaga CV", B5N=3))], us, turns=1).chits("carrier")
    sea.dice(approach=1, flak=6, attack=1).until("japan", "carrier").play("strike kaga.b5n.1 @F1")
    [raid] = engagements_of(sea.battle, phases_of(sea.end_game().umpire))
    assert raid.harm == 36 * 2 / 9


def test_1_8_a_runway_that_starts_closed_is_known_and_scores():
    field = replace(base("Midway", "1020", closes_at=3), damage=4)
    sea = position([TONE, objective("close", 5, "1020")], [FAR, field]).end_game()
    assert [(e.turn, e.closed) for e in sea.events(Runway, told="japan")] == [(1, True), (2, False)]
    assert sea.state.result.japan.objectives == 10


def test_1_8_a_ships_own_figures_replace_her_types_and_no_sisters():
    yamato = replace(ship("Yamato BB"), hull=20, flak=0, guns=6)
    cards = position([fleet("1001", yamato, "Nagato BB")], [FAR]).battle.ships
    figures = [(c.kind.hull, c.kind.flak.japan, c.kind.guns) for c in cards.values()]
    assert figures[:2] == [(20, 0, 6), (14, 3, 4)]


def raided(cap, escort=0, bombers=0):
    """Three units of CAP meet one of escorts and one of torpedo bombers."""
    air = (AirGroup("A6M", 9, escort), AirGroup("B5N", 9, bombers))
    wasp = replace(ship("Wasp CV"), air=(AirGroup(cap, 18),))
    sea = position([fleet("1010", replace(ship("Kaga CV"), air=air))], [fleet("1012", wasp)])
    sea.chits("carrier").until("us", "cap").play(*(f"cap {unit}" for unit in sea.us.air))
    sea.dice(approach=1, interception=1, dogfight=6, intercept=6, return_fire=6, flak=6, attack=6)
    sea.until("japan", "carrier").play("strike kaga.a6m.1 @F1", "strike kaga.b5n.1 @F1")
    [raid] = sea.end_phase().events(Raid)
    return {(v.stage, v.side): v.need[0] for v in raid.volleys if v.stage != "flak"}


def test_1_8_a_buffalo_is_no_wildcat():
    wildcat, buffalo, elite = raided("F4F"), raided("F2A"), raided("F4F", escort=1, bombers=1)
    dogfights = [(n["dogfight", JAPAN], n["dogfight", US]) for n in (wildcat, buffalo, elite)]
    assert dogfights == [(2, 2), (3, 1), (3, 1)]
    assert [n["intercept", US] for n in (wildcat, buffalo, elite)] == [4, 3, 4]
    assert [n["attack", JAPAN] for n in (wildcat, buffalo, elite)] == [2, 2, 3]


def test_1_8_a_groups_quality_adds_to_its_types_and_never_takes_a_number_below_1():
    air = tuple(AirGroup("SB2U", 9, quality) for quality in (1, 0, -3))
    battle = position([TONE], [fleet("1028", replace(ship("Wasp CV"), air=air))]).battle
    needs = [
        attack_number(battle.rules, u, battle.ships["tone"], "B") for u in battle.units.values()
    ]
    assert needs == [(3,), (2,), (1,)]


def test_1_8_quality_counts_under_the_tables_too():
    def strength(quality):
        kaga = replace(ship("Kaga CV"), air=(AirGroup("B5N", 9, quality),))
        sea = position([fleet("1010", kaga)], [fleet("1012", "Neosho AO")], rules=TABLES)
        sea.chits("carrier").dice(approach=1, defence=6).until("japan", "carrier")
        [raid] = sea.play("strike kaga.b5n.1 @F1").end_phase().events(Raid)
        cards = sea.battle.units["kaga.b5n.1"], sea.battle.ships["neosho"]
        return raid.volleys[-1].lookups[0].strength, combat_of(sea.battle).sting(*cards)

    (poor, low), (usual, mean), (good, high) = map(strength, (-1, 0, 1))
    assert (poor, usual, good) == (3, 6, 9)
    assert low < mean < high


def test_1_9_a_base_off_the_map_only_flies_its_routes_and_is_out_of_reach():
    wake = replace(base("Wake", "0110", A6M=9, G4M=9), off_map=True)
    us = [fleet("0212", ship("Wasp CV", SBD=9))]
    sea = position([TONE, wake, route("Wake", "0212")], us).chits("search base", "carrier")
    assert sea.until("japan", "cap").refusal("cap wake.a6m.1") == "off_map"
    assert sea.until("japan", "search").refusal("search wake @F1 air") == "off_map"
    assert sea.until("us", "carrier").refusal("strike wasp.sbd.1 wake") == "no_target"
    assert sea.until("japan", "base").refusal("strike wake.g4m.1 @F1") == "off_map"
    sea.play("send wake.g4m.1 wake:0212 shipping").until("japan", "base", 2).contacted("us", "F1")
    assert [raid.attackers for raid in sea.end_phase().events(Raid)] == [("G4M",)]


def invasion():
    japan = [fleet("1020", ship("Kiyozumi AP", loads=3)), fleet("1018", ship("Kaga CV", D3A=9))]
    aims = [objective("take", 30, "1020", loads=2), objective("land", 1, "0101")]
    us = [FAR, base("Midway", "1020", F4F=9, SBD=9), objective("stop", 4)]
    return position([*japan, *aims], us).chits("fleet carrier", "base search")


def test_11_7_a_base_falls_to_enough_loads_with_the_aircraft_on_it():
    sea = invasion().end_turn()
    assert (sea.us.bases["midway"].invaders, sea.events(Taken)) == (1, [])
    sea.until("us", "cap").play("cap midway.f4f.1").end_turn()
    assert [(e.turn, e.base) for e in sea.events(Taken, told="japan")] == [(2, "midway")]
    assert [(e.unit, e.cause) for e in sea.events(AirLost, told="us")] == [
        ("midway.sbd.1", "overrun"),
        ("midway.f4f.1", "ditched"),
    ]
    result = sea.end_game().state.result
    assert (result.japan.objectives, result.us.objectives) == (30, 0)


def test_11_7_a_base_that_has_fallen_neither_searches_nor_is_attacked():
    sea = invasion().until("japan", "carrier", 3)
    assert sea.refusal("strike kaga.d3a.1 midway") == "base_taken"
    assert sea.until("us", "search").refusal("search midway @F2 air") == "base_taken"


def test_11_4_a_named_ship_scores_on_top_of_her_own_points():
    sea = position(
        [TONE, objective("sink", 20, ship="NEOSHO")], [fleet("1028", "Neosho AO D", "Sims DD")]
    )
    assert score(sea.battle, sea.state, JAPAN).total == 0
    sea.until("us", "reorganise").play("scuttle neosho", "end")
    lines = sea.view("japan").to_dict()["score"]["ledger"]
    assert [(n["kind"], n["ship"], n["points"]) for n in lines] == [
        ("sunk", "neosho", 6),
        ("sink", "neosho", 20),
    ]
    assert score(sea.battle, sea.state, JAPAN).total == 26
