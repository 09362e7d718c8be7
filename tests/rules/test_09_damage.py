"""Chapter 9: damage."""

import pytest

from kubosen.model.events import AirLost, FleetLost, Sunk
from kubosen.model.terms import JAPAN, US
from kubosen.rules import damage
from tests.support.combat import QUIET, carrier, facing, fought, melee, raid, volleys
from tests.support.positions import fleet, position, ship


def afloat(mark, side=US, **dice):
    """Her and an escort, with nobody near."""
    own, far = [fleet("1010", mark, "Escort DD")], [fleet("1025", "Far DD")]
    return position(*((far, own) if side is US else (own, far)), dice=QUIET).dice(**dice)


def hit(sea, *weapons, side=US):
    force = sea.state.forces[side]
    damage.take_hits(sea.table, force, [damage.Hit("mark", weapon) for weapon in weapons])
    return force.ships["mark"]


@pytest.mark.parametrize(
    ("side", "weapon", "points"),
    [
        (US, "bomb", 1),
        (US, "light_shell", 1),
        (US, "shell", 2),
        (US, "aerial_torpedo", 2),
        (US, "torpedo", 4),
        (JAPAN, "torpedo", 3),
    ],
)
def test_9_1_what_each_hit_does(side, weapon, points):
    assert hit(afloat("Mark BB", side), weapon, side=side).damage == points


def test_9_1_only_a_bomb_can_be_critical():
    assert (
        hit(afloat("Mark BB", critical=[1, 2]), "bomb", "bomb", "light_shell").damage == 3 + 1 + 1
    )


@pytest.mark.parametrize(
    ("weapon", "points"), [("bomb", 1), ("light_shell", 1), ("shell", 4), ("aerial_torpedo", 4)]
)
def test_9_1_armour_stops_some_bombs_and_light_shells(weapon, points):
    assert hit(afloat("Mark BB", armour=[3, 4]), weapon, weapon).damage == points


def test_9_1_she_sinks_when_her_damage_reaches_her_hull():
    sea = afloat("Mark CA")
    assert hit(sea, *["bomb"] * 5).wreck is None
    wreck = hit(sea, "torpedo", "bomb")
    assert (wreck.damage, wreck.wreck) == (6, sea.us.markers["F1"].hex)
    assert sea.us.markers["F1"].ships == ("escort",)


def test_9_1_the_last_ship_takes_her_marker_and_her_aircraft_with_her():
    sea = facing([carrier(B5N=9)], [fleet("1012", ship("Mark CVL", F4F=9))])
    raid(sea.dice(attack=1))
    assert [event.ship for event in sea.events(Sunk, told=JAPAN)] == ["mark"]
    assert len(sea.events(FleetLost, told=JAPAN)) == 1
    assert (sea.us.markers, sea.us.air, sea.us.written_off) == ({}, {}, 3)
    assert "F1" in [spare.id for spare in sea.us.spares]


@pytest.mark.parametrize(
    ("weapons", "speed"),
    [
        (["bomb"] * 2, "A"),
        (["bomb"] * 3, "B"),
        (["bomb"] * 6, "C"),
        (["aerial_torpedo"], "B"),
        (["aerial_torpedo"] * 2, "D"),
        (["aerial_torpedo"] * 4, "E"),
    ],
)
def test_9_2_speed_falls_for_each_torpedo_and_each_third_of_the_hull(weapons, speed):
    assert hit(afloat("Mark CV A"), *weapons).speed == speed


@pytest.mark.parametrize(("lost", "flak", "guns"), [(6, 2, 4), (7, 1, 2)])
def test_9_2_half_the_hull_lost_halves_guns_and_flak(lost, flak, guns):
    sea = facing([carrier(D3A=9)], [fleet("1012", "Mark BB")]).change(US, "mark", damage=lost)
    assert len(volleys(raid(sea), stage="flak")[0].rolls[0]) == flak
    sea = melee(["Tone CA"], ["Mark BB"]).change(US, "mark", damage=lost)
    assert len(volleys(fought(sea), by="BB")[0].rolls[0]) == guns


@pytest.mark.parametrize(("side", "need"), [(JAPAN, 3), (US, 2)])
def test_9_3_a_bomb_may_close_the_deck(side, need):
    sea = afloat("Mark CV", side, deck=[need + 1, need])
    assert not hit(sea, "bomb", "aerial_torpedo", side=side).deck_closed
    assert hit(sea, "bomb", side=side).deck_closed


@pytest.mark.parametrize(("side", "need"), [(JAPAN, 3), (US, 1)])
def test_9_3_ready_bombers_may_catch_fire(side, need):
    sea = afloat(ship("Mark CV", F4F=9, SBD=6, TBF=9), side, fire=[need + 1, need])
    assert hit(sea, "bomb", side=side).damage == 1
    assert hit(sea, "bomb", side=side).damage == 1 + 1 + 3
    lost = [(e.unit, e.steps, e.cause) for e in sea.table.events if isinstance(e, AirLost)]
    assert lost == [("mark.sbd.1", 2, "fire"), ("mark.tbf.1", 1, "fire")]


@pytest.mark.parametrize("status", ["unserviced", "strike", "landing"])
def test_9_3_fighters_and_bombers_that_are_not_ready_start_no_fire(status):
    sea = afloat(ship("Mark CV", F4F=9, SBD=9), fire=1).change(US, "mark.sbd.1", status=status)
    assert hit(sea, "bomb").damage == 1


def test_9_3_half_the_hull_lost_closes_the_deck_for_good():
    sea = afloat("Mark CV", reopen=1)
    assert not hit(sea, "torpedo").deck_closed
    assert hit(sea, "light_shell").deck_closed
    assert sea.end_turn().us.ships["mark"].deck_closed


@pytest.mark.parametrize(("side", "deck", "engines"), [(JAPAN, 1, 1), (US, 3, 2)])
def test_9_4_damage_control_in_return(side, deck, engines):
    sea = afloat("Mark CV", side, reopen=deck + 1, engines=engines + 1)
    sea.change(side, "mark", damage=4, speed="E", deck_closed=True).end_turn()
    before = sea.state.forces[side].ships["mark"]
    after = sea.dice(reopen=deck, engines=engines).end_turn().state.forces[side].ships["mark"]
    assert (before.deck_closed, before.speed) == (True, "E")
    assert (after.deck_closed, after.speed, after.damage) == (False, "D", 4)


def test_9_4_a_deck_reopens_before_aircraft_land():
    sea = afloat(ship("Mark CV", F4F=9), reopen=1).change(US, "mark.f4f.1", status="landing")
    sea.change(US, "mark", damage=1, deck_closed=True).end_turn()
    assert sea.us.air["mark.f4f.1"].status == "unserviced"


def test_9_5_only_a_ship_at_speed_d_or_e_may_be_scuttled_and_she_counts_as_sunk():
    sea = afloat("Mark CA", JAPAN)
    assert not sea.can("scuttle mark")
    sea.change(JAPAN, "mark", damage=4, speed="D").play("scuttle mark", "end")
    assert [(e.ship, e.scuttled) for e in sea.events(Sunk, told=US)] == [("mark", True)]
    assert sea.view(US).scores()[0].sunk == sea.rules.ships["CA"].value
