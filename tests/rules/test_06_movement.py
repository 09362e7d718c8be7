"""Chapter 6: movement."""

import pytest

from kubosen.model.events import Blundered, DummyRemoved, NightApproach, SurfaceBattle
from tests.support.positions import dummy, fleet, position, ship

NO_HITS = {"gunnery": [6], "break_off": [6], "refuse": [6]}


def under_way(japan, us=(), **options):
    return position(japan, us, dice=NO_HITS, **options).until("japan", "fleet")


def farthest(sea, marker="F1"):
    """How far a marker at 1010 can move due south."""
    return max([n for n in range(1, 6) if sea.can(f"move {marker} 10{10 + n}")], default=0)


@pytest.mark.parametrize(("speed", "hexes"), [("A", 2), ("B", 2), ("C", 2), ("D", 1), ("E", 0)])
def test_6_1_a_fleet_moves_as_its_slowest_ship(speed, hexes):
    sea = under_way([fleet("1010", "Tone CA A", "Yura CL A")]).change("japan", "yura", speed=speed)
    assert farthest(sea) == hexes
    why = {"A": "needs_dash", "E": "dead_in_water"}.get(speed, "too_far")
    assert sea.refusal(f"move F1 10{11 + hexes}") == why


@pytest.mark.parametrize(
    ("type_", "knots", "speed"),
    [
        *(("CA", 32, "A"), ("CA", 31.9, "B"), ("CA", 27, "B"), ("CA", 26.9, "C")),
        *(("CA", 18, "C"), ("CA", 17.9, "D"), ("AP", 33, "D")),
    ],
)
def test_6_1_speed_levels_follow_knots_and_every_transport_is_d(type_, knots, speed):
    sea = position([fleet("1010", ship(f"Maru {type_}", knots=knots))])
    assert sea.japan.ships["maru"].speed == speed


def test_6_2_a_fleet_of_a_ships_dashes_3_hexes_not_4_once_a_game():
    sea = under_way([fleet("1010", "Tone CA A")])
    assert sea.refusal("dash F1 1014") == "too_far"
    assert sea.refusal("dash F1 1012") == "no_dash_needed"
    assert sea.play("dash F1 1013").where("japan", "F1") == "1013"
    assert sea.until("japan", "fleet", turn=2).refusal("dash F1 1016") == "cannot_dash"
    assert sea.can("move F1 1015")


def test_6_2_one_slower_ship_stops_a_dash():
    sea = under_way([fleet("1010", "Tone CA A", "Hiei BB B")])
    assert sea.refusal("dash F1 1013") == "cannot_dash"


def test_6_2_the_dash_is_spent_per_ship():
    sea = under_way([fleet("1010", "Tone CA A"), fleet("1013", "Yura CL A", "Kinu CL A")])
    sea.play("dash F1 1013").end_turn().play("merge F1 F2").end_turn().play("split yura")
    assert sea.until("japan", "fleet").refusal("dash F2 1016") == "cannot_dash"
    assert sea.can("dash F3 1016")


def test_6_2_a_dummy_moves_2_and_cannot_dash():
    sea = under_way([dummy("1010")])
    assert farthest(sea, "D1") == 2
    assert sea.refusal("dash D1 1013") == "cannot_dash"


@pytest.mark.parametrize("enemy", [fleet("1013", "Wasp CV"), dummy("1013")], ids=["fleet", "dummy"])
def test_6_3_a_dummy_stays_2_hexes_from_any_enemy_marker(enemy):
    sea = under_way([dummy("1010"), dummy("1015")], [enemy])
    assert farthest(sea, "D1") == 1
    assert sea.refusal("move D1 1012") == sea.refusal("move D2 1013") == "dummy_near_enemy"


def test_6_3_that_holds_for_each_hex_it_enters():
    # 1010 is on the only way from 1009 to 1011, and is next to 1110, which 1011 is not.
    sea = under_way([dummy("1009")], [dummy("1110")])
    assert sea.refusal("move D1 1011") == "dummy_near_enemy"
    assert sea.change("japan", "D1", hex="1012").can("move D1 1011")


def test_6_3_a_dummy_that_the_enemy_came_next_to_may_stay_or_leave():
    sea = under_way([dummy("1010")], [fleet("1009", "Wasp CV")])
    assert farthest(sea, "D1") == 2
    assert sea.end_turn().where("japan", "D1") == "1010"


