from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from kubosen import BotError, Game, make_bot
from kubosen.rl import OnePlayer, encode, env
from tests.support.lab import Idle


def episode(table, seed=1):
    """Rewards, and the last `info`, for random orders."""
    rng, rewards, over = Random(0), [], False
    table.reset(seed=seed)
    while not over:
        _, reward, over, truncated, info = table.step(rng.choice(list(table.legal_orders())))
        assert not (truncated or info["illegal"])
        rewards.append(reward)
    return rewards, info


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("side", ["japan", "us"])
def test_gymnasiums_own_checks(side):
    check_env(gymnasium.make("Kubosen-v0", scenario="savo-island", side=side).unwrapped)


def test_it_is_the_same_game_as_the_api_plays():
    table, game = OnePlayer("savo-island", side="us"), Game.new("savo-island", seed=5)
    bot, bots_rng, rng = make_bot("captain"), Random("bot japan 5"), Random(1)
    seen, _ = table.reset(seed=5)
    while not game.over:
        if game.to_move == "japan":
            game.play_step(bot, bots_rng)
            continue
        orders = table.legal_orders()
        assert sorted(orders.values()) == sorted(map(str, game.legal_actions()))
        assert np.flatnonzero(table.action_masks()).tolist() == sorted(orders)
        assert all((seen[key] == part).all() for key, part in encode(game.view("us")).items())
        number = rng.choice(list(orders))
        seen, reward, over, _, info = table.step(number)
        game.play(orders[number])
    assert over
    assert (reward, info["margin"]) == (
        1 if game.result.winner == "us" else -1,
        -game.result.margin,
    )
    with pytest.raises(RuntimeError, match="reset"):
        table.step(0)


def test_each_reward_adds_up_to_what_it_names():
    def run(reward):
        return episode(OnePlayer("savo-island", reward=reward, battle_orders=False))

    (win, info), (margin, _), (points, _) = map(run, ("win", "margin", "points"))
    assert not any(win[:-1] + margin[:-1])
    assert any(points[:-1])
    assert (win[-1], margin[-1], sum(points)) == (np.sign(info["margin"]), *[info["margin"]] * 2)
    assert (
        sum(run(lambda view: view.turn)[0]) == Game.new("savo-island").view("us").to_dict()["turns"]
    )


def test_battle_orders_can_be_left_out_of_either_environment():
    def verbs(table):
        table.reset(seed=1)
        return {order.split()[0] for order in table.legal_orders().values()}

    table = OnePlayer(battle_orders=False)
    mask = table.reset(seed=1)[0]["action_mask"]
    assert (mask == encode(table.view(), battle_orders=False)["action_mask"]).all()
    for kind in (OnePlayer, env):
        assert verbs(kind(battle_orders=False)) == verbs(kind()) - {"orders"} != verbs(kind())


@pytest.mark.parametrize("opponent", [Idle, Idle(), "tests.support.lab:Idle"])
def test_the_opponent_is_a_name_a_class_or_a_bot(opponent):
    table = OnePlayer("savo-island", opponent=opponent)
    table.reset(seed=1)
    table.step(0)
    game = Game.new("savo-island", seed=1)
    game.play("end")
    game.play("end")
    assert table.view().to_dict() == game.view("japan").to_dict()


def test_an_action_outside_the_mask_ends_the_step_and_says_so():
    table = OnePlayer("savo-island")
    seen, _ = table.reset(seed=1)
    assert table.step(np.argmin(seen["action_mask"]))[4] == {"illegal": True}
    assert table.view().step == "reorganise"


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"reward": "glory"}, "win, margin, points"),
        ({"side": "france"}, "'japan' or 'us'"),
        ({"opponent": 3}, "opponent must be"),
        ({"opponent": "nobody"}, "There is no bot"),
        ({"render_mode": "human"}, "render_mode"),
    ],
)
def test_a_wrong_argument_is_refused_at_once(wrong, message):
    with pytest.raises((ValueError, BotError), match=message):
        OnePlayer(**wrong)


def test_before_a_reset_it_says_what_to_call():
    table = OnePlayer("savo-island")
    for use in (lambda: table.step(0), table.view, table.legal_orders, table.action_masks):
        with pytest.raises(RuntimeError, match="reset"):
            use()
