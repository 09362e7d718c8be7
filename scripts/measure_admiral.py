"""The admiral's strength, one game at a time, so that a long run can stop and go on.

    python scripts/measure_admiral.py play results.jsonl [--share 0/2] [--only PART]
    python scripts/measure_admiral.py table results.jsonl

Each seed is played from both sides. Processes given different shares can append to one file.
"""

import argparse
import json
import time
from collections.abc import Sequence
from itertools import product
from operator import itemgetter
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any, NamedTuple

from kubosen.bots.admiral import BUDGET, Admiral
from kubosen.bots.bot import bot_maker
from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.fog.view import View
from kubosen.lab.stats import rate
from kubosen.model.actions import Action
from kubosen.model.events import Event
from kubosen.model.terms import ENEMY, JAPAN, SIDES, Side
from kubosen.rules.dice import Dice
from kubosen.umpire.runner import play_game
from kubosen.umpire.umpire import Umpire

MAIN = "eastern-solomons"
TRICKS = ("OneHex", "Rush", "AllCap", "Pinpricks", "Scouts", "Hiding")


class Fixture(NamedTuple):
    part: str
    scenario: str
    budget: int
    opponent: str
    seed: int
    side: str


class Timed(Admiral):
    def __init__(self, budget: int) -> None:
        super().__init__(budget)
        self.seconds: list[float] = []

    def orders(self, view: View, log: Sequence[Event], rng: Random) -> list[Action]:
        start = time.process_time()
        orders = super().orders(view, log, rng)
        self.seconds.append(time.process_time() - start)
        return orders


def fixtures() -> list[Fixture]:
    """Seed by seed, so that a run cut short says something of every part."""
    others = [name for name in shipped_scenarios() if name != MAIN]
    tricks = [f"kubosen.bots.tricks:{name}" for name in TRICKS]
    parts = (
        ("main", 100, BUDGET, [MAIN], ["captain"]),
        ("others", 20, BUDGET, others, ["captain"]),
        ("tricks", 15, BUDGET, [MAIN], tricks),
        ("budget", 20, 4 * BUDGET, [MAIN], ["captain"]),
    )
    games = [
        (seed / seeds, Fixture(part, scenario, budget, opponent, seed, str(side)))
        for part, seeds, budget, scenarios, opponents in parts
        for seed, scenario, opponent, side in product(range(seeds), scenarios, opponents, SIDES)
    ]
    return [fixture for _, fixture in sorted(games, key=itemgetter(0))]


def play(fixture: Fixture) -> dict[str, Any]:
    key, side, admiral = f"trial {fixture.seed}", Side(fixture.side), Timed(fixture.budget)
    umpire = Umpire.begin(read_battle(fixture.scenario), Dice.from_seed(key))
    play_game(umpire, {side: admiral, ENEMY[side]: bot_maker(fixture.opponent)()}, key)
    result = umpire.result
    assert result
    return fixture._asdict() | {
        "score": 0.5 if result.winner is None else float(result.winner is side),
        "margin": result.margin if side is JAPAN else -result.margin,
        "seconds": round(sum(admiral.seconds), 2),
        "longest_step": round(max(admiral.seconds), 2),
    }


def read(path: Path) -> dict[Fixture, dict[str, Any]]:
    lines = path.read_text().splitlines() if path.exists() else []
    games = [json.loads(line) for line in lines if line.endswith("}")]
    return {Fixture(*[game[name] for name in Fixture._fields]): game for game in games}


def row(name: str, games: list[dict[str, Any]]) -> None:
    if not games:
        return
    # Half points are rounded down.
    interval = rate(int(sum(game["score"] for game in games)), len(games)).interval
    low, high = interval or (0, 1)
    sides = [[game["score"] for game in games if game["side"] == side] for side in SIDES]
    cells = [
        name,
        str(len(games)),
        f"{mean(game['score'] for game in games):.0%} ({low:.0%} to {high:.0%})",
        " / ".join(f"{mean(scores):.0%}" if scores else "none" for scores in sides),
        f"{mean(game['margin'] for game in games):+.0f}",
        f"{mean(game['seconds'] for game in games):.1f}",
        f"{max(game['longest_step'] for game in games):.1f}",
    ]
    print(f"| {' | '.join(cells)} |")


def table(path: Path) -> None:
    games = list(read(path).values())

    def those(**wanted: object) -> list[dict[str, Any]]:
        return [game for game in games if wanted.items() <= game.items()]

    print("| Against | Games | Score (95%) | As Japan / US | Margin | s a game | Longest step, s |")
    print("|---|---|---|---|---|---|---|")
    row(f"Captain, `{MAIN}`", those(part="main"))
    row("Captain, the other battles", those(part="others"))
    for scenario in shipped_scenarios():
        row(f"of which `{scenario}`", those(part="others", scenario=scenario))
    for name in TRICKS:
        row(f"`{name}`", those(opponent=f"kubosen.bots.tricks:{name}"))
    larger = those(part="budget")
    row(f"Captain, as `admiral:{4 * BUDGET}`", larger)
    played = {(game["seed"], game["side"]) for game in larger}
    same = [game for game in those(part="main") if (game["seed"], game["side"]) in played]
    row("the same games at the default", same)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=("play", "table"))
    parser.add_argument("results", type=Path)
    parser.add_argument("--share", default="0/1", help="this process's seeds, such as 1/2")
    parser.add_argument("--only", choices=("main", "others", "tricks", "budget"), action="append")
    options = parser.parse_args()
    if options.command == "table":
        table(options.results)
        return
    mine, shares = map(int, options.share.split("/"))
    for fixture in fixtures():
        wanted = fixture.seed % shares == mine and (
            not options.only or fixture.part in options.only
        )
        if wanted and fixture not in read(options.results):
            line = json.dumps(play(fixture))
            with options.results.open("a") as results:
                results.write(f"{line}\n")


if __name__ == "__main__":
    main()
