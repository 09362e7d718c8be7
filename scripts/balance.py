"""Measure whether the battles are good games.

    python -m scripts.balance [SCENARIO ...] [--parts captains dummies tricks ensign random]

It prints each figure with its 95% interval, and exits with status 1 if one misses its mark. A
score counts a draw as half. With `--keep DIR` the games are kept there and not played again, so a
run can be resumed, and par can be changed and judged at no cost. Empty that folder after any other
change.
"""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from pathlib import Path
from statistics import fmean, median

from msgspec import Struct, json
from msgspec.structs import replace

from kubosen.bots.bot import make_bot
from kubosen.bots.tricks import TRICKS
from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.lab.stats import Estimate, Sums
from kubosen.model.battle import Battle
from kubosen.model.events import Encounter, Landed, Raid, SurfaceBattle
from kubosen.model.terms import ENEMY, JAPAN, SIDES, Side
from kubosen.rules.dice import Dice
from kubosen.umpire.runner import play_game
from kubosen.umpire.umpire import Umpire

CHEAP_WIN = 0.6
LOOKS = (10, 20, 40, 80, 120)  # games after which a hopeless trick is given up
HOPELESS = 3.1  # standard errors under a cheap win: one chance in a thousand


class Outcome(Struct, frozen=True):
    lead: int  # Japan's points less the US's, before par
    landed: bool  # Japanese troops
    carriers_raided: bool
    carriers_shelled: bool  # one of the largest was in a surface battle
    encounter: bool


class Figure(Struct, frozen=True):
    name: str
    estimate: Estimate
    games: int
    least: float = -1.0
    most: float = 1.0

    @property
    def met(self) -> bool:
        return self.least <= self.estimate.value <= self.most

    def __str__(self) -> str:
        value = self.estimate.value
        low, high = self.estimate.interval or (value, value)
        said = f"{self.name:54}{value:6.1%} ({low:.0%} to {high:.0%}, {self.games} games)"
        return said if self.met else f"{said} MISSED"


def play(battle: Battle, japan: str, us: str, seed: str) -> Outcome:
    umpire = Umpire.begin(battle, Dice.from_seed(seed))
    bots = [TRICKS[name]() if name in TRICKS else make_bot(name) for name in (japan, us)]
    play_game(umpire, dict(zip(SIDES, bots, strict=True)), seed)
    assert umpire.result
    events, kinds = umpire.history.events, battle.rules.ships
    raided = [t for e in events if isinstance(e, Raid) for t in e.ships]
    fought = [t for e in events if isinstance(e, SurfaceBattle) for s in SIDES for t in e.ships[s]]
    largest = max(kind.launch for kind in kinds.values())
    return Outcome(
        umpire.result.japan.total - umpire.result.us.total,
        any(isinstance(e, Landed) and e.side is JAPAN for e in events),
        any(kinds[type_].launch for type_ in raided),
        any(kinds[type_].launch == largest for type_ in fought),
        any(isinstance(e, Encounter) for e in events),
    )


class Bench(Struct, frozen=True):
    """Games of one battle, on the same seeds whoever plays."""

    battle: Battle
    seed: int = 1
    keep: Path | None = None

    def games(self, japan: str, us: str, count: int, bare: Side | None = None) -> list[Outcome]:
        """`bare` is a side that has no dummies."""
        battle = _without_dummies(self.battle, bare) if bare else self.battle
        name = f"{battle.scenario.id}.{battle.rules.name}.{japan}.{us}.{bare}.{self.seed}.json"
        path = self.keep and self.keep / name
        kept = json.decode(path.read_bytes(), type=list[Outcome]) if path and path.exists() else []
        kept += [play(battle, japan, us, f"{self.seed}/{n}") for n in range(len(kept), count)]
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(json.encode(kept))
        return kept[:count]

    def scores(self, games: list[Outcome], side: Side) -> list[float]:
        levels, sign = self.battle.scenario.victory, 1 if side is JAPAN else -1
        margins = [sign * (game.lead - levels.par) for game in games]
        return [0.5 if abs(margin) < levels.marginal else float(margin > 0) for margin in margins]

    def against(self, player: str, side: Side, count: int) -> list[float]:
        """This player's scores, as this side, against the captain."""
        japan, us = (player, "captain") if side is JAPAN else ("captain", player)
        return self.scores(self.games(japan, us, count), side)


