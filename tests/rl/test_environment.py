import subprocess
import sys
from itertools import islice
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from kubosen import Game, IllegalAction
from kubosen.files.battles import shipped_scenarios
from kubosen.model.terms import SIDES
from kubosen.rl import decode, encode, env
from kubosen.rl.features import Features
from tests.support.brawl import brawl
from tests.support.positions import dummy, fleet, position, ship


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice on style, such as agents' names
def test_pettingzoos_own_tests():
    api_test(env(scenario="eastern-solomons"), num_cycles=1000)
    seed_test(lambda: env(scenario="savo-island"))


@pytest.mark.parametrize("scenario", shipped_scenarios())
def test_the_mask_is_exactly_the_legal_orders_and_observations_fit_their_space(scenario):
    space = env(scenario).observation_space("us")
    for umpire in islice(brawl(scenario), 0, None, 5):
        for side in SIDES:
            view = umpire.view(side)
            seen = encode(view)
            assert space.contains(seen)
            numbers = np.flatnonzero(seen["action_mask"])
            assert len(numbers) == len(view.actions)
            if view.actions:
                assert str(decode(view, 0)) == "end"
                assert decode(view, numbers[-1]) in view.actions


def test_it_is_the_same_game_as_the_api_plays_and_rewards_the_winner():
    table, game, rng = env("savo-island"), Game.new("savo-island", seed=5), Random(1)
    table.reset(seed=5)
    while not game.over:
        assert (table.agent_selection, table.rewards) == (game.to_move, {"japan": 0, "us": 0})
        orders = table.legal_orders()
        assert sorted(orders.values()) == sorted(map(str, game.legal_actions()))
        number = rng.choice(list(orders))
        table.step(number)
        game.play(orders[number])
    assert table.view("us").to_dict() == game.view("us").to_dict()
    assert table.rewards[game.result.winner] == 1
    assert sum(table.rewards.values()) == 0
    assert table.infos["japan"]["margin"] == -table.infos["us"]["margin"] == game.result.margin


@pytest.mark.parametrize("scenario", shipped_scenarios())
def test_an_observation_owes_nothing_to_the_views_before_it(scenario):
    for number, umpire in enumerate(brawl(scenario)):
        view = umpire.view(SIDES[number // 50 % 2])
        seen = encode(view)["observation"].tobytes()
        if number % 3 == 0:
            assert seen.startswith(Features(view.battle, view.side).of(view))


def test_an_action_outside_the_mask_changes_nothing():
    table = env("savo-island", render_mode="ansi")
    table.reset(seed=1)
    before = table.render()
    for number in (np.argmin(table.observe("japan")["action_mask"]), -1, 10**9):
        with pytest.raises(IllegalAction, match="not in the action mask"):
            table.step(number)
    assert table.render() == before


def test_one_seed_fixes_a_run_of_different_games():
    def run():
        table = env()
        return [
            table.reset(seed) or table.observe("japan")["observation"].tobytes()
            for seed in (7, None, None)
        ]

    assert run() == run()
    assert len(set(run())) == 3


def test_the_enemys_secrets_change_its_own_observation_alone():
    sea = position(
        [fleet("1010", ship("Kaga CV", D3A=9))], [fleet("1013", "Wasp CV"), dummy("1015")]
    )

    def seen():
        return [encode(sea.view(side))["observation"].tobytes() for side in SIDES]

    japan, us = seen()
    sea.change("us", "wasp", damage=3).change("us", "F1", ships=())
    sea.change("us", "D1", ships=("wasp",))
    assert (seen()[0] == japan, seen()[1] == us) == (True, False)
    sea.change("us", "D1", hex="1016")
    assert seen()[0] != japan


def test_without_pettingzoo_it_names_the_extra():
    code = "import sys; sys.modules['numpy'] = None; import kubosen.rl"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert "pip install" in run.stderr and "pettingzoo>=" in run.stderr
