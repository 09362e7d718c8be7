"""Chapter 4: aircraft."""

import pytest

from kubosen.model.events import AirLost, Interception, Raid, StrikeFailed
from tests.support.positions import base, dummy, fleet, position, ship

ZERO, VAL, BETTY = "shokaku.a6m.1", "shokaku.d3a.1", "buka.g4m.1"
SHOKAKU = ship("Shokaku CV", A6M=18, D3A=45)
HARMLESS = {"attack": [6], "flak": [6], "return_fire": [6], "dogfight": [6]}


def carrier(*more, **options):
    japan = [fleet("1010", SHOKAKU, "Tone CA"), base("Buka", "0810", A6M=9, G4M=18, launch=1)]
    us = [fleet("1013", ship("Wasp CV", SBD=9)), base("Lunga", "1110", SBD=9)]
    return position([*japan, *more], us, dice=HARMLESS, **options)


def status(sea, unit):
    return sea.japan.air[unit].status


def test_4_1_fighters_go_on_cap_for_this_turn():
    sea = carrier().until("japan", "cap").play(f"cap {ZERO}", "cap buka.a6m.1")
    assert sea.refusal(f"cap {VAL}") == "not_a_fighter"
    assert sea.refusal(f"cap {ZERO}") == "unit_cap"
    assert sea.refusal("cap wasp.sbd.1") == "no_unit"
    assert status(sea.until("us", "base"), ZERO) == "cap"
    assert status(sea.end_turn(), ZERO) != "cap"


def test_4_2_carriers_launch_in_carrier_operations_and_bases_in_base_operations():
    sea = carrier().until("japan", "carrier")
    assert sea.can(f"strike {VAL} @F1")
    assert sea.refusal(f"strike {BETTY} @F1") == "base_step"
    assert sea.until("japan", "base").can(f"strike {BETTY} @F1")
    assert sea.refusal(f"strike {VAL} @F1") == "carrier_step"


def test_4_2_each_services_its_own_aircraft():
    sea = carrier()
    for unit in (VAL, BETTY):
        sea.change("japan", unit, status="unserviced")
    sea.until("japan", "carrier").play("end")
    assert (status(sea, VAL), status(sea, BETTY)) == ("ready", "unserviced")
    assert status(sea.until("japan", "base").play("end"), BETTY) == "ready"


@pytest.mark.parametrize(("approach", "outcome"), [(1, Raid), (6, StrikeFailed)])
def test_4_3_aircraft_fly_in_one_turn_are_serviced_in_the_next_and_fly_in_the_third(
    approach, outcome
):
    sea = carrier().dice(approach=approach).until("japan", "carrier").play(f"strike {VAL} @F1")
    assert sea.refusal(f"strike {VAL} @F1") == "unit_strike"
    assert status(sea.end_phase(), VAL) == "landing"
    assert sea.events(outcome)
    assert sea.until("japan", "carrier", turn=2).refusal(f"strike {VAL} @F1") == "unit_unserviced"
    assert sea.until("japan", "carrier", turn=3).can(f"strike {VAL} @F1")


def test_4_4_cap_follows_the_same_cycle():
    sea = carrier().until("japan", "cap").play(f"cap {ZERO}")
    assert sea.until("japan", "carrier").refusal(f"strike {ZERO} @F1") == "unit_cap"
    assert sea.until("japan", "cap", turn=2).refusal(f"cap {ZERO}") == "unit_unserviced"
    assert sea.until("japan", "carrier").refusal(f"strike {ZERO} @F1") == "unit_unserviced"
    assert sea.until("japan", "cap", turn=3).can(f"cap {ZERO}")


def raid_on_cap(**options):
    """One unit of CAP meets a US strike in the turn's first action phase."""
    sea = carrier(**options).chits(us="carrier base").dice(approach=1, intercept=1, interception=1)
    sea.until("japan", "cap").play(f"cap {ZERO}")
    return sea.until("us", "carrier").play("strike wasp.sbd.1 @F1", "end")


def test_4_4_by_option_cap_that_did_not_fight_comes_back_ready():
    rules = {"options.cap_needs_service": False}
    rested = carrier(rules=rules).until("japan", "cap").play(f"cap {ZERO}").end_turn()
    assert status(rested, ZERO) == "ready"
    assert status(raid_on_cap(rules=rules).end_turn(), ZERO) == "unserviced"


def test_4_4_bombers_may_be_left_unserviced_while_fighters_are_serviced():
    sea = carrier().change("japan", VAL, status="unserviced")
    sea.change("japan", ZERO, status="unserviced").until("japan", "carrier").play("hold shokaku")
    assert sea.refusal("hold shokaku") == sea.refusal("hold buka") == "nothing_to_hold"
    assert (status(sea.end_turn(), VAL), status(sea, ZERO)) == ("unserviced", "ready")
    assert status(sea.end_turn(), VAL) == "ready"


def test_4_5_nothing_is_launched_at_night_but_servicing_goes_on():
    sea = carrier(night=True).change("japan", "shokaku.d3a.2", status="unserviced")
    assert sea.until("japan", "cap").refusal(f"cap {ZERO}") == "night"
    assert sea.until("japan", "carrier").refusal(f"strike {VAL} @F1") == "night"
    assert sea.until("japan", "base").refusal(f"strike {BETTY} lunga") == "night"
    assert status(sea, "shokaku.d3a.2") == "ready"


