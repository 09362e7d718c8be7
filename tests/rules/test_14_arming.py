"""14.4."""

from random import Random

import pytest

from kubosen import make_bot
from kubosen.advice.standing.passing import is_empty
from kubosen.model.events import Approach, Checked, Raid, Rearmed
from kubosen.saves.file import dumps, loads
from tests.support.positions import base, fleet, objective, position, ship

ON = {"options.arming": True}
BOMBERS = ("akagi.d3a.1", "akagi.b5n.1")


def midway(at="1014", **more):
    japan = [fleet("1010", ship("Akagi CV", D3A=9, B5N=9)), objective("close", 6, "1013")]
    us = [base("Midway", "1013", SBD=9), fleet(at, ship("Hornet CV", SBD=9))]
    return position(japan, us, rules=ON, **more).dice(approach=1, sky=3, flak=6)


def attacks(sea, target):
    sea.until("japan", "carrier").play(*[f"strike {unit} {target}" for unit in BOMBERS])
    volleys = sea.end_phase().events(Raid)[-1].volleys
    return [(v.weapon, v.need) for v in volleys if v.stage == "attack"]


@pytest.mark.parametrize(
    ("arm", "target", "shots"),
    [
        (False, "midway", [("bomb", (1,)), ("bomb", (1,))]),
        (True, "midway", [("bomb", (5,)), ("bomb", (5,))]),
        (False, "@F1", [("bomb", (4,)), ("aerial_torpedo", (2,))]),
        (True, "@F1", [("bomb", (2,)), ("bomb", (1, 2))]),
    ],
)
def test_arms_chosen_in_set_up_suit_one_kind_of_target(arm, target, shots):
    sea = midway(setup=True).play(*["arm akagi land"] * arm, "end", "end")
    assert not sea.japan.arms.at_risk
    assert attacks(sea, target) == shots
    assert [it.for_land for it in sea.events(Approach)] == [2 * arm] * (target == "@F1")


def test_a_change_comes_with_servicing_so_those_launched_keep_their_arms():
    sea = midway().until("japan", "fleet").play("arm akagi land").until("japan", "carrier")
    sea.play("strike akagi.d3a.1 midway").end_phase()
    assert sea.events(Raid)[0].volleys[-1].need == (1,)
    assert sea.japan.arms.for_land == {"akagi.b5n.1"}
    assert [e.units for e in sea.events(Rearmed, "japan")] == [("akagi.b5n.1",)]
    assert not sea.events(Rearmed, "us")
    assert sea.end_turn().end_turn().japan.arms.for_land == {*BOMBERS}


@pytest.mark.parametrize(("turn", "need"), [(1, 5), (2, 3)])
def test_the_hangar_is_at_risk_for_the_rest_of_the_turn(turn, need):
    sea = midway().dice(attack=[1, 6, 6]).until("japan", "carrier").play("arm akagi land")
    sea.until("us", "carrier", turn).play("strike hornet.sbd.1 @F1").end_phase()
    assert [e.need for e in sea.events(Checked) if e.purpose == "fire"] == [need]


def test_it_stops_no_step():
    sea = midway(night=True).until("japan", "carrier")
    assert sea.can("arm akagi land") and is_empty(sea.view("japan"))


def test_a_game_is_saved_when_a_sighting_has_made_the_order_final():
    sea = midway("1011").until("japan", "fleet").play("arm akagi land", "move F1 1011")
    assert not sea.umpire.pending
    assert loads(dumps(sea.umpire)).umpire.table.state == sea.state


def test_what_is_refused():
    sea = midway().until("japan", "search")
    assert sea.refusal("arm akagi land") == "wrong_step"
    assert sea.until("japan", "fleet").refusal("arm akagi ships") == "no_change"
    assert sea.refusal("arm akagi moon") == "bad_word"
    assert sea.play("arm akagi land").refusal("arm akagi ships") == "already_armed"
    assert sea.until("us", "fleet").refusal("arm hornet land") == "nothing_to_arm"


@pytest.mark.parametrize(
    ("bot", "carrier", "arms"),
    [("captain", "1028", True), ("captain", "1014", False), ("ignoring:arming", "1028", False)],
)
def test_a_captain_who_heeds_it_arms_for_land_while_no_carrier_is_near(bot, carrier, arms):
    sea = midway(carrier).until("japan", "fleet")
    plan = make_bot(bot).orders(sea.view("japan"), sea.events(told="japan"), Random(1))
    assert (sea.action("arm akagi land") in plan) == arms
