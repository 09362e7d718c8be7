"""Measure whether the battles are good games, and how the captain does against weak players.

    python -m scripts.balance [SCENARIO ...] [--games 400] [--sparring 200] [--seed 1]

It prints a table, and exits with status 1 if a figure misses its mark. With `--keep DIR` each
game's points are kept there and not played again, so par and the victory levels can be changed and
judged at no cost. Empty that folder after any other change.
"""

import argparse
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median

from msgspec import Struct, json

from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.model.battle import Battle
from kubosen.model.events import Approach, Event, Landed, Raid
from kubosen.model.terms import ENEMY, JAPAN, SIDES, US, Side
from kubosen.rules.dice import Dice
from kubosen.umpire.runner import play_game
from kubosen.umpire.umpire import Umpire
from scripts.sparring import PLAYERS

IN_STRENGTH = 3  # units


class Outcome(Struct, frozen=True):
    lead: int  # Japan's points less the US's, before par
    landed: dict[Side, int]
    first_strike: Side | None  # at a carrier; nobody, if both struck in one phase
    raid_in_strength: bool  # reached a carrier

    def winner(self, battle: Battle) -> Side | None:
        levels = battle.scenario.victory
        margin = self.lead - levels.par
        return None if abs(margin) < levels.marginal else JAPAN if margin > 0 else US


class Figure(Struct, frozen=True):
    name: str
    share: float
    least: float = 0.0
    most: float = 1.0

    @property
    def met(self) -> bool:
        return self.least <= self.share <= self.most


def play(battle: Battle, japan: str, us: str, seed: str) -> Outcome:
    umpire = Umpire.begin(battle, Dice.from_seed(seed))
    play_game(umpire, {JAPAN: PLAYERS[japan](), US: PLAYERS[us]()}, seed)
    assert umpire.result
    events = umpire.history.events
    raids = list(_raids_on_carriers(battle, events))
    first = {r.side for r, _ in raids if (r.turn, r.phase) == (raids[0][0].turn, raids[0][0].phase)}
    return Outcome(
        umpire.result.japan.total - umpire.result.us.total,
        {s: sum(e.loads for e in events if isinstance(e, Landed) and e.side is s) for s in SIDES},
        first.pop() if len(first) == 1 else None,
        any(units >= IN_STRENGTH for _, units in raids),
    )


def _raids_on_carriers(battle: Battle, events: list[Event]) -> Iterator[tuple[Raid, int]]:
    """Each with the units that found the fleet. A long-range strike counts as none."""
    found: dict[tuple[int, int, Side | None, str], int] = {}
    for e in events:
        if isinstance(e, Approach):
            found[e.turn, e.phase, e.side, e.target] = sum(r.roll <= r.need for r in e.rolls)
        elif isinstance(e, Raid) and any(battle.rules.ships[t].role == "carrier" for t in e.ships):
            yield e, found.get((e.turn, e.phase, e.side, e.target), 0)


def batch(
    battle: Battle, japan: str, us: str, games: int, seed: int, keep: Path | None = None
) -> list[Outcome]:
    path = keep and keep / f"{battle.scenario.id}.{japan}.{us}.{seed}.json"
    kept = json.decode(path.read_bytes(), type=list[Outcome]) if path and path.exists() else []
    kept += [play(battle, japan, us, f"{seed}/{n}") for n in range(len(kept), games)]
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(json.encode(kept))
    return kept[:games]


def against(
    battle: Battle, player: str, side: Side, games: int, seed: int, keep: Path | None = None
) -> list[Outcome]:
    """Games of this player, as this side, against the captain."""
    japan, us = (player, "captain") if side is JAPAN else ("captain", player)
    return batch(battle, japan, us, games, seed, keep)


def share(facts: Iterable[bool]) -> float:
    counted = list(facts)
    return sum(counted) / max(1, len(counted))


def fairness(battle: Battle, games: list[Outcome]) -> list[Figure]:
    """The figures of the captain against itself."""
    winners = [game.winner(battle) for game in games]
    levels = battle.scenario.victory
    figures = [
        Figure(
            "Japan wins, of games not drawn", share(w is JAPAN for w in winners if w), 0.35, 0.65
        ),
        Figure("Drawn", share(w is None for w in winners), most=0.2),
        Figure("Decisive", share(abs(g.lead - levels.par) >= levels.decisive for g in games)),
    ]
    for side in SIDES:
        for goal in (o for o in battle.scenario.of(side).objectives if o.kind == "land"):
            # Transports that start at their beach are no convoy.
            zones = battle.zones[side]
            fleets = [f for f in battle.scenario.of(side).fleets if any(s.loads for s in f.ships)]
            if any(battle.board.hexes[goal.hex] not in zones[fleet.zone] for fleet in fleets):
                landed = share(game.landed[side] > 0 for game in games)
                figures.append(Figure("The convoy lands troops", landed, 0.25, 0.75))
    # A carrier battle has more than one carrier a side.
    if all(sum(c.side is s for c in battle.ships.values() if c.kind.launch) > 1 for s in SIDES):
        struck = [game for game in games if game.first_strike and game.winner(battle)]
        wins = share(game.winner(battle) is game.first_strike for game in struck)
        figures.append(Figure("First to strike a carrier wins, if not drawn", wins, most=0.75))
        raids = share(game.raid_in_strength for game in games)
        least = 0.8 if battle.scenario.id == "eastern-solomons" else 0.0
        figures.append(Figure("A raid of three units reaches a carrier", raids, least))
    return figures


def sparring(battle: Battle, player: str, side: Side, games: list[Outcome]) -> Figure:
    """The figure for one weak player as one side."""
    winners = [game.winner(battle) for game in games]
    if player == "random":
        wins = share(winner is ENEMY[side] for winner in winners)
        return Figure(f"Captain as {ENEMY[side]} beats random", wins, least=0.9)
    most = 0.1 if player in ("idle", "runs-away") else 0.65
    return Figure(f"{player} wins as {side}", share(w is side for w in winners), most=most)


def main() -> int:
    weak = [name for name in PLAYERS if name != "captain"]
    parser = argparse.ArgumentParser(description="Measure whether the battles are good games.")
    parser.add_argument("scenarios", nargs="*", help="names or files; by default, all shipped")
    parser.add_argument("--games", type=int, default=400, help="of the captain against itself")
    parser.add_argument("--sparring", type=int, default=200, help="for each weak player and side")
    parser.add_argument("--players", nargs="*", choices=weak, default=weak)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder to keep the games' points in")
    args = parser.parse_args()
    met = True

    def show(figure: Figure, note: str = "") -> None:
        nonlocal met
        met = met and figure.met
        print(f"  {figure.name:46}{figure.share:6.1%} {'' if figure.met else 'MISSED':7}{note}")

    for name in args.scenarios or shipped_scenarios():
        battle = read_battle(name)
        print(f"{battle.scenario.name}, par {battle.scenario.victory.par}", flush=True)
        if games := batch(battle, "captain", "captain", args.games, args.seed, args.keep):
            for figure in fairness(battle, games):
                show(figure)
            print(f"  Japan's lead before par: {_spread(games)}")
        for player in args.players if args.sparring else ():
            for side in SIDES:
                games = against(battle, player, side, args.sparring, args.seed, args.keep)
                show(sparring(battle, player, side, games), _spread(games))
    return 0 if met else 1


def _spread(games: list[Outcome]) -> str:
    leads = sorted(game.lead for game in games)
    tenth = len(leads) // 10
    return f"median {median(leads):g}, four in five from {leads[tenth]} to {leads[-1 - tenth]}"


if __name__ == "__main__":
    sys.exit(main())
