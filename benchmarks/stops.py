"""How often the table stops for a player who accepts every plan against the captain.

    python benchmarks/stops.py --games 50

The server's own code says which steps pass. A stop takes one press, and is empty if the staff's
plan has no order. A lull takes none. Each combat report takes one more, unless they are skipped.
"""

import argparse
from collections import Counter
from random import Random
from statistics import mean, stdev

from kubosen.bots.captain import Captain
from kubosen.files.battles import read_battle
from kubosen.model.actions import END
from kubosen.model.battle import Battle
from kubosen.model.events import Bombardment, Raid, SurfaceBattle
from kubosen.model.terms import SIDES, Side
from kubosen.rules.dice import Dice
from kubosen.server import jobs, standing
from kubosen.server.match import Match
from kubosen.umpire.runner import play_step
from kubosen.umpire.umpire import Umpire

REPORTED = (Raid, SurfaceBattle, Bombardment)


def play(battle: Battle, side: Side, seed: int) -> Counter[str]:
    match = Match.around(Umpire.begin(battle, Dice.from_seed(seed)), side, "captain")
    umpire, rng, counts = match.umpire, Random(seed), Counter[str]()
    while mover := umpire.to_move:
        view = umpire.view(mover)
        if mover is not side:
            play_step(umpire, Captain(), rng)
        elif standing.passes(match, view):
            umpire.play(END)
        else:
            plan = jobs.staff_plan(view, umpire.log(side), str(seed)).orders
            lull = standing.lull(match, view, plan)
            counts["lulls" if lull else "stops"] += 1
            counts["empty"] += not lull and list(plan) == [END]
            match.play(side, plan)
    counts["reports"] = sum(isinstance(event, REPORTED) for event in umpire.log(side))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="eastern-solomons")
    parser.add_argument("--games", type=int, default=50, help="for each side")
    chosen = parser.parse_args()
    battle = read_battle(chosen.scenario)
    for side in SIDES:
        games = [play(battle, side, seed) for seed in range(chosen.games)]
        for name in ("stops", "empty", "lulls", "reports"):
            counts = [game[name] for game in games]
            error = 1.96 * stdev(counts) / len(counts) ** 0.5
            print(f"{side:6}{name:8}{mean(counts):5.1f} ± {error:.1f}, at most {max(counts)}")


if __name__ == "__main__":
    main()
