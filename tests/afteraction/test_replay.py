import json

import pytest

from kubosen.afteraction.packing import packed, unpacked
from kubosen.afteraction.phases import StillSecret, phases_of
from kubosen.afteraction.replay import replay
from kubosen.afteraction.report import report_body, report_file
from kubosen.afteraction.score_chart import points_over_time
from kubosen.afteraction.tracks import tracks_of
from kubosen.model.hexes import distance
from kubosen.model.terms import JAPAN, SIDES
from tests.support.brawl import brawl, finished, first


@pytest.mark.parametrize("make", [replay, report_body, report_file])
def test_nothing_is_available_until_the_game_is_over(make):
    with pytest.raises(StillSecret):
        make(first(lambda game: game.shown.turn == 3))


def test_each_side_replays_what_it_was_told_and_no_more():
    game = finished()
    recording = json.loads(b"".join(unpacked(packed(replay(game)))))
    events = [event for phase in recording["events"] for event in phase]
    assert len(events) == len(game.history.events)
    for side in SIDES:
        told = [{k: v for k, v in e.items() if k != "told"} for e in events if side in e["told"]]
        assert told == json.loads(json.dumps([event.to_dict() for event in game.log(side)]))
        views = recording["views"][side]
        assert len(views) == game.battle.scenario.turns * 6
        assert not any(view["revealed"] for view in views)
        assert not any("ships" in m for view in views for m in view["markers"] if m["side"] != side)


def test_a_replayed_view_is_the_one_that_the_side_had():
    had = {}
    for game in brawl():
        if game.shown.step == "reorganise" and game.to_move is JAPAN and not game.pending:
            had[game.shown.turn - 1] = game.view(JAPAN).to_dict()
    views = replay(game)["views"]["japan"]
    for turn in range(1, game.battle.scenario.turns):
        view = views[turn * 6 - 1]
        assert (view["enemy"], view["own"]["air"]) == (had[turn]["enemy"], had[turn]["own"]["air"])
        assert [m["hex"] for m in view["markers"]] == [m["hex"] for m in had[turn]["markers"]]


@pytest.mark.parametrize("scenario", ["eastern-solomons", "guadalcanal"])
def test_tracks_pass_through_every_true_position_by_sea(scenario):
    game = finished(scenario)
    board, phases = game.battle.board, phases_of(game)
    tracks = tracks_of(board, phases)
    drawn = {(t.side, t.fleet.id, fix.hex) for t in tracks for fix in t.fixes}
    for phase in phases:
        for side, force in phase.after.forces.items():
            assert {(side, m.id, m.hex) for m in force.markers.values() if m.ships} <= drawn
    for track in tracks:
        assert track.fleet.ships
        for a, b in zip(track.fixes, track.fixes[1:], strict=False):
            assert board.voyages(b.hex)[a.hex] == distance(a.hex, b.hex) <= 3


def test_the_score_runs_from_nothing_to_the_result():
    game = finished()
    points = points_over_time(game.battle, phases_of(game), JAPAN)
    assert (points[0], points[-1]) == (0, game.result.japan.total)
    assert len(set(points)) > 2
