"""How good the odds for enemy markers are, against an even guess.

    python scripts/measure_belief.py captain 20

The even guess gives every marker the same odds: the enemy's true share of each kind. The informed
one does the same but knows that a contacted marker is real, and what its face-up markers show.
"""

import sys
from collections import Counter, defaultdict
from math import log
from random import Random

from kubosen.belief import KINDS, Belief, kind_of
from kubosen.bots.bot import bot_maker
from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.model.terms import ENEMY, SIDES
from kubosen.rules.dice import Dice
from kubosen.umpire.runner import play_step
from kubosen.umpire.umpire import Umpire

BINS = 5

Odds = dict[str, float]


def guesses(umpire: Umpire, rng: Random, tally: Counter[str]) -> list[tuple[str, dict[str, Odds]]]:
    """For each enemy marker of the side to move: the truth, and each way of guessing it."""
    side, battle = umpire.to_move, umpire.battle
    assert side
    belief = Belief(umpire.view(side), umpire.log(side))
    markers = umpire.table.state.forces[ENEMY[side]].markers.values()
    truth = {m.label: kind_of(battle, m.ships) for m in markers}
    tally["positions"] += 1
    tally["truth ruled out"] += not belief.clues.allow({m.label: m.ships for m in markers})
    drawn = dict.fromkeys(truth, ()) | belief.draw(rng)
    tally["draws that fit the view alone"] += not belief.clues.allow(drawn)
    shares = Counter(truth.values())
    even = {kind: shares[kind] / len(truth) for kind in KINDS}
    rows = []
    for m in markers:
        last = KINDS.index(kind_of(battle, m.face_up)) if m.face_up else len(KINDS) - 2
        open_ = KINDS[: last + 1] if m.contact else KINDS
        total = sum(even[kind] for kind in open_)
        informed = {kind: even[kind] * (kind in open_) / total for kind in KINDS}
        ways = {"belief": belief.odds(m.label), "informed": informed, "even": even}
        rows.append((truth[m.label], ways))
    return rows


def main(bot: str, games: int) -> None:
    rows, tally, rng = [], Counter[str](), Random(0)
    for scenario in shipped_scenarios():
        for game in range(games):
            umpire = Umpire.begin(read_battle(scenario), Dice.from_seed(f"belief {game}"))
            bots = {side: bot_maker(bot)() for side in SIDES}
            while side := umpire.to_move:
                if umpire.table.state.step == "fleet" and umpire.view(side).enemy.markers:
                    rows += guesses(umpire, rng, tally)
                play_step(umpire, bots[side], rng)
    print(f"{len(rows)} markers;", ", ".join(f"{name}: {n}" for name, n in tally.items()))
    for way in ("belief", "informed", "even"):
        brier = sum((o[way][k] - (k == truth)) ** 2 for truth, o in rows for k in KINDS)
        loss = -sum(log(odds[way][truth]) for truth, odds in rows)
        print(f"{way:9} Brier {brier / len(rows):.3f}  log loss {loss / len(rows):.3f}")
    bins = defaultdict(list)
    for truth, odds in rows:
        for kind, chance in odds["belief"].items():
            bins[min(BINS - 1, int(chance * BINS))].append((chance, kind == truth))
    for _, cases in sorted(bins.items()):
        said, was = (sum(column) / len(cases) for column in zip(*cases, strict=True))
        print(f"said {said:6.1%}  was {was:6.1%}  n {len(cases)}")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
