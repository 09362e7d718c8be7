"""Saves of every format there has been must open for ever. Never make an old sample again."""

import gzip
from pathlib import Path
from random import Random

import pytest

from kubosen.afteraction.report import report_body
from kubosen.model.events import Engaged, LongRangeWarning, Raid
from kubosen.saves.file import dumps, loads
from kubosen.saves.schema import FORMAT
from kubosen.saves.verify import verify
from tests.support.brawl import brawling_order

every_format = pytest.mark.parametrize("version", range(1, FORMAT + 1))


def sample(version, name):
    path = Path(__file__).parent / "samples" / f"format-{version}-{name}.json.gz"
    return loads(gzip.decompress(path.read_bytes()))


@every_format
def test_a_game_in_progress_can_be_undone_and_played_to_the_end(version):
    game, players = sample(version, "playing")
    assert players == {"japan": "captain", "us": "human"}
    assert game.undo().verb == "strike"
    rng = Random(1)
    while game.to_move:
        game.play(brawling_order(game, rng))
    again = loads(dumps(game)).umpire
    assert again.result == game.result
    assert any(isinstance(event, Engaged) for event in again.history.events)
    assert verify(again).events == len(game.history.events)


@every_format
def test_a_finished_game_keeps_its_report_and_its_dice(version):
    game = sample(version, "finished").umpire
    assert "Turning points" in report_body(game)
    assert verify(game).rolls > 100


@every_format
def test_events_are_given_the_outcomes_that_they_lacked(version):
    game = sample(version, "finished").umpire
    events, sky = game.history.events, game.battle.rules.raid.sky
    raids = [event for event in events if isinstance(event, Raid) and event.sky]
    assert any(raid.sky_bonus for raid in raids)
    assert all(raid.sky_bonus == sky[raid.sky - 1] for raid in raids)
    assert {event.due - event.turn for event in events if isinstance(event, LongRangeWarning)} == {
        1
    }


@pytest.mark.parametrize("version", range(2, FORMAT + 1))
def test_an_advanced_game_in_mid_turn_keeps_all_that_its_rules_put_on_the_table(version):
    game = sample(version, "advanced").umpire
    state, rng = game.table.state, Random(1)
    forces, scouts = state.forces.values(), state.forces[game.to_move].scouts
    assert state.phase and state.weather.clouds and scouts
    assert any(f.submarines and f.fixes for f in forces) and any(f.arms.for_land for f in forces)
    assert any(marker.report for force in forces for marker in force.markers.values())
    assert str(game.undo()) == f"scout {scouts[-1]}"
    while game.to_move:
        game.play(brawling_order(game, rng))
    again = loads(dumps(game)).umpire
    assert verify(again).events == len(game.history.events)
    assert "submarine attack at" in report_body(again)
