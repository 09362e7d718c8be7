"""The engine's speed beside Catanatron's, in one run. See docs/speed.md.

uv run --extra rl --group benchmark python benchmarks/speed.py [--only NAME] [--rounds N]
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import catanatron
from catanatron_gym.envs.catanatron_env import CatanatronEnv
from msgspec import Struct
from msgspec.structs import replace

from kubosen import Game
from kubosen.files.battles import checked_battle, read_battle
from kubosen.lab.pairing import Entrant, Pairing, play
from kubosen.model.battle import Battle
from kubosen.model.scenario import SideEntry
from kubosen.rl import OnePlayer, env
from kubosen.rl.encoding import Observation

SCENARIO, RULES = "eastern-solomons", "first-edition"
SCALE = 10
GAMES_A_ROUND = 5
COPIES = 500


class Figure(Struct):
    name: str
    ours: str
    baseline: str
    ratio: float
    least: float = 0.0
    most: float = float("inf")


def cpu(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def catan(seed: int) -> catanatron.Game:
    colours = (catanatron.Color.RED, catanatron.Color.BLUE)
    return catanatron.Game([catanatron.RandomPlayer(c) for c in colours], seed=seed + 1)


def random_catan(seed: int) -> int:
    game = catan(seed)
    game.play()
    return len(game.state.actions)


def random_kubosen(seed: int) -> int:
    """Decisions made. Changes of battle orders cost nearly nothing, so the player makes none."""
    game, choose, decisions = Game.new(SCENARIO, seed, RULES), random.Random(seed).choice, 0
    while not game.over:
        game.play(choose(game.legal_actions(battle_orders=False)))
        decisions += 1
    return decisions


def catan_episode(table: CatanatronEnv, seed: int) -> int:
    choose, steps, over = random.Random(seed).choice, 0, False
    _, info = table.reset(seed=seed + 1)
    while not over:
        _, _, ended, cut_short, info = table.step(choose(info["valid_actions"]))
        steps, over = steps + 1, ended or cut_short
    return steps


def allowed(observation: Observation) -> Any:
    return observation["action_mask"].view(bool).nonzero()[0]


def one_player_episode(table: OnePlayer, seed: int) -> int:
    choose, steps, over = random.Random(seed).choice, 0, False
    observation, _ = table.reset(seed=seed)
    while not over:
        observation, _, over, _, _ = table.step(choose(allowed(observation)))
        steps += 1
    return steps


def two_player_episode(table: Any, seed: int) -> int:
    choose, steps = random.Random(seed).choice, 0
    table.reset(seed=seed)
    while True:
        observation, _, over, _, _ = table.last()
        if over:
            return steps
        table.step(choose(allowed(observation)))
        steps += 1


def captains(battle: Battle, seed: int) -> int:
    play(Pairing(battle, Entrant.named("captain"), Entrant.named("captain")), 0, seed)
    return 1


def in_turn(rounds: int, games: int, *players: Callable[[int], int]) -> list[tuple[float, int]]:
    """Each player's CPU seconds and count. They alternate, so that a busy spell hits all alike."""
    seconds, counts = [0.0] * len(players), [0] * len(players)
    for player in players:
        player(rounds * games)  # imports and caches
    for first in range(0, rounds * games, games):
        for index, player in enumerate(players):
            start = time.process_time()
            counts[index] += sum(player(seed) for seed in range(first, first + games))
            seconds[index] += time.process_time() - start
    return list(zip(seconds, counts, strict=True))


def decisions(rounds: int) -> Iterator[Figure]:
    runs = in_turn(rounds, GAMES_A_ROUND, random_catan, random_kubosen)
    peer, ours = (count / seconds for seconds, count in runs)
    yield Figure(
        "Random decisions a second", f"{ours:,.0f}", f"{peer:,.0f}", ours / peer, least=1.5
    )


def environments(rounds: int) -> Iterator[Figure]:
    """A one-player step includes the random opponent's replies, on both sides of the ratio."""
    players = {"peer": partial(catan_episode, CatanatronEnv())}
    for name, battle_orders in (("", True), (", no battle orders", False)):
        one = OnePlayer(SCENARIO, RULES, opponent="random", battle_orders=battle_orders)
        two = env(SCENARIO, RULES, battle_orders=battle_orders)
        players[f"Gymnasium steps{name}"] = partial(one_player_episode, one)
        players[f"PettingZoo steps{name}"] = partial(two_player_episode, two)
    runs = in_turn(rounds, GAMES_A_ROUND, *players.values())
    peer, *rates = (count / seconds for seconds, count in runs)
    for name, ours in zip(list(players)[1:], rates, strict=True):
        yield Figure(name, f"{ours:,.0f}/s", f"{peer:,.0f}/s", ours / peer, least=1.5)