def test_4_6_cap_that_fought_is_gone_for_the_rest_of_the_turn():
    sea = raid_on_cap()
    assert status(sea, ZERO) == "landing"
    sea.until("us", "base").play("strike lunga.sbd.1 @F1", "end")
    assert [raid.defenders for raid in sea.events(Raid)] == [("A6M",), ()]


@pytest.mark.parametrize(("there", "covered"), [("1010", True), ("1011", False)])
@pytest.mark.parametrize("target", ["F2", "D1"])
def test_4_6_cap_covers_every_marker_in_its_hex_and_no_other(target, there, covered):
    sea = carrier(fleet(there, "Yura CL"), dummy(there)).dice(approach=1)
    sea.until("japan", "cap").play(f"cap {ZERO}")
    sea.until("us", "carrier").play(f"strike wasp.sbd.1 @{target}", "end")
    assert bool(sea.events(Interception)) is covered


@pytest.mark.parametrize(("target", "covered"), [("F1", True), ("F2", False)])
def test_4_6_cap_moves_with_its_carrier(target, covered):
    sea = carrier(fleet("1010", "Yura CL")).dice(approach=1)
    sea.until("japan", "cap").play(f"cap {ZERO}").until("japan", "fleet").play("move F1 1011")
    sea.until("us", "carrier").play(f"strike wasp.sbd.1 @{target}", "end")
    assert bool(sea.events(Interception)) is covered


@pytest.mark.parametrize("type_", ["CV", "CVL"])
def test_4_7_a_carrier_launches_her_rating_in_strike_units_and_cap_besides(type_):
    air = {"A6M": 9, "D3A": 90}
    sea = position([fleet("1010", ship(f"Zuiho {type_}", **air))], [dummy("1012"), dummy("1013")])
    rating = sea.rules.ships[type_].launch
    sea.until("japan", "cap").play("cap zuiho.a6m.1").until("japan", "carrier")
    sea.play(*(f"strike zuiho.d3a.{n + 1} @D{n % 2 + 1}" for n in range(rating)))
    assert sea.refusal("strike zuiho.d3a.10 @D1") == "launch_limit"


def test_4_7_a_base_launches_its_rating_in_each_turn():
    sea = carrier().until("japan", "base").play(f"strike {BETTY} @F1")
    assert sea.refusal("strike buka.g4m.2 @F1") == "launch_limit"
    assert sea.until("japan", "base", turn=2).can("strike buka.g4m.2 @F1")


def test_4_7_nothing_is_launched_from_a_closed_deck_or_runway():
    sea = carrier().change("japan", "shokaku", deck_closed=True).change("japan", "buka", damage=4)
    assert sea.until("japan", "cap").refusal(f"cap {ZERO}") == "home_closed"
    assert sea.until("japan", "carrier").refusal(f"strike {VAL} @F1") == "home_closed"
    assert sea.until("japan", "base").refusal(f"strike {BETTY} @F1") == "home_closed"
    assert sea.change("japan", "buka", damage=3).can(f"strike {BETTY} @F1")


def homeless(*havens):
    """Where a unit lands whose deck closes while it is up, if it does."""
    sea = position([fleet("1010", ship("Shokaku CV", A6M=9)), *havens])
    sea.until("japan", "cap").play(f"cap {ZERO}").change("japan", "shokaku", deck_closed=True)
    unit = sea.end_turn().japan.air.get(ZERO)
    assert [event.cause for event in sea.events(AirLost)] == ([] if unit else ["ditched"])
    return unit and unit.home


def zuiho(at, **more):
    return fleet(at, ship("Zuiho CVL", **{"capacity": 9} | more))


def test_4_8_a_homeless_unit_lands_within_5_hexes_not_6():
    assert homeless(zuiho("1015")) == "zuiho"
    assert homeless(zuiho("1016")) is None


def test_4_8_it_takes_the_nearest_open_deck_or_runway_with_room():
    buka = base("Buka", "1013", capacity=9)
    assert homeless(zuiho("1012"), buka) == "zuiho"
    assert homeless(zuiho("1014"), buka) == "buka"
    assert homeless(zuiho("1012", D3A=3), buka) == "buka"
    assert homeless(base("Shortland", "1011", kind="seaplane", capacity=9)) is None


def test_4_8_land_aircraft_cannot_use_a_deck():
    sea = position([base("Buka", "1010", A6M=9), zuiho("1010")])
    sea.until("japan", "cap").play("cap buka.a6m.1").change("japan", "buka", damage=8)
    assert not sea.dice(forced_landing=6).end_turn().japan.air


def test_4_8_aircraft_aboard_a_sunk_carrier_are_lost():
    sea = carrier().change("japan", "shokaku", speed="E").play("scuttle shokaku", "end")
    assert {unit.home for unit in sea.japan.air.values()} == {"buka"}
    assert sum(event.steps for event in sea.events(AirLost, told="japan")) == 21
    assert not sea.events(AirLost, told="us")
