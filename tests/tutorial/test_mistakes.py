"""Each warning comes when it should, and goes when the mistake is put right."""

import pytest

from kubosen.rules.table import Refusal
from kubosen.tutorial.mistakes import RULES, mistakes
from kubosen.words.names import Names
from tests.support.positions import base, dummy, fleet, position, route, ship

KAGA = ship("Kaga CV", A6M=18, D3A=18)


def warned(sea, *orders):
    view = sea.view(sea.state.to_move)
    found = mistakes(view, [sea.action(order) for order in orders])
    names = Names(view, "en")
    assert all(each.key in RULES and "{" not in each.sentence(names) for each in found)
    return {each.key.removeprefix("warning."): each.details for each in found}


def test_a_merge_or_trade_that_stops_a_fleet():
    japan = [fleet("1010", "Tone CA", "Kagero DD", "Arashi DD"), fleet("1010", "Aoba CA")]
    sea = position(japan, [dummy("1025")])
    assert warned(sea, "merge F2 F1") == {"halt": {"fleets": ["F1"]}}
    assert warned(sea, "transfer tone F2") == {"halt": {"fleets": ["F1", "F2"]}}
    assert warned(sea, "split tone", "transfer kagero F3", "end") == {}
    assert warned(sea.play("transfer tone F2"), "transfer kagero F2") == {}


@pytest.mark.parametrize(("step", "home"), [("carrier", "kaga"), ("base", "rabaul")])
def test_ending_operations_with_a_carrier_in_reach(step, home):
    japan = [fleet("1010", KAGA), base("Rabaul", "1011", D3A=18)]
    us = [fleet("1015", "Wasp CV"), fleet("1014", "Astoria CA"), fleet("1018", "Hornet CV")]
    sea = position(japan, us, dice={"contact": [1], "composition": [1]})
    searches = [f"search rabaul @{name} air" for name in ("F1", "F2", "F3")]
    sea.until("japan", "search").play(*searches, "end").until("japan", step)
    assert warned(sea, "end") == {"carrier": {"labels": [sea.label("us", "F1")], "homes": [home]}}
    assert warned(sea, f"strike {home}.d3a.1 @F1", f"strike {home}.d3a.2 @F1", "end") == {}


def test_a_carrier_that_has_not_been_seen_brings_no_warning():
    sea = position([fleet("1010", KAGA)], [fleet("1013", "Wasp CV")]).until("japan", "carrier")
    assert warned(sea, "end") == {}


def test_searches_unused_and_a_contact_about_to_lapse():
    us = [fleet("1013", "Astoria CA"), dummy("1028")]
    sea = position([fleet("1010", "Tone CA")], us, dice={"contact": [1]}).until("japan", "search")
    labels = {"labels": [sea.label("us", "F1")]}
    assert warned(sea, "end") == {"searches": labels}
    assert warned(sea, "search F1 @F1 air", "end") == {}
    sea.play("search F1 @F1 air", "end").until("japan", "search", turn=2)
    assert warned(sea, "end") == {"lapse": labels}
    assert warned(sea.play("search F1 @F1 air"), "end") == {}


@pytest.mark.parametrize(
    ("us", "risked"),
    [
        ([fleet("1025", "Wasp CV"), dummy("1017")], True),
        ([fleet("1018", "Wasp CV")], False),
        ([fleet("1012", "Astoria CA")], False),
        ([fleet("1025", "Astoria CA"), base("Henderson", "1015", SBD=9)], True),
        ([fleet("1025", "Astoria CA"), base("Henderson", "1016", SBD=9)], False),
    ],
)
def test_no_cap_with_the_enemy_in_reach(us, risked):
    sea = position([fleet("1010", KAGA)], us).until("japan", "cap")
    assert warned(sea, "end") == ({"no_cap": {"homes": ["kaga"]}} if risked else {})
    assert warned(sea, "cap kaga.a6m.1", "end") == {}


def test_no_cap_with_a_long_range_strike_on_its_way():
    japan = [fleet("0101", "Tone CA"), base("Rabaul", "1002", G4M=9), route("Rabaul", "1020")]
    sea = position(japan, [fleet("1025", "Astoria CA"), base("Henderson", "1020", F4F=9)])
    assert warned(sea.until("us", "cap"), "end") == {}
    sea.until("japan", "base")
    sea.play(str(next(a for a in sea.view("japan").actions if a.verb == "send")))
    assert warned(sea.until("us", "cap"), "end") == {"no_cap": {"homes": ["henderson"]}}


def test_steaming_into_an_uncontacted_marker_whatever_it_is():
    us = [fleet("1011", "Astoria CA"), dummy("1009")]
    sea = position([fleet("1010", "Tone CA")], us).until("japan", "fleet")
    for name, there in (("F1", "1011"), ("D1", "1009")):
        told = {"labels": [sea.label("us", name)], "fleet": "F1"}
        assert warned(sea, f"move F1 {there}") == {"blunder": told}
    assert warned(sea, "move F1 1110") == {}
    assert warned(sea.contacted("us", "F1"), "move F1 1011") == {}
    with pytest.raises(Refusal):
        warned(sea, "move F1 1020")