def cloning(rounds: int) -> Iterator[Figure]:
    def each(copy: Callable[[], object]) -> float:
        return cpu(lambda: all(copy() for _ in range(COPIES))) / COPIES * 1e6

    ours, peers = [], []
    for seed in range(rounds):
        game, choose = Game.new(SCENARIO, seed, RULES), random.Random(seed).choice
        for _ in range(random_kubosen(seed) // 2):
            game.play(choose(game.legal_actions()))
        half, peer = random_catan(seed) // 2, catan(seed)
        while len(peer.state.actions) < half and peer.winning_color() is None:
            peer.play_tick()
        ours.append(each(game.clone))
        peers.append(each(peer.copy))
    us, them = statistics.mean(ours), statistics.mean(peers)
    yield Figure("A copy in mid-game", f"{us:.1f} µs", f"{them:.0f} µs", us / them, most=0.1)


def whole_game(rounds: int) -> Iterator[Figure]:
    runs = in_turn(
        rounds, GAMES_A_ROUND, random_catan, partial(captains, read_battle(SCENARIO, RULES))
    )
    peer, ours = (seconds / rounds / GAMES_A_ROUND for seconds, _ in runs)
    yield Figure(
        "Captain against captain", f"{ours:.3f} s", f"{peer:.3f} s", ours / peer, most=1.83
    )


def multiplied(side: SideEntry) -> SideEntry:
    """Every fleet ten times over, air groups and all."""
    fleets = tuple(
        replace(
            fleet,
            name=f"{fleet.name} {copy}",
            ships=tuple(replace(ship, name=f"{ship.name} {copy}") for ship in fleet.ships),
        )
        for copy in range(SCALE)
        for fleet in side.fleets
    )
    return replace(side, fleets=fleets)


def larger_battles() -> dict[str, Battle]:
    usual = read_battle(SCENARIO, RULES)
    scenario = usual.scenario
    larger = {
        "turns": replace(scenario, turns=scenario.turns * SCALE),
        "ships": replace(scenario, japan=multiplied(scenario.japan), us=multiplied(scenario.us)),
    }
    return {what: checked_battle(big, usual.rules, usual.map) for what, big in larger.items()}


def scaling(rounds: int) -> Iterator[Figure]:
    battles = {"usual": read_battle(SCENARIO, RULES)} | larger_battles()
    runs = in_turn(rounds, 1, *(partial(captains, battle) for battle in battles.values()))
    usual, *others = (seconds / games for seconds, games in runs)
    for what, took in zip(list(battles)[1:], others, strict=True):
        yield Figure(
            f"Ten times the {what}", f"{took:.2f} s", f"{usual:.3f} s", took / usual, most=15
        )


def simulate(games: int, jobs: int) -> tuple[float, float]:
    """Seconds on the clock for the real command, and its peak memory in MB."""
    command = [sys.executable, "-m", "kubosen", "simulate", SCENARIO, "--json", "--seed", "1"]
    command += ["--japan", "captain", "--us", "captain", "--rules", RULES]
    command += ["--games", str(games), "--jobs", str(jobs)]
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit("kubosen simulate failed.")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def processes(rounds: int) -> Iterator[Figure]:
    """The one figure that needs clock time, and so two idle cores."""
    games = 40 * rounds
    (one, peak), (two, _) = simulate(games, 1), simulate(games, 2)
    rates = f"{games / two:.1f}/s", f"{games / one:.1f}/s"
    yield Figure("Games, two processes to one", *rates, one / two, least=1.7)
    _, short = simulate(games // 4, 1)
    name = f"Memory, {games} games to {games // 4}"
    yield Figure(name, f"{peak:.1f} MB", f"{short:.1f} MB", peak / short, most=1.05)


MEASURES = {
    f.__name__: f for f in (decisions, environments, cloning, whole_game, scaling, processes)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=MEASURES, action="append")
    parser.add_argument("--rounds", type=int, default=10)
    options = parser.parse_args()
    missed = False
    print(f"{'':36}{'Kubosen':>12}{'baseline':>12}{'ratio':>8}  target")
    for name in options.only or MEASURES:
        for f in MEASURES[name](options.rounds):
            target = f"at least {f.least:g}" if f.least else f"at most {f.most:g}"
            target = "" if target.endswith("inf") else target
            if not f.least <= f.ratio <= f.most:
                missed, target = True, f"{target}: MISSED"
            print(f"{f.name:36}{f.ours:>12}{f.baseline:>12}{f.ratio:>8.3g}  {target}", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
