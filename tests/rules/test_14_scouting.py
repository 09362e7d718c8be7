"""14.3."""

from random import Random

import pytest

from kubosen import make_bot
from kubosen.advice.standing.common import Common
from kubosen.advice.standing.passing import is_empty, seems_empty
from kubosen.fog.choices import describe_plan
from kubosen.model.events import Scouted, Searched
from tests.support.positions import base, fleet, position, ship

ON = {"options.scouting": True}


def sought(hexes, **more):
    japan = [fleet(f"10{5 + hexes:02}", ship("Shokaku CV", D3A=18))]
    us = [fleet("1005", ship("Wasp CV", SBD=45, TBF=9))]
    return position(japan, us, rules=ON, **more).until("us", "search")


@pytest.mark.parametrize(
    ("side", "kind", "reach"),
    [("japan", "", 8), ("us", "", 6), ("us", "airfield", 10), ("japan", "seaplane", 12)],
)
@pytest.mark.parametrize("beyond", [0, 1])
def test_reach_goes_by_base_and_side_and_so_does_whether_the_step_stops(side, kind, reach, beyond):
    own = [base("Home", "1005", kind=kind), fleet("0101", "Far DD")]
    own = own if kind else [fleet("1005", "Near CA")]
    enemy = [fleet(f"10{5 + reach + beyond:02}", "Quarry CA")]
    sea = position(*((own, enemy) if side == "japan" else (enemy, own)), rules=ON)
    view, order = sea.until(side, "search").view(side), f"search {'home' if kind else 'F1'} @F1 air"
    assert is_empty(view) == seems_empty(Common.of(view, [])) == bool(beyond)
    if beyond:
        assert sea.refusal(order) == "out_of_range"
    else:
        assert sea.play(order, "end").events(Searched)[0].need == 1


@pytest.mark.parametrize(("units", "need"), [(0, 1), (1, 3), (2, 5), (3, 5)])
def test_each_unit_adds_to_the_number_shown_and_rolled(units, need):
    sea = sought(6)
    orders = ["search F1 @F1 air", *[f"scout wasp.sbd.{n + 1}" for n in range(units)]]
    assert describe_plan(sea.view("us"), [*map(sea.action, orders)])[0]["need"] == need
    assert sea.play(*orders, "end").events(Searched)[0].need == need
    assert len(sea.events(Scouted, "us")) == bool(units)
    assert not sea.events(Scouted, "japan")


def test_scouts_miss_this_turn_and_the_next():
    sea = sought(4).play("scout wasp.sbd.1", "end")
    able = [sea.until("us", "carrier", n).can("strike wasp.sbd.1 @F1") for n in (1, 2, 3)]
    assert able == [False, False, True]
    assert not sea.us.scouts


def test_who_may_not_scout():
    assert sought(4).refusal("scout wasp.tbf.1") == "not_a_scout"
    assert sought(7).refusal("scout wasp.sbd.1") == "nothing_to_scout"
    assert sought(4, night=True).refusal("scout wasp.sbd.1") == "night"
    assert sought(4).play("scout wasp.sbd.1").refusal("scout wasp.sbd.1") == "unit_landing"


@pytest.mark.parametrize(("bot", "scouts"), [("captain", True), ("ignoring:scouting", False)])
def test_only_a_captain_who_heeds_it_sends_his_spare_bombers(bot, scouts):
    sea = sought(5)
    plan = make_bot(bot).orders(sea.view("us"), sea.events(told="us"), Random(1))
    assert any(order.verb == "scout" for order in plan) == scouts