def meeting(*us, night=False):
    return under_way([fleet("1010", "Tone CA"), fleet("1010", "Yura CL")], us, night=night)


def surprise_fire(sea):
    """The sides that fired in the round before the other could reply."""
    (battle,) = sea.end_phase().events(SurfaceBattle)
    return {volley.side for volley in battle.volleys if volley.stage == "surprise"}


def test_6_4_entering_a_dummys_hex_removes_it_and_contacts_nobody():
    sea = meeting(dummy("1011")).play("move F1 1011")
    assert not sea.us.markers
    assert not sea.japan.markers["F1"].contact
    assert not sea.end_phase().events(SurfaceBattle)


@pytest.mark.parametrize("night", [False, True])
def test_6_4_it_is_the_fleet_that_enters_an_uncontacted_enemys_hex_that_is_surprised(night):
    sea = meeting(fleet("1011", "Portland CA"), night=night).dice(surprise=1).play("move F1 1011")
    assert [event.side for event in sea.events(Blundered)] == ["japan"]
    assert surprise_fire(sea) == {"us"}


def test_6_4_nobody_is_surprised_by_day_if_the_enemy_was_contacted():
    sea = meeting(fleet("1011", "Portland CA"), dummy("1011")).contacted("us", "F1")
    assert surprise_fire(sea.dice(surprise=1).play("move F1 1011")) == set()


def test_6_4_surprise_lasts_for_one_battle():
    sea = meeting(fleet("1011", "Portland CA")).play("move F1 1011").end_turn().end_turn()
    surprised = [any(v.stage == "surprise" for v in b.volleys) for b in sea.events(SurfaceBattle)]
    assert surprised == [True, False]


@pytest.mark.parametrize(("there", "battles"), [("1012", 1), ("1011", 0)])
def test_6_5_ending_a_move_in_an_enemy_fleets_hex_brings_a_battle(there, battles):
    sea = meeting(fleet("1012", "Portland CA")).play(f"move F1 {there}").end_phase()
    assert len(sea.events(SurfaceBattle)) == battles


def test_6_6_a_marker_moves_once_a_turn():
    sea = meeting()
    assert sea.refusal("move F1 1010") == "already_there"
    assert sea.refusal("move F9 1011") == "no_marker"
    assert sea.play("move F1 1011").refusal("move F1 1012") == "already_moved"


def test_6_6_entering_an_enemy_markers_hex_ends_a_move():
    assert meeting(dummy("1011")).refusal("move F1 1012") == "enemy_in_the_way"
    assert meeting(dummy("1111")).can("move F1 1012")


def test_6_6_every_dummy_there_is_removed_and_does_not_come_back():
    sea = meeting(dummy("1011"), dummy("1011"), fleet("1020", "Wasp CV"), night=True)
    assert len(sea.play("move F1 1011").events(DummyRemoved)) == 2
    assert sea.until("us", "search", turn=2).refusal("recall F1") == "no_lost_dummy"


def test_6_6_both_sides_fleets_in_the_hex_are_contacted():
    sea = meeting(fleet("1011", "Portland CA"), fleet("1011", "Wasp CV")).play("move F1 1011")
    assert all(marker.contact for marker in sea.us.markers.values())
    assert [bool(marker.contact) for marker in sea.japan.markers.values()] == [True, False]


def test_6_6_surprise_goes_by_what_was_uncontacted_when_the_step_began():
    sea = meeting(fleet("1011", "Portland CA"), fleet("1011", "Wasp CV"))
    sea.play("move F1 1011", "move F2 1011")
    assert [marker.surprised for marker in sea.japan.markers.values()] == [True, True]


@pytest.mark.parametrize(("above", "firing"), [(0, {"japan"}), (1, set())])
def test_6_7_at_night_an_uncontacted_fleet_may_surprise_a_contacted_enemy(above, firing):
    sea = meeting(fleet("1011", "Portland CA"), night=True).contacted("us", "F1")
    sea.dice(surprise=sea.rules.movement.night_surprise + above).play("move F1 1011")
    assert surprise_fire(sea) == firing


def test_6_7_a_contacted_fleet_surprises_nobody():
    sea = meeting(fleet("1011", "Portland CA"), night=True).contacted("us", "F1")
    sea.contacted("japan", "F1").dice(surprise=1).play("move F1 1011")
    assert not sea.events(NightApproach)
    assert surprise_fire(sea) == set()
