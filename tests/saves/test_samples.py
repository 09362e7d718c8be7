"""Saves of every format there has been must open for ever. Never make an old sample again."""

import gzip
from pathlib import Path
from random import Random

import pytest

from kubosen.afteraction.report import report_body
from kubosen.saves.file import dumps, loads
from kubosen.saves.schema import FORMAT
from kubosen.saves.verify import check_throw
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
    assert loads(dumps(game)).umpire.result == game.result


def test_a_finished_game_keeps_its_report_and_its_dice(version):
    game = sample(version, "finished").umpire
    assert "Turning points" in report_body(game)
    assert len(game.history.throws) > 100
    for throw in game.history.throws:
        check_throw(game.table.dice, throw)
