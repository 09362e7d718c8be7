"""The admiral's CPU time, in a battle of the usual size and in one with ten times the forces.

uv run --extra rl --group benchmark python benchmarks/admiral.py
"""

import argparse
import time
from random import Random

from speed import RULES, SCENARIO, larger_battles

from kubosen.bots.admiral import Admiral
from kubosen.bots.captain import Captain
from kubosen.files.battles import read_battle
from kubosen.model.battle import Battle
from kubosen.model.terms import JAPAN
from kubosen.rules.dice import Dice
from kubosen.umpire.runner import play_step
from kubosen.umpire.umpire import Umpire


def steps(battle: Battle, turns: int) -> dict[str, list[tuple[float, float]]]:
    """By kind, the seconds of Japan's steps: the admiral's, and the captain's in his place."""
    umpire, rng = Umpire.begin(battle, Dice.from_seed(1)), Random(1)
    found: dict[str, list[tuple[float, float]]] = {}
    while (side := umpire.to_move) and umpire.turn <= turns:
        step, began = umpire.clock[2], time.process_time()
        play_step(umpire.clone() if side is JAPAN else umpire, Captain(), rng)
        if side is JAPAN:
            between = time.process_time()
            play_step(umpire, Admiral(), rng)
            found.setdefault(step, []).append((time.process_time() - between, between - began))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=12)
    turns = parser.parse_args().turns
    battles = {"Usual": read_battle(SCENARIO, RULES), "Ten times": larger_battles()["ships"]}
    for name, battle in battles.items():
        found = steps(battle, turns)
        ours, his = map(
            sum, zip(*[pair for pairs in found.values() for pair in pairs], strict=True)
        )
        print(f"{name}: {ours:.1f} s, {ours / his:.0f} times the captain's. Longest steps:")
        print("   ", ", ".join(f"{step} {max(pairs)[0]:.2f} s" for step, pairs in found.items()))


if __name__ == "__main__":
    main()
