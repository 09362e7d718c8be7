"""The figures in docs/admiral.md, one game at a time, so that a long run can stop and go on.

    python -m scripts.measure_admiral play results.jsonl [--share 0/2] [--only PART]
    python -m scripts.measure_admiral table results.jsonl

Processes that are given different shares can append to one file.
"""

import argparse
import json
import time
from collections.abc import Sequence
from itertools import pairwise, product
from operator import itemgetter
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any, NamedTuple

from kubosen.bots.admiral import Admiral, chance
from kubosen.bots.bot import make_bot
from kubosen.files.battles import read_battle
from kubosen.fog.view import View
from kubosen.lab.stats import Estimate, Sums
from kubosen.model.actions import Action
from kubosen.model.battle import Battle
from kubosen.model.events import Event
from kubosen.model.terms import ENEMY, JAPAN, SIDES, Side
from kubosen.rules.dice import Dice
from kubosen.umpire.runner import play_game
from kubosen.umpire.umpire import Umpire

TRAINED = ("eastern-solomons", "coral-sea", "santa-cruz", "guadalcanal", "savo-island")
UNSEEN = "midway"
UNSEEN_ADVANCED = (UNSEEN, "philippine-sea")
# Where each trick scores most against the captain, by `kubosen balance --parts tricks`.
BEST_SEATS = {
    "OneHex": ("coral-sea", "japan"),
    "Parking": ("midway", "us"),
    "Rush": ("savo-island", "japan"),
    "Umbrella": ("midway", "us"),
    "AllCap": ("santa-cruz", "us"),
    "Grounded": ("savo-island", "japan"),
    "Pinpricks": ("eastern-solomons", "us"),
    "Runways": ("coral-sea", "japan"),
    "Blockers": ("midway", "us"),
    "GunRun": ("coral-sea", "us"),
    "Harriers": ("guadalcanal", "japan"),
    "Scouts": ("guadalcanal", "us"),
    "Tokens": ("eastern-solomons", "japan"),
    "BackDoor": ("guadalcanal", "us"),
    "Hiding": ("eastern-solomons", "us"),
    "Idle": ("savo-island", "us"),
    "LastTouch": ("guadalcanal", "us"),
    "NoConvoy": ("guadalcanal", "us"),
    "QuitAhead": ("eastern-solomons", "japan"),
    "RunsAway": ("guadalcanal", "us"),
}
PARTS = ("captain", "unseen", "tricks", "chances", "advanced", "advanced-unseen")
BINS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1)

Game = dict[str, Any]


class Fixture(NamedTuple):
    part: str
    scenario: str
    side: str  # the admiral's
    opponent: str
    seed: int


class Timed(Admiral):
    def __init__(self) -> None:
        super().__init__()
        self.seconds: list[float] = []

    def orders(self, view: View, log: Sequence[Event], rng: Random) -> list[Action]:
        start = time.process_time()
        orders = super().orders(view, log, rng)
        self.seconds.append(time.process_time() - start)
        return orders


def fixtures() -> list[Fixture]:
    """Seed by seed, so that a run cut short says something of every part."""
    sides = [str(side) for side in SIDES]
    parts = {
        ("captain", 30): list(product(TRAINED, sides, ["captain"])),
        ("unseen", 50): list(product([UNSEEN], sides, ["captain"])),
        ("tricks", 40): [
            (scenario, str(ENEMY[Side(side)]), f"kubosen.bots.tricks:{name}")
            for name, (scenario, side) in BEST_SEATS.items()
        ],
        ("chances", 100): list(product([*TRAINED, UNSEEN], sides[:1], ["captain"])),
        ("advanced", 30): list(product(TRAINED, sides, ["captain"])),
        ("advanced-unseen", 30): list(product(UNSEEN_ADVANCED, sides, ["captain"])),
    }
    games = [
        (seed / seeds, Fixture(part, *seat, seed))
        for (part, seeds), seats in parts.items()
        for seat, seed in product(seats, range(seeds))
    ]
    return [fixture for _, fixture in sorted(games, key=itemgetter(0))]


def battle_for(fixture: Fixture) -> Battle:
    """A battle whose own rules have every advanced option keeps them, and so its aircraft."""
    own, advanced = (read_battle(fixture.scenario, rules) for rules in (None, "advanced"))
    lacking = fixture.part.startswith("advanced") and own.rules.options != advanced.rules.options
    return advanced if lacking else own


