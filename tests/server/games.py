"""Prepared games, and small ways to speak of answers."""

from random import Random

from kubosen.files.battles import read_battle
from kubosen.model.actions import END
from kubosen.rules.dice import Dice
from kubosen.umpire.umpire import Umpire


def fresh(seed=1, scenario="eastern-solomons"):
    return Umpire.begin(read_battle(scenario), Dice.from_seed(seed))


def at_step(step, side="japan", seed=1):
    umpire = fresh(seed)
    while (umpire.view(umpire.to_move).step, umpire.to_move) != (step, side):
        umpire.play(END)
    return umpire


def after_random_orders(orders, seed=1):
    umpire, rng = fresh(seed), Random(seed)
    for _ in range(orders):
        umpire.play(rng.choice(umpire.view(umpire.to_move).actions))
    return umpire


def texts(view, verb=None):
    return [action["text"] for action in view["actions"] if verb in (None, action["verb"])]


def refused(response):
    body = response.json()
    assert body["message"]
    return response.status_code, body["error"]
