"""A guessed state is a possible one, fits the view, and makes use of the log."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from kubosen.belief.guess import Guesser, guess
from kubosen.files.battles import shipped_scenarios
from kubosen.fog.view import view_of
from kubosen.model.terms import JAPAN, SIDES, US
from kubosen.rules import steps
from kubosen.rules.dice import Dice
from kubosen.rules.table import Table
from kubosen.saves.check_state import check_state
from tests.support.brawl import brawl, finished
from tests.support.positions import base, dummy, fleet, position, ship


def guesses(sea, side=JAPAN, count=40):
    guesser, rng = Guesser(sea.view(side), sea.events(told=side)), Random(1)
    enemy = sea.view(side).enemy.side
    return [guesser.draw(rng).forces[enemy] for _ in range(count)]


def ships_of(force, label):
    return next(set(m.ships) for m in force.markers.values() if m.label == label)


@pytest.mark.parametrize("scenario", sorted(shipped_scenarios()))
def test_all_through_a_game_a_guess_is_sound_and_shows_the_same_view(scenario):
    rng = Random(1)
    for umpire in islice(brawl(scenario, seed=2), 0, None, 13):
        for side in SIDES if umpire.to_move else ():
            view = umpire.view(side)
            state = guess(view, umpire.log(side), rng)
            assert view_of(view.battle, state, side, view.scoring, view.actions) == view
            check_state(view.battle, state, pending=side is umpire.to_move)
            if side is umpire.to_move:
                table = Table(view.battle, state, Dice(b""))
                assert tuple(steps.legal_actions(table)) == view.actions
                steps.apply(table, view.actions[-1])


def test_after_the_game_there_is_nothing_to_guess():
    umpire = finished()
    assert guess(umpire.view(US), umpire.log(US), Random(1)).forces == umpire.table.state.forces


def shell_game(**options):
    """Two fleets and a dummy in one hex."""
    us = [
        fleet("1014", ship("Wasp CV", F4F=18, SBD=18), "Laffey DD"),
        fleet("1014", "Portland CA", "Chester CA"),
        dummy("1014"),
    ]
    return position([fleet("1011", ship("Zuiho CVL", D3A=9))], us, **options)


def test_markers_that_look_alike_are_each_guessed_to_be_everything():
    sea = shell_game()
    label = sea.label(US, "F1")
    drawn = Counter(frozenset(ships_of(force, label)) for force in guesses(sea, count=150))
    assert len(drawn) == 3
    assert min(drawn.values()) > 30


def test_a_fleet_is_known_by_where_it_set_up():
    sea = position([fleet("1001", "Tone CA")], [fleet("1014", "Wasp CV"), dummy("1020")])
    assert all(ships_of(force, sea.label(US, "F1")) == {"wasp"} for force in guesses(sea))


def test_a_fleet_seen_is_remembered_after_contact_is_lost():
    sea = shell_game(dice={"contact": [1], "composition": [1]})
    sea.until(JAPAN, "search").play("search F1 @F2 air", "end").until(US, "fleet")
    sea.play("move F2 1015").until(JAPAN, "fleet", turn=2)
    assert not sea.us.markers["F2"].contact
    assert all(ships_of(f, sea.label(US, "F2")) == {"portland", "chester"} for f in guesses(sea))


def test_a_marker_that_comes_adjacent_is_real():
    sea = shell_game().until(US, "fleet").play("move F2 1012", "end")
    assert all(ships_of(force, sea.label(US, "F2")) for force in guesses(sea))


def test_a_marker_that_moves_two_hexes_is_not_the_convoy():
    us = [fleet("1014", "Fuller AP"), fleet("1014", "Portland CA")]
    sea = position([fleet("1001", "Tone CA")], us).until(US, "fleet").play("move F2 1016", "end")
    assert all(ships_of(force, sea.label(US, "F2")) == {"portland"} for force in guesses(sea))


def test_a_marker_that_launches_has_the_carrier_and_her_strike_is_in_the_air():
    sea = shell_game().chits(us="fleet carrier", first=US).until(US, "fleet").play("move F1 1015")
    sea.until(US, "carrier").play("strike wasp.sbd.1 @F1", "end")
    for force in guesses(sea):
        assert "wasp" in ships_of(force, sea.label(US, "F1"))
        assert force.strikes[0].home == "wasp"
        assert force.air["wasp.sbd.1"].status == "strike"


@pytest.mark.parametrize(("most", "units"), [(0, 8), (6, 6)])
def test_carriers_in_one_hex_strike_together_as_far_as_the_rules_allow(most, units):
    us = [fleet("1014", ship("Wasp CV", SBD=36), ship("Hornet CV", SBD=36))]
    sea = position([fleet("1011", "Tone CA")], us, rules={"strikes.hex_launch": most})
    sea.chits(us="carrier", first=US).until(US, "carrier").play("strike wasp.sbd.1 @F1", "end")
    aloft = Counter(sum(len(s.units) for s in force.strikes) for force in guesses(sea))
    assert aloft.most_common(1)[0][0] == max(aloft) == units


@pytest.mark.parametrize("concentrate", [True, False])
def test_a_raids_hits_fall_on_sisters_as_the_rules_share_them(concentrate):
    japan = [fleet("1011", ship("Zuiho CVL", D3A=12))]
    rules = {"raid.concentrate": concentrate}
    sea = position(japan, [fleet("1014", "Wasp CV", "Hornet CV")], rules=rules).contacted(US, "F1")
    sea.dice(approach=1, attack=1, flak=6, critical=6).until(JAPAN, "carrier")
    sea.play("strike zuiho.d3a.1 @F1", "strike zuiho.d3a.2 @F1").end_phase()
    assert bool(sea.us.ships["hornet"].damage) is not concentrate
    for force in guesses(sea, count=5):
        assert force.ships["wasp"].damage
        assert bool(force.ships["hornet"].damage) is not concentrate


def test_hits_that_were_seen_are_damage_on_the_fleet_that_took_them():
    sea = shell_game().contacted(US, "F2").dice(approach=1, attack=1, flak=6)
    sea.until(JAPAN, "carrier").play("strike zuiho.d3a.1 @F2").end_phase()
    for force in guesses(sea):
        assert 3 <= force.ships["portland"].damage + force.ships["chester"].damage < 6
        assert not force.ships["wasp"].damage


def test_a_sunk_ship_takes_her_hits_with_her():
    sea = shell_game().change(US, "chester", damage=5).change(US, "portland", damage=5)
    sea.dice(approach=1, attack=1, flak=6).until(JAPAN, "carrier")
    sea.play("strike zuiho.d3a.1 @F2").end_phase()
    assert list(sea.view(JAPAN).enemy.sunk) == ["portland"]
    assert not any(force.ships["chester"].damage for force in guesses(sea))


def test_damage_to_a_runway_is_counted_exactly():
    sea = position([fleet("1011", ship("Zuiho CVL", D3A=9))], [base("Henderson", "1014")])
    sea.dice(attack=1).until(JAPAN, "carrier").play("strike zuiho.d3a.1 henderson").end_turn()
    assert (
        guesses(sea, count=1)[0].bases["henderson"].damage == sea.us.bases["henderson"].damage == 2
    )


@pytest.mark.parametrize(("night", "expected"), [(False, {"ready", "cap"}), (True, {"ready"})])
def test_some_fighters_are_on_cap_by_day(night, expected):
    sea = shell_game(night=night).until(JAPAN, "search")
    assert {force.air["wasp.f4f.1"].status for force in guesses(sea)} == expected


def test_a_launch_that_follows_another_leaves_the_first_ready_in_the_turn_after():
    sea = position([fleet("1011", "Tone CA")], [fleet("1014", ship("Wasp CV", SBD=45))])
    sea.dice(approach=6).until(US, "carrier")
    sea.play(*[f"strike wasp.sbd.{n} @F1" for n in (1, 2, 3, 4)]).until(US, "carrier", turn=2)
    sea.play("strike wasp.sbd.5 @F1").end_turn()
    for force in guesses(sea):
        assert Counter(unit.status for unit in force.air.values()) == {"ready": 4, "unserviced": 1}