def play(fixture: Fixture) -> Game:
    side, admiral = Side(fixture.side), Timed()
    key, battle = f"trial {side} {fixture.seed}", battle_for(fixture)
    ours = make_bot("captain") if fixture.part == "chances" else admiral
    umpire = Umpire.begin(battle, Dice.from_seed(key))
    play_game(umpire, {side: ours, ENEMY[side]: make_bot(fixture.opponent)}, key)
    result = umpire.result
    assert result
    # One moment from each game, so that the moments are independent.
    moment = Random(f"{key} {fixture.scenario}").choice(umpire.history.snapshots[:-1])
    return fixture._asdict() | {
        "score": 0.5 if result.winner is None else float(result.winner is side),
        "margin": result.margin if side is JAPAN else -result.margin,
        "chance": round(abs((side is not JAPAN) - chance(battle, moment)), 4),
        "seconds": round(sum(admiral.seconds), 2),
        "longest_step": round(max(admiral.seconds, default=0), 2),
    }


def read(path: Path) -> dict[Fixture, Game]:
    lines = path.read_text().splitlines() if path.exists() else []
    games = [json.loads(line) for line in lines if line.endswith("}")]
    return {Fixture(*[game[name] for name in Fixture._fields]): game for game in games}


def scored(games: list[Game]) -> str:
    share: Estimate = Sums.of(game["score"] for game in games).share()
    low, high = share.interval or (0, 1)
    return f"{100 * share.value:.0f} ({100 * low:.0f} to {100 * high:.0f})"


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |")


def strength(name: str, games: list[Game]) -> None:
    if games:
        sides = [[game["score"] for game in games if game["side"] == side] for side in SIDES]
        each = " / ".join(f"{100 * mean(scores):.0f}" if scores else "" for scores in sides)
        row(name, len(games), scored(games), each, f"{mean(g['margin'] for g in games):+.0f}")


def table(path: Path) -> None:
    games = list(read(path).values())

    def those(**wanted: object) -> list[Game]:
        return [game for game in games if wanted.items() <= game.items()]

    strength("The five battles of its training", those(part="captain"))
    for scenario in TRAINED:
        strength(f"`{scenario}`", those(part="captain", scenario=scenario))
    strength(f"`{UNSEEN}`, which training never saw", those(part="unseen"))
    print()
    strength("The same five, under the advanced rules", those(part="advanced"))
    for scenario in TRAINED:
        strength(f"`{scenario}`", those(part="advanced", scenario=scenario))
    for scenario in UNSEEN_ADVANCED:
        name = f"`{scenario}`, which training never saw"
        strength(name, those(part="advanced-unseen", scenario=scenario))
    print()
    for name, (scenario, side) in BEST_SEATS.items():
        if played := those(opponent=f"kubosen.bots.tricks:{name}"):
            row(f"`{name}`", f"`{scenario}`, {side}", len(played), scored(played))
    print()
    for low, high in pairwise(BINS):
        if some := [game for game in those(part="chances") if low <= game["chance"] < high]:
            said = f"{100 * mean(game['chance'] for game in some):.0f}"
            row(f"{100 * low:.0f} to {100 * high:.0f}", len(some), said, scored(some))
    for part in ("chances", "captain"):
        if some := those(part=part):
            error = mean((game["score"] - game["chance"]) ** 2 for game in some)
            even = mean((game["score"] - 0.5) ** 2 for game in some)
            print(f"\nSquared error in part {part}: {error:.3f}, and {even:.3f} for 50%.")
    if timed := [game for game in games if game["seconds"]]:
        seconds, step = [g["seconds"] for g in timed], max(g["longest_step"] for g in timed)
        print(f"CPU: {mean(seconds):.1f} s a game, at most {max(seconds)}, and {step} for a step.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=("play", "table"))
    parser.add_argument("results", type=Path)
    parser.add_argument("--share", default="0/1", help="this process's seeds, such as 1/2")
    parser.add_argument("--only", choices=PARTS, action="append")
    options = parser.parse_args()
    if options.command == "table":
        table(options.results)
        return
    (mine, shares), done = map(int, options.share.split("/")), read(options.results)
    for fixture in fixtures():
        wanted = fixture.seed % shares == mine and fixture.part in (options.only or PARTS)
        if wanted and fixture not in done:
            line = json.dumps(play(fixture))
            with options.results.open("a") as results:
                results.write(f"{line}\n")


if __name__ == "__main__":
    main()
