"""Fit the weights that give a chance battle its par, or measure how fair they make it.

python -m scripts.fit_chance play 1700 games.jsonl RULES  # add so many battles' games to the file
python -m scripts.fit_chance fit games.jsonl RULES
python -m scripts.fit_chance measure medium 51 100 80 RULES  # seeds 51 to 100, 80 games of each
"""

import json
import sys
from pathlib import Path

import numpy as np

from kubosen.files.battles import battle_from_bytes
from kubosen.files.maps import charted_map, shipped_maps
from kubosen.lab.outcome import Outcome, outcome_of
from kubosen.lab.pairing import Entrant, Pairing, play
from kubosen.workshop.chance.battle import chance_battle, drawn
from kubosen.workshop.chance.par import WEIGHTS, traits
from kubosen.workshop.chance.recipe import recipe
from kubosen.workshop.writing import document_text

FIRST_SEED = 1_000_000  # far from those that are measured
SIZES = ("medium", "small", "medium", "large", "small")
GAMES_EACH = 3
ROUNDED = 0.3  # of a decisive lead: nearer than this to par, an error counts by its square
RIDGE = 0.02


def games_of(text: str, seed: int, games: int, rules: str) -> list[Outcome]:
    captain = Entrant.named("captain")
    pairing = Pairing(battle_from_bytes(text.encode(), rules, {}), captain, captain)
    return [outcome_of(play(pairing, seed, number + 1)) for number in range(games)]


def play_more(battles: int, path: Path, rules: str) -> None:
    done = len(path.read_text().splitlines()) if path.exists() else 0
    maps = list(shipped_maps())
    for seed in range(FIRST_SEED + done, FIRST_SEED + done + battles):
        size = SIZES[seed % len(SIZES)]
        scenario = drawn(seed, size, charted_map(maps[seed % len(maps)]), draws=1)
        played = games_of(document_text(scenario), seed, GAMES_EACH, rules)
        leads = [it.measures["japan_points"] - it.measures["us_points"] for it in played]
        with path.open("a") as file:
            row = {"size": size, "traits": traits(scenario, size), "leads": leads}
            print(json.dumps(row), file=file)


def fit(path: Path, rules: str) -> None:
    """Nearly to the median lead, since that is the par at which each side wins half."""
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    keys = sorted({key for row in rows for key, count in row["traits"].items() if count})
    games = [(row, lead) for row in rows for lead in row["leads"]]
    scale = np.array([recipe().sizes[row["size"]].decisive for row, _ in games])
    x = np.array([[row["traits"].get(key, 0) for key in keys] for row, _ in games]) / scale[:, None]
    y = np.array([lead for _, lead in games]) / scale
    # A weight is held back by how much its trait varies, but a size's own is free.
    spread = [0 if key in recipe().sizes else _spread(rows, key) for key in keys]
    ridge = np.diag(spread) * RIDGE * len(y) / np.mean(scale) ** 2
    trust = np.ones(len(y))
    for _ in range(50):
        weights = np.linalg.solve((x.T * trust) @ x + ridge, (x.T * trust) @ y)
        trust = 1 / np.hypot(y - x @ weights, ROUNDED)
    head = f"# Points of par by trait. scripts/fit_chance.py fitted them to {len(y):,} games.\n"
    lines = [f"{key} = {weight:.2f}\n" for key, weight in zip(keys, weights, strict=True)]
    (WEIGHTS / f"{rules}.toml").write_text(head + "".join(lines), encoding="utf-8")


def _spread(rows: list[dict], key: str) -> float:
    counts = [[row["traits"].get(key, 0) for row in rows if row["size"] == s] for s in set(SIZES)]
    return float(np.mean([np.var(each) for each in counts]))


def measure(size: str, seeds: range, games: int, rules: str) -> None:
    scores = []
    for seed in seeds:
        played = games_of(chance_battle(seed, size), seed, games, rules)
        scores.append(sum(each.score() for each in played) / games)
        decisive = sum(each.level == "decisive" for each in played) / games
        print(f"Seed {seed}: Japan scores {scores[-1]:.0%}, decisive {decisive:.0%}", flush=True)
    fair = sum(0.35 <= score <= 0.65 for score in scores)
    print(f"{fair} of {len(seeds)} are within 35 to 65%. Japan's mean is {np.mean(scores):.1%}.")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["play", battles, file, rules]:
            play_more(int(battles), Path(file), rules)
        case ["fit", file, rules]:
            fit(Path(file), rules)
        case ["measure", size, first, last, games, rules]:
            measure(size, range(int(first), int(last) + 1), int(games), rules)
        case _:
            sys.exit(__doc__)
