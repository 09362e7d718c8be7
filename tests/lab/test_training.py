"""Training credits every point to some fleet, learns from that, and goes on where it stopped."""

from pathlib import Path
from random import Random

import numpy as np
import pytest

from kubosen import Game, make_bot
from kubosen.bots.admiral.value import SIGNS
from kubosen.files.battles import read_battle
from kubosen.lab.pairing import Entrant, Pairing
from kubosen.lab.training.course import weights_named
from kubosen.lab.training.fitting import Network, fit, forecast, returns
from kubosen.lab.training.league import pupil
from kubosen.lab.training.lessons import joined, lessons_in
from kubosen.lab.training.records import play_for_record
from kubosen.lab.training.variations import vary
from tests.support.lab import TRAINING


def lessons(battle, number=1):
    record = play_for_record(Pairing(battle, pupil([]), Entrant.named("captain")), 1, number)
    return lessons_in(battle, record)


@pytest.mark.parametrize(
    ("scenario", "rules"),
    [
        ("midway", "advanced"),
        ("coral-sea", "standard"),
        ("eastern-solomons", "standard"),
        ("santa-cruz", "first-edition"),
        ("savo-island", "quick"),
    ],
)
def test_from_every_position_the_fleets_credits_add_up_to_the_result(scenario, rules):
    game = lessons(vary(read_battle(scenario, rules), Random(1)))
    to_come = returns(game, game.stakes, trust=1) @ SIGNS * game.sign
    assert to_come.any()
    assert game.standing + np.bincount(game.position, to_come) == pytest.approx(
        game.margin, abs=0.01
    )


def test_a_varied_battle_keeps_the_ship_that_an_objective_names():
    midway = read_battle("midway")
    ships = [vary(midway, Random(seed)).ships for seed in range(40)]
    assert all("akagi" in each for each in ships) and not all("kaga" in each for each in ships)


def test_fitting_foresees_games_that_it_has_not_seen():
    battle, rng = read_battle("savo-island"), np.random.default_rng(1)
    games = [lessons(battle, number) for number in range(16)]
    seen, unseen = joined(games[:12]), joined(games[12:])
    network = Network.new(seen.features.shape[1], rng)
    before = abs(forecast(network, unseen)[0] - unseen.margin).mean()
    fit(network, [seen], [1.0] * 40 + [0.85] * 20, rng)
    assert abs(forecast(network, unseen)[0] - unseen.margin).mean() < before / 2


def test_a_course_that_is_stopped_ends_as_one_that_is_not_and_its_weights_play(kubosen):
    status, said, _ = kubosen(*TRAINING, "--keep", "whole", "--generations", 1, "--jobs", 1)
    assert (status, said.count("Generation")) == (0, 2)
    kubosen(*TRAINING, "--keep", "parts", "--generations", 0, "--jobs", 1)
    played = Path("parts/games-0-0.pickle").stat().st_mtime_ns
    kubosen(*TRAINING, "--keep", "parts", "--generations", 1, "--jobs", 1)
    assert Path("parts/games-0-0.pickle").stat().st_mtime_ns == played
    assert Path("parts/weights-1.json").read_bytes() == Path("whole/weights-1.json").read_bytes()

    Path("mine.py").write_text(
        "from kubosen.bots.admiral import Admiral\n"
        "class Mine(Admiral):\n    weights = 'whole/weights-1.json'\n"
    )
    mine, shipped = make_bot("mine.py:Mine"), make_bot("admiral")
    mine_has, shipped_has = (
        bot.value(read_battle("savo-island")).weights for bot in (mine, shipped)
    )
    assert mine_has.made_by.startswith("kubosen train savo-island")
    assert mine_has != shipped_has
    game = Game.new("savo-island", seed=1)
    game.play_step(mine, Random(1))
    assert game.to_move == "us"


def test_a_course_can_begin_from_other_weights_and_names_the_rules_that_it_learnt(kubosen):
    more = "--keep", "on", "--generations", 0, "--jobs", 1, "--rules", "advanced", "--from"
    assert kubosen(*TRAINING, *more, "standard")[0] == 0
    start, end = weights_named("standard"), weights_named("on/weights-0.json")
    assert ("weather" in end.options, "weather" in start.options) == (True, False)
    assert end.layers != start.layers
    assert np.corrcoef(np.ravel(end.layers[0]), np.ravel(start.layers[0]))[0, 1] > 0.9

    Path("cut.json").write_text('{"made_by": "", "layers": [[[1]]], "spread": []}')
    for wrong, said in (("none.json", "Cannot read"), ("cut.json", "does not hold weights")):
        status, _, error = kubosen(*TRAINING, *more, wrong)
        assert (status, said in error) == (2, True)


def test_it_keeps_out_of_a_folder_that_is_not_this_courses(kubosen):
    status, _, error = kubosen(*TRAINING, "--keep", ".")
    assert (status, "has other files" in error) == (2, True)
    kubosen(*TRAINING, "--keep", "one", "--generations", 0, "--jobs", 1)
    status, _, error = kubosen(*TRAINING, "--keep", "one", "--seed", 2)
    assert (status, "holds another course" in error) == (2, True)
    Path("one/games-0-0.pickle").write_bytes(b"")
    status, _, error = kubosen(*TRAINING, "--keep", "one", "--jobs", 1)
    assert (status, "Cannot read" in error) == (2, True)
