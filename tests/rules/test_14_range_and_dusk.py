"""14.1."""

from random import Random

import pytest

from kubosen import make_bot
from kubosen.advice.odds import odds
from kubosen.advice.standing.common import Common
from kubosen.advice.standing.passing import seems_empty
from kubosen.fog.choices import describe
from kubosen.model.events import AirLost, Approach, Encounter, Raid
from kubosen.umpire.bot import BotError
from tests.support.positions import base, fleet, position, ship

ON = {"options.range_and_dusk": True}


def duel(hexes, rules=ON, **more):
    japan = [fleet("1005", ship("Shokaku CV", A6M=9, D3A=9))]
    us = [fleet(f"10{5 + hexes:02}", ship("Wasp CV", SBD=9, TBD=9))]
    return position(japan, us, rules=rules, **more)


def launchable(sea, side):
    sea.until(side, "carrier")
    return {a.piece.split(".")[1] for a in sea.view(side).actions if a.verb == "strike"}


@pytest.mark.parametrize(
    ("hexes", "japan", "us"),
    [(4, "a6m d3a", "sbd tbd"), (5, "a6m d3a", "sbd"), (6, "a6m d3a", ""), (7, "", "")],
)
def test_each_type_has_its_range_and_no_escort_outflies_the_bombers(hexes, japan, us):
    sea = duel(hexes)
    assert launchable(sea, "japan") == {*japan.split()}
    assert launchable(sea, "us") == {*us.split()}
    assert seems_empty(Common.of(sea.view("us"), [])) == (not us)
    if "tbd" not in us:
        assert sea.refusal("strike wasp.tbd.1 @F1") == "out_of_range"


def test_without_the_rule_all_have_one_range():
    assert launchable(duel(5, None), "us") == {"sbd", "tbd"}
    assert launchable(duel(6, None), "japan") == set()


def test_an_airfield_reaches_as_far_as_its_own_bombers():
    sea = position([base("Lae", "1005", G4M=9)], [fleet("1013", "Portland CA")], rules=ON)
    assert sea.until("japan", "base").can("strike lae.g4m.1 @F1")
    ranges = sea.view("us").to_dict()["ranges"]
    assert [each["threat"] for each in (ranges, *ranges["local"])] == [5, 8]


@pytest.mark.parametrize(
    ("hexes", "hour", "risk"), [(5, 6, 0), (6, 6, 2), (2, 14, 0), (3, 14, 2), (6, 14, 4)]
)
def test_steps_are_lost_on_the_way_home_from_far_or_late(hexes, hour, risk):
    sea = duel(hexes, hour=hour).until("japan", "carrier").dice(approach=6, astray=[2, 4, 5])
    (shown,) = describe(sea.view("japan"), [sea.action("strike shokaku.d3a.1 @F1")])
    assert shown.get("risk", 0) == risk
    sea.play("strike shokaku.d3a.1 @F1").end_phase()
    assert sea.japan.written_off == risk // 2
    assert [e.steps for e in sea.events(AirLost, "japan")] == [risk // 2] * bool(risk)
    assert not sea.events(AirLost, "us")


def test_the_odds_count_the_way_home():
    def losses(rules):
        sea = duel(6, ON | rules).until("japan", "carrier")
        order = sea.action("strike shokaku.d3a.1 @F1")
        return odds(sea.view("japan"), sea.events(told="japan"), [order], 10)["own_steps"]

    assert losses({"homing.extreme": 0}) < losses({"homing.extreme": 6}) == 3


def test_the_encounter_roll_does_not_tell_what_is_in_the_strike():
    sea = duel(4).chits(us="carrier", japan="fleet", first="us").dice(approach=1)
    sea.until("us", "carrier").play("strike wasp.tbd.1 @F1", "strike wasp.sbd.1 @F1", "end")
    sea.play("move F1 1004", "end")
    assert not sea.events(Encounter)
    assert [roll.piece for roll in sea.events(Approach)[0].rolls] == ["wasp.sbd.1"]
    assert sea.events(Raid)[0].attackers == ("SBD",)


@pytest.mark.parametrize(
    ("bot", "strikes"), [("captain", True), ("ignoring:range_and_dusk", False)]
)
def test_only_a_captain_who_heeds_it_uses_the_longer_reach(bot, strikes):
    sea = duel(6).contacted("us", "F1").until("japan", "carrier")
    plan = make_bot(bot).orders(sea.view("japan"), sea.events(told="japan"), Random(1))
    assert any(order.verb == "strike" for order in plan) == strikes


def test_only_an_optional_rule_can_be_ignored():
    with pytest.raises(BotError, match=r"no optional rule 'fuel'.*range_and_dusk"):
        make_bot("ignoring:range_and_dusk+fuel")
