"""The odds come from the game's own combat, and from nothing that is hidden."""

import json

import pytest

from kubosen.advice.odds import odds
from kubosen.model.terms import JAPAN, US
from kubosen.rules.table import Refusal
from tests.support.combat import TABLES
from tests.support.positions import base, dummy, fleet, position, route, ship

CARRIER = fleet("1010", ship("Shokaku CV", A6M=9, D3A=18, B5N=9))
FULL = [f"strike shokaku.{unit} @F1" for unit in ("a6m.1", "d3a.1", "d3a.2", "b5n.1")]


def odds_of(sea, *orders, trials=100):
    actions = [sea.action(order) for order in orders]
    return odds(sea.view(JAPAN), sea.events(told=JAPAN), actions, trials)


def strike_at(*us, contacted=True, **options):
    sea = position([CARRIER], us, **options).until(JAPAN, "carrier")
    return sea.contacted(US, "F1") if contacted else sea


def test_a_strike_has_the_odds_that_the_tables_give():
    sea = strike_at(
        fleet("1012", "Curtiss AV"), rules={"raid.dive.japan": [3], "raid.sky": [0] * 6}
    )
    found = odds_of(sea, "strike shokaku.d3a.1 @F1", trials=1000)
    assert (found["kind"], found["main"], found["real"]) == ("strike", "AV", 1)
    assert found["target"] == sea.label(US, "F1")
    assert found["found"] == pytest.approx(5 / 6, abs=0.04)
    assert found["hits"] == pytest.approx(5 / 6 * 3 / 2, abs=0.1)
    assert 0 < found["sink"] == found["enemy_sunk"] < found["cripple"] < found["found"]
    assert found["own_steps"] == 0


def test_a_full_strike_is_frightening_and_costs_aircraft():
    task_force = fleet(
        "1013", ship("Hornet CV", F4F=36), "Pensacola CA", "Juneau CLAA", "Mustin DD"
    )
    found = odds_of(strike_at(task_force), *FULL, trials=300)
    assert found["main"] == "CV"
    assert found["cripple"] > 0.4
    assert found["closed"] > 0.6
    assert found["own_steps"] > 2


def test_the_odds_follow_results_tables():
    def found(rules):
        sea = strike_at(fleet("1012", "Hornet CV", "Pensacola CA"), rules=rules)
        return odds_of(sea, *FULL, trials=300)

    dice, tables = found(None), found(TABLES)
    assert tables != dice and tables["hits"] == pytest.approx(dice["hits"], rel=0.15)
    nothing = {"mine": [{"least": 1, "most": 99, "results": [0] * 6}]}
    duds = {stage: {"table": "mine"} for stage in ("bombs", "aerial_torpedoes")}
    harmless = {"tables": TABLES["tables"] | nothing, "stages": TABLES["stages"] | duds}
    assert found(TABLES | harmless)["hits"] == 0


def test_an_uncontacted_marker_may_be_a_dummy_whatever_it_really_is():
    sea = strike_at(fleet("1012", "Wasp CV"), dummy("1012"), contacted=False)
    real, false = (odds_of(sea, f"strike shokaku.d3a.1 @{m}", trials=300) for m in ("F1", "D1"))
    assert real["real"] == pytest.approx(0.5, abs=0.1) == false["real"]
    assert real["found"] == pytest.approx(0.25, abs=0.08)


def test_what_is_hidden_changes_no_byte():
    def asked(sea):
        return json.dumps(odds_of(sea, *FULL))

    us = fleet("1012", ship("Wasp CV", F4F=9), "Laffey DD")
    hurt = strike_at(us).change(US, "wasp", damage=8, speed="E")
    hurt.change(US, "wasp.f4f.1", status="cap").dice(attack=1)
    assert asked(hurt) == asked(strike_at(us))


def test_units_already_sent_count_and_the_game_is_left_alone():
    us = fleet("1012", "Wasp CV")
    sea = strike_at(us).play(*FULL[:2])
    before = sea.state.copy()
    assert odds_of(sea, *FULL[2:], "end") == odds_of(strike_at(us), *FULL)
    assert sea.state == before


def test_the_priority_picks_the_main_ship():
    sea = strike_at(fleet("1012", "Wasp CV", "Fuller AP"))
    assert odds_of(sea, *FULL)["main"] == "CV"
    assert odds_of(sea, *FULL, "aim shokaku @F1 transports")["main"] == "AP"


def test_a_strike_on_a_base_gives_the_chance_to_close_it():
    sea = strike_at(base("Henderson", "1012"), contacted=False)
    found = odds_of(sea, *[order.replace("@F1", "henderson") for order in FULL])
    assert (found["main"], found["found"], found["sink"]) == (None, 1, 0)
    assert 0.2 < found["closed"] < 0.5  # four hits from nine dice that hit on 2: 35%


def test_a_long_range_strike_is_fought_in_the_light_in_which_it_arrives():
    def hits(hour):
        japan = [base("Rabaul", "1001", G4M=9), route("Rabaul", "1020")]
        sea = position(japan, [base("Henderson", "1020")], hour=hour).until(JAPAN, "base")
        return odds_of(sea, "send rabaul.g4m.1 rabaul:henderson base", trials=400)["hits"]

    assert hits(2) == pytest.approx(1, abs=0.15)
    assert hits(14) == pytest.approx(0.5, abs=0.15)


@pytest.mark.parametrize("aim", ["base", "shipping"])
def test_a_long_range_strike_sent_in_the_last_turn_never_arrives(aim):
    def figures(turns):
        japan = [base("Rabaul", "1001", G4M=9), route("Rabaul", "1020")]
        sea = position(japan, [base("Henderson", "1020", F4F=9)], turns=turns).until(JAPAN, "base")
        found = odds_of(sea, f"send rabaul.g4m.1 rabaul:henderson {aim}")
        return [found[name] for name in ("found", "hits", "own_steps")]

    assert all(figures(turns=2))
    assert not any(figures(turns=1))


@pytest.mark.parametrize("contacted", [True, False])
def test_a_move_into_a_fleet_is_a_surface_battle(contacted):
    japan = fleet("1010", "Hiei BB", "Tone CA", stance="press")
    sea = position([japan], [fleet("1012", "Portland CA", stance="press")]).until(JAPAN, "fleet")
    found = odds_of(sea.contacted(US, "F1") if contacted else sea, "move F1 1012")
    assert (found["kind"], found["main"], found["found"]) == ("surface", "CA", 1)
    assert found["surprised"] == (not contacted)
    assert found["enemy_sunk"] > 0.5 > found["own_sunk"]


def test_orders_that_attack_nothing_have_no_odds():
    sea = position([CARRIER], [fleet("1012", "Wasp CV")]).until(JAPAN, "fleet")
    assert odds_of(sea) is odds_of(sea, "move F1 1011") is odds_of(sea, "end") is None
    assert odds_of(sea.until(US, "fleet"), "move F1 1012") is None


def test_an_illegal_order_is_refused():
    with pytest.raises(Refusal, match="out_of_range"):
        odds_of(strike_at(fleet("1020", "Wasp CV")), *FULL)
