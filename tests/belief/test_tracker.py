"""The log alone gives the chart that the umpire shows, and what was seen is remembered."""

from itertools import islice

import pytest

from kubosen.belief.retrace import columns, retrace
from kubosen.belief.tracker import Tracker, follow
from kubosen.files.battles import shipped_scenarios
from kubosen.fog.view import view_of
from kubosen.model.terms import JAPAN, SIDES, US
from tests.support.brawl import brawl, finished
from tests.support.positions import dummy, fleet, position, ship


@pytest.mark.parametrize("scenario", sorted(shipped_scenarios()))
def test_each_scene_is_the_chart_that_the_umpire_showed(scenario):
    shown = {}
    for umpire in brawl(scenario, seed=3):
        shown[umpire.log_length(US)] = umpire.shown
    scenes = retrace(umpire.view(US), umpire.log(US))
    assert len(scenes) == umpire.log_length(US) + 1
    for told, state in islice(shown.items(), 1, None):
        scene, sunk = scenes[told], {}
        for side in SIDES:
            enemy = view_of(umpire.battle, state, side, ()).enemy
            assert [(s.label, s.hex, bool(s.contact)) for s in scene.markers[enemy.side]] == [
                (s.label, s.hex, bool(s.contact)) for s in enemy.markers
            ]
            assert scene.strikes[enemy.side] == enemy.strikes
            assert scene.clock.chits[enemy.side] == enemy.chits
            sunk |= enemy.sunk
        assert (scene.sunk, scene.clock.turn, scene.clock.night) == (sunk, state.turn, state.night)


def test_scenes_can_begin_anywhere():
    umpire = finished()
    view, log = umpire.view(US), umpire.log(US)
    assert retrace(view, log, since=50) == retrace(view, log)[50:]
    assert [s.columns for s in retrace(view, log, since=10**6)] == [columns(view, log)]


def test_reading_in_pieces_changes_nothing_even_when_games_branch():
    branches = []
    for umpire in islice(brawl("santa-cruz", seed=1), 0, None, 40):
        branches.append((umpire.view(US), umpire.log(US)))
    for view, log in branches + branches[::-3]:
        whole = Tracker(view.battle, JAPAN)
        whole.read(log)
        assert follow(view, log) == whole


def sighted():
    us = [fleet("1014", "Portland CA", "Chester CA"), fleet("1016", "Astoria CA"), dummy("1015")]
    sea = position([fleet("1011", ship("Zuiho CVL", D3A=9))], us)
    return sea.dice(contact=1, composition=1)


def remembered(sea):
    return [(c.label, c.seen) for c in columns(sea.view(JAPAN), sea.events(told=JAPAN))]


def test_a_column_keeps_its_label_until_that_is_dealt_again():
    sea = sighted().until(JAPAN, "search").play("search F1 @F1 air", "end")
    sea.until(US, "fleet", turn=2)
    assert not sea.us.markers["F1"].contact
    assert remembered(sea) == [(sea.label(US, "F1"), ("CA", "CA"))]
    sea.play("move D1 1014").until(JAPAN, "cap", turn=3)
    assert remembered(sea) == [("", ("CA", "CA"))]


def test_a_ship_that_sinks_is_struck_off_the_fleet_that_was_raided():
    sea = sighted().change(US, "chester", damage=5).change(US, "portland", damage=5)
    sea.dice(approach=1, attack=1, flak=6).until(JAPAN, "carrier")
    sea.play("strike zuiho.d3a.1 @F1").end_phase()
    assert remembered(sea) == [(sea.label(US, "F1"), ("CA",))]


@pytest.mark.parametrize(("name", "left"), [("astoria", ("CA", "CA")), ("chester", ("CA",))])
def test_a_scuttled_ship_is_struck_off_only_the_fleet_that_held_her(name, left):
    sea = sighted().until(JAPAN, "search").play("search F1 @F1 air", "end")
    sea.until(US, "reorganise", turn=2).change(US, name, damage=5, speed="E")
    sea.play(f"scuttle {name}", "end")
    assert [seen for _, seen in remembered(sea)] == [left]
