"""Compare a ruleset's losses, points and dice with the standard rules', between captains.

    python -m scripts.compare_combat [RULES] [--games 200] [--seed 1] [--keep DIR]

Each figure is a mean for one game, with the ratio's 95% interval, and the ratio of the standard
deviations. With `--keep DIR` games are kept there and not played again: empty it after a change.
"""

import argparse
from pathlib import Path
from statistics import fmean, stdev

from msgspec import json

from kubosen.bots.bot import make_bot
from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.model.battle import Battle
from kubosen.model.terms import SIDES
from kubosen.rules.dice import Dice
from kubosen.umpire.runner import play_game
from kubosen.umpire.umpire import Umpire

Figures = dict[str, float]

# Every roll from a strike's approach, or a battle's first refusal, to the repairs afterwards.
COMBAT = {
    *("approach", "interception", "dogfight", "intercept", "return_fire", "flak", "defence"),
    *("sky", "attack", "bombard", "refuse", "sighting", "gunnery", "break_off"),
    *("damage", "armour", "critical", "deck", "fire", "ground", "reopen", "engines"),
}


def play(battle: Battle, seed: str) -> Figures:
    umpire = Umpire.begin(battle, Dice.from_seed(seed))
    play_game(umpire, {side: make_bot("captain") for side in SIDES}, seed)
    assert umpire.result
    throws, figures = umpire.history.throws, {}
    for side, score in zip(SIDES, (umpire.result.japan, umpire.result.us), strict=True):
        force = umpire.table.state.forces[side]
        figures |= {
            f"{side} points": float(score.total),
            f"{side} hull lost": sum(ship.damage for ship in force.ships.values()),
            f"{side} ships sunk": sum(ship.wreck is not None for ship in force.ships.values()),
            f"{side} air steps lost": force.shot_down + force.written_off,
        }
    dice = sum(len(throw.rolls) for throw in throws if throw.place.split("/")[3] in COMBAT)
    return figures | {"combat dice": dice}


def games(battle: Battle, count: int, seed: int, keep: Path | None) -> list[Figures]:
    path = keep and keep / f"{battle.scenario.id}.{battle.rules.name}.{seed}.json"
    kept = json.decode(path.read_bytes(), type=list[Figures]) if path and path.exists() else []
    kept += [play(battle, f"{seed}/{n}") for n in range(len(kept), count)]
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(json.encode(kept))
    return kept[:count]


def show(title: str, usual: list[Figures], other: list[Figures]) -> None:
    print(title, flush=True)
    for name in usual[0]:
        old, new = [game[name] for game in usual], [game[name] for game in other]
        if stdev(old):
            ratio = fmean(new) / fmean(old)
            misses = [after - ratio * before for before, after in zip(old, new, strict=True)]
            error = 1.96 * stdev(misses) / len(old) ** 0.5 / fmean(old)
            means = f"{fmean(old):7.1f}{fmean(new):7.1f}{ratio:6.0%} ±{error:<4.0%}"
            print(f"  {name:22}{means} spread {stdev(new) / stdev(old):.0%}")


def _summed(battles: list[list[Figures]]) -> list[Figures]:
    rounds = zip(*battles, strict=True)
    return [{name: sum(game[name] for game in each) for name in each[0]} for each in rounds]


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare a ruleset's combat with the standard.")
    parser.add_argument("rules", nargs="?", default="quick", help="a ruleset's name or file")
    parser.add_argument("--games", type=int, default=200, help="of each battle, under each")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder to keep the games in")
    args, usual, other = parser.parse_args(), [], []
    for name in shipped_scenarios():
        usual.append(games(read_battle(name), args.games, args.seed, args.keep))
        other.append(games(read_battle(name, args.rules), args.games, args.seed, args.keep))
        show(name, usual[-1], other[-1])
    show("One game of each", _summed(usual), _summed(other))


if __name__ == "__main__":
    main()
