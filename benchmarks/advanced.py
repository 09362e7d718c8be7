"""The time of an advanced game between captains, as a ratio to a standard one.

    python benchmarks/advanced.py --games 40

The two take turns on each seed, so that a busy spell slows both.
"""

import argparse
import time

from kubosen.files.battles import read_battle
from kubosen.lab.pairing import Entrant, Pairing, play

BATTLES = ("eastern-solomons", "coral-sea", "midway", "santa-cruz", "guadalcanal", "savo-island")
RULESETS = ("standard", "advanced")


def seconds(pairing: Pairing, number: int) -> float:
    start = time.process_time()
    play(pairing, 1, number)
    return time.process_time() - start


def report(name: str, times: list[list[float]]) -> None:
    standard, advanced = (sum(each) / len(times) for each in zip(*times, strict=True))
    print(f"{name:18}{standard:7.3f} s{advanced:7.3f} s{advanced / standard:7.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=40, help="of each battle and ruleset")
    games, captain, pooled = parser.parse_args().games, Entrant.named("captain"), []
    for name in BATTLES:
        pair = [Pairing(read_battle(name, rules), captain, captain) for rules in RULESETS]
        # The first game fills the battle's caches, and is left out.
        times = [[seconds(each, number) for each in pair] for number in range(games + 1)][1:]
        report(name, times)
        pooled += times
    report("all", pooled)


if __name__ == "__main__":
    main()
