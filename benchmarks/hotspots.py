"""The profile's top entries for one of the workloads in speed.py.

uv run --extra rl --group benchmark python benchmarks/hotspots.py random|captain|ships|turns
"""

import argparse
import cProfile
import pstats
from functools import partial

from speed import RULES, SCENARIO, captains, larger_battles, random_kubosen

from kubosen.files.battles import read_battle


def main() -> None:
    workloads = {
        "random": random_kubosen,
        "captain": partial(captains, read_battle(SCENARIO, RULES)),
    }
    workloads |= {what: partial(captains, battle) for what, battle in larger_battles().items()}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", choices=workloads)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--top", type=int, default=15)
    parser.add_argument("--sort", choices=("tottime", "cumtime"), default="tottime")
    options = parser.parse_args()
    play = workloads[options.workload]
    play(options.games)
    with cProfile.Profile() as profile:
        for seed in range(options.games):
            play(seed)
    pstats.Stats(profile).strip_dirs().sort_stats(options.sort).print_stats(options.top)


if __name__ == "__main__":
    main()