def _without_dummies(battle: Battle, side: Side) -> Battle:
    entry = battle.scenario.of(side)
    bare = replace(entry, zones=tuple(replace(zone, dummies=0) for zone in entry.zones))
    return Battle(replace(battle.scenario, **{side.value: bare}), battle.rules, battle.map)


def _summed(each: Sequence[float]) -> Sums:
    return Sums(len(each), sum(each), sum(value * value for value in each))


def rate(name: str, each: Sequence[float], **marks: float) -> Figure:
    return Figure(name, _summed(each).share(), len(each), **marks)


def captains(bench: Bench, count: int) -> Iterator[Figure]:
    games, levels = bench.games("captain", "captain", count), bench.battle.scenario.victory
    scores = bench.scores(games, JAPAN)
    middle = median(game.lead for game in games)
    yield rate(f"Japan scores (median lead {middle:g})", scores, least=0.42, most=0.58)
    yield rate("Drawn", [score == 0.5 for score in scores], most=0.2)
    yield rate("Decisive", [abs(game.lead - levels.par) >= levels.decisive for game in games])
    yield rate("Japan lands troops", [game.landed for game in games])
    yield rate("A raid reaches a carrier", [game.carriers_raided for game in games])
    shelled = [game.carriers_shelled for game in games]
    yield rate("A fleet carrier is in a gun battle", shelled, most=0.1)
    yield rate("An encounter is rolled", [game.encounter for game in games])


def dummies(bench: Bench, count: int) -> Iterator[Figure]:
    """For a carrier battle, in which each side has more than one."""
    battle = bench.battle
    decks = [sum(c.side is s for c in battle.ships.values() if c.kind.launch) for s in SIDES]
    if min(decks) < 2:
        return
    usual = bench.games("captain", "captain", count)
    for side in SIDES:
        bare = bench.games("captain", "captain", count, side)
        pairs = zip(bench.scores(usual, side), bench.scores(bare, side), strict=True)
        lost = [with_them - without for with_them, without in pairs]
        points = abs(fmean(g.lead for g in usual) - fmean(g.lead for g in bare))
        name = f"Score that {side} loses with no dummies ({points:.0f} points)"
        yield Figure(name, _summed(lost).mean(), count, least=0.1)


def tricks(bench: Bench, count: int) -> Iterator[Figure]:
    for name in TRICKS:
        for side in SIDES:
            if _changes_nothing(bench, name, side):
                continue
            for games in (*[look for look in LOOKS if look < count], count):
                scores = bench.against(name, side, games)
                if fmean(scores) < CHEAP_WIN - HOPELESS * sqrt(CHEAP_WIN * (1 - CHEAP_WIN) / games):
                    break
            yield rate(f"{name} scores as {side}", scores, most=CHEAP_WIN)


def _changes_nothing(bench: Bench, name: str, side: Side) -> bool:
    """As when a side has no convoy to send home. Its figure would be the captain's own."""
    japan, us = (name, "captain") if side is JAPAN else ("captain", name)
    return bench.games(japan, us, LOOKS[0]) == bench.games("captain", "captain", LOOKS[0])


def _beats(player: str, least: float) -> Callable[[Bench, int], Iterator[Figure]]:
    def part(bench: Bench, count: int) -> Iterator[Figure]:
        for side in SIDES:
            scores = [1 - score for score in bench.against(player, ENEMY[side], count)]
            yield rate(f"The captain as {side} scores against {player}", scores, least=least)

    return part


# Each with its usual number of games.
PARTS = {
    "captains": (captains, 1000),
    "dummies": (dummies, 1000),
    "tricks": (tricks, 200),
    "ensign": (_beats("ensign", 0.5), 100),
    "random": (_beats("random", 0.9), 50),
}


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure whether the battles are good games.")
    parser.add_argument("scenarios", nargs="*", help="names or files; by default, all shipped")
    parser.add_argument("--rules", help="a ruleset's name or file")
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=list(PARTS))
    parser.add_argument("--games", type=int, help="for each figure, if not the usual number")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder to keep the games in")
    args, met = parser.parse_args(), True
    for name in args.scenarios or shipped_scenarios():
        bench = Bench(read_battle(name, args.rules), args.seed, args.keep)
        print(f"{bench.battle.scenario.name}, par {bench.battle.scenario.victory.par}", flush=True)
        for part, usual in map(PARTS.__getitem__, args.parts):
            for figure in part(bench, args.games or usual):
                met = met and figure.met
                print(f"  {figure}", flush=True)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
