"""One seed gives one game, whatever the version of Python and the order of its hashes."""

import builtins
import os
import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from random import Random

import kubosen
from kubosen import Game, make_bot
from kubosen.advice.odds import odds
from kubosen.belief import intelligence
from kubosen.bots import tricks
from kubosen.bots.bot import SHIPPED
from kubosen.files.battles import shipped_scenarios

TRICKS = [f"{tricks.__name__}:{kind.__name__}" for kind in tricks.TRICKS.values()]
BOTS = [name + ":6" * (name == "admiral") for name in SHIPPED] + TRICKS


def digest():
    """Of every bot's orders, and of the belief, the odds and a sample along the way."""
    found, rng, scenarios = sha256(), Random(1), sorted(shipped_scenarios())
    for index, name in enumerate(BOTS[::2]):
        game = Game.new(scenarios[index % len(scenarios)], seed=index)
        bots = {"japan": make_bot(name), "us": make_bot(BOTS[(2 * index + 1) % len(BOTS)])}
        while side := game.to_move:
            view, log = game.view(side), game.events(side)
            if strikes := [action for action in view.actions if action.verb == "strike"]:
                enemy = Game.sample(view, log, seed=1).view(view.enemy.side).to_dict()
                advice = intelligence(view, log), odds(view, log, strikes[:1], trials=1), enemy
                found.update(repr(advice).encode())
            game.play_step(bots[side], rng)
        found.update(repr(game.orders()).encode())
    return found.hexdigest()


def test_no_floats_are_added_with_sum_which_rounds_otherwise_from_python_3_12(monkeypatch):
    plain, package, places = sum, str(Path(kubosen.__file__).parent), set()

    def watched(items, start=0):
        total, caller = plain(items, start), sys._getframe(1)
        if isinstance(total, float) and caller.f_code.co_filename.startswith(package):
            places.add(f"{caller.f_code.co_filename}:{caller.f_lineno}: use math.fsum")
        return total

    monkeypatch.setattr(builtins, "sum", watched)
    digest()
    assert not places


def test_the_order_of_hashes_changes_nothing():
    def run(seed):
        command = [sys.executable, __file__]
        return subprocess.check_output(
            command, env=os.environ | {"PYTHONHASHSEED": seed}, text=True
        )

    first = run("1")
    assert re.fullmatch(r"\w{64}\n", first)
    assert run("2") == first


if __name__ == "__main__":
    print(digest())
