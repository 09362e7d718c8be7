"""For the lab's tests: a short battle, bots that misbehave, and the command in this process."""

import os
import random
import re
import sys
from pathlib import Path

import pytest

from kubosen.cli import main
from kubosen.files.battles import shipped_scenarios
from kubosen.lab.outcome import MEASURES, Outcome
from kubosen.model.terms import JAPAN, US

ROOT = Path(__file__).parent.parent.parent
RANDOM = ("--japan", "random", "--us", "random")
TRAINING = ("train", "savo-island", "--first-games", 1, "--games", 1)


def short_battle(folder, turns=2, **swaps):
    """The first turns of the Eastern Solomons, in a file."""
    text = shipped_scenarios()["eastern-solomons"].read_text(encoding="utf-8")
    text = re.sub(r"(?m)^turns = \d+", f"turns = {turns}", text)
    for old, new in swaps.items():
        assert old in text
        text = text.replace(old, new)
    path = folder / "short.toml"
    path.write_text(text, encoding="utf-8")
    return path


def command(monkeypatch, capsys, *words):
    """Status, output and errors."""
    monkeypatch.setattr(sys, "argv", ["kubosen", *map(str, words)])
    with pytest.raises(SystemExit) as ended:
        main()
    return ended.value.code or 0, *capsys.readouterr()


def outcome(margin, **measures):
    winner = JAPAN if margin > 0 else US if margin else None
    counts = dict.fromkeys(MEASURES, 0) | {"margin": margin} | measures
    return Outcome(winner, "marginal" if margin else "draw", counts, {}, {})


def example(page):
    """The first Python block of a page of the docs."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return text.split("```python\n")[1].split("```")[0]


def two_versions():
    """In this folder, two bots that differ only in their `tuning.py`. Returns their names."""
    for age, rule in (("old", "view.actions[-1]"), ("new", "rng.choice(view.actions)")):
        Path(age).mkdir()
        Path(age, "tuning.py").write_text(f"def pick(view, rng): return {rule}")
        Path(age, "mybot.py").write_text(
            "import tuning\nclass Bot:\n def orders(self, view, log, rng):"
            " return [tuning.pick(view, rng)]"
        )
    return "old/mybot.py:Bot", "new/mybot.py:Bot"


class Idle:
    def orders(self, view, log, rng):
        return ["end"]


class Careless:
    """Prints, counts its calls, and uses the global generator."""

    def __init__(self):
        self.calls = 0

    def orders(self, view, log, rng):
        self.calls += 1
        if self.calls == 1:
            print("thinking")
        return [random.choice(view.actions) if self.calls < 40 else "end"]


class Raises:
    def orders(self, view, log, rng):
        return [view.to_dict()["weather"]]


class Exits:
    def orders(self, view, log, rng):
        sys.exit(0)


class Dies:
    def orders(self, view, log, rng):
        os._exit(1)


class Cheats:
    def orders(self, view, log, rng):
        return ["move F1 0101"]


class Silent:
    def orders(self, view, log, rng):
        return []


class Bare:
    def orders(self, view, log, rng):
        return "end"


class Spins:
    def orders(self, view, log, rng):
        while True:
            rng.random()


class Budgeted(Idle):
    def __init__(self, budget=1):
        self.budget = budget
