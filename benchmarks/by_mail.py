"""How often the move changes hands, with and without the by-mail preset.

    python benchmarks/by_mail.py --games 200

The captain gives every order for both sides, so each line counts the very same games. A step is
the player's if his standing orders ask him, and the move changes hands when the player asked is
not the one asked last. No courses are plotted, so each player is asked at every Fleet Operations.
"""

import argparse
from collections import Counter
from hashlib import sha256
from itertools import pairwise
from random import Random
from statistics import mean, stdev

from kubosen.advice.standing.common import Common
from kubosen.advice.standing.duty import duty
from kubosen.advice.standing.orders import PRESETS, StandingOrders
from kubosen.bots.captain import Captain
from kubosen.files.battles import read_battle
from kubosen.model.battle import Battle
from kubosen.model.terms import Side
from kubosen.rules.dice import Dice
from kubosen.umpire.umpire import Umpire

DECISIONS = ("strike", "move", "dash")


def play(battle: Battle, seed: int) -> dict[str, Counter[str]]:
    """For each preset: hand-overs, steps asked, and what is left to the staff."""
    umpire, rng = Umpire.begin(battle, Dice(sha256(b"%d" % seed).digest())), Random(seed)
    asked: dict[str, list[Side]] = {name: [] for name in PRESETS}
    counts: dict[str, Counter[str]] = {name: Counter() for name in PRESETS}
    while side := umpire.to_move:
        view, log = umpire.view(side), umpire.log(side)
        orders, common = Captain().orders(view, log, rng), Common.of(view, log)
        for name, steps in PRESETS.items():
            if duty(StandingOrders(steps), common).who == "player":
                asked[name].append(side)
            else:
                counts[name]["taken"] += sum(order.verb in DECISIONS for order in orders)
                counts[name]["sent"] += any(order.verb == "send" for order in orders)
        for order in orders:
            umpire.play(order)
    for name, sides in asked.items():
        counts[name]["asked"] = len(sides)
        counts[name]["changes"] = sum(a is not b for a, b in pairwise(sides))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="eastern-solomons")
    parser.add_argument("--games", type=int, default=200)
    chosen = parser.parse_args()
    battle = read_battle(chosen.scenario)
    games, turns = [play(battle, seed) for seed in range(chosen.games)], battle.scenario.turns
    for name in PRESETS:
        changes = [game[name]["changes"] / turns for game in games]
        error = 1.96 * stdev(changes) / len(games) ** 0.5
        print(
            f"{name:8} {mean(changes):.2f} ± {error:.2f} hand-overs a turn,",
            f"{max(changes):.2f} in the worst game, {mean(changes) * turns:.0f} a game;",
            f"{mean(game[name]['asked'] for game in games) / turns:.1f} steps asked a turn;",
            f"{sum(game[name]['taken'] for game in games)} strikes or moves left to the staff,",
            f"and {mean(game[name]['sent'] for game in games):.1f} long-range strikes a game",
        )


if __name__ == "__main__":
    main()
