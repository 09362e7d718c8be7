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

pytestmark = pytest.mark.parametrize("version", range(1, FORMAT + 1))


def sample(version, name):
    path = Path(__file__).parent / "samples" / f"format-{version}-{name}.json.gz"
    return loads(gzip.decompress(path.read_bytes()))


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


def test_a_finished_game_keeps_its_report_and_its_dice(version):
    game = sample(version, "finished").umpire
    assert "Turning points" in report_body(game)
    assert verify(game).rolls > 100


def test_events_are_given_the_outcomes_that_they_lacked(version):
    game = sample(version, "finished").umpire
    events, sky = game.history.events, game.battle.rules.raid.sky
    raids = [event for event in events if isinstance(event, Raid) and event.sky]
    assert any(raid.sky_bonus for raid in raids)
    assert all(raid.sky_bonus == sky[raid.sky - 1] for raid in raids)
    assert {event.due - event.turn for event in events if isinstance(event, LongRangeWarning)} == {
        1
    }
