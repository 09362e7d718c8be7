"""The figures shown beside legal orders are those that the rules then use."""

import json

import pytest

from kubosen.fog.briefing import briefing
from kubosen.fog.choices import describe
from kubosen.model.events import Approach, Encounter, Searched
from kubosen.model.hexes import axial
from tests.support.cases import SCENARIOS, Case
from tests.support.positions import base, dummy, fleet, position, route, ship


def battle():
    japan = [
        fleet("1010", ship("Shokaku CV", D3A=27)),
        base("Rabaul", "1002", G4M=9, launch=3),
        route("Rabaul", "1012"),
    ]
    return position(japan, [fleet("1015", "Wasp CV"), dummy("1011"), base("Henderson", "1012")])


def shown(sea, order):
    (figures,) = describe(sea.view(sea.state.to_move), [sea.action(order)])
    return figures


@pytest.mark.parametrize("contact", [0, 1])
def test_a_search_shows_its_range_and_number(contact):
    sea = battle().change("us", "F1", contact=contact).until("japan", "search")
    figures = shown(sea, "search F1 @F1 air")
    (searched,) = sea.play(figures["text"], "end").events(Searched)
    assert (figures["range"], figures["need"]) == (5, searched.need)
    assert figures["hex"] == list(axial(searched.hex))


@pytest.mark.parametrize("contact", [0, 1])
def test_a_strike_shows_its_approach_number_and_the_launches_left(contact):
    sea = battle().change("us", "F1", contact=contact).until("japan", "carrier")
    figures = shown(sea, "strike shokaku.d3a.1 @F1")
    sea.play(figures["text"])
    assert figures["launches"] == sea.rules.ships["CV"].launch
    assert shown(sea, "strike shokaku.d3a.2 henderson")["launches"] == figures["launches"] - 1
    assert figures["need"] == sea.end_phase().events(Approach)[0].rolls[0].need
    assert (
        shown(sea.until("japan", "base"), "send rabaul.g4m.1 rabaul:henderson base")["launches"]
        == 3
    )


def test_a_move_shows_whether_it_meets_the_enemy():
    sea = battle().until("japan", "fleet")
    assert shown(sea, "move F1 1011")["meets"]
    assert "meets" not in shown(sea, "move F1 1009")


def test_a_move_shows_its_encounter_number():
    sea = battle().chits(japan="carrier", us="fleet").until("japan", "carrier")
    sea.play("strike shokaku.d3a.1 @F1", "end")
    assert "encounter" not in shown(sea, "move F1 1014")
    need = shown(sea, "move F1 1016")["encounter"]
    assert need == sea.play("move F1 1016").events(Encounter)[0].need


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_briefing_is_plain_data_with_the_whole_order_of_battle(scenario):
    known = Case(scenario, "random", 0).begin().battle
    told = json.loads(json.dumps(briefing(known)))
    assert (list(told["ships"]), list(told["units"])) == (list(known.ships), list(known.units))
    assert len(told["turns"]) == known.scenario.turns
