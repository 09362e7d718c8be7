"""Whether the orders that the report calls better do better when the battle is played out.

    python benchmarks/decisions.py --games 12

The report's figures rest on the admiral's judgement. This check does not: from each decision that
is named, captains play to the end after the orders given and after the better ones, from the same
guesses at the enemy and with the same dice.
"""

import argparse
import time
from contextlib import suppress
from statistics import fmean, stdev

from kubosen.afteraction.decisions import Decision, review_here
from kubosen.bots.bot import shipped_bot
from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.model.actions import parse_action
from kubosen.model.terms import ENEMY, JAPAN, SIDES, Side
from kubosen.rules.dice import Dice
from kubosen.rules.table import Refusal
from kubosen.umpire.rewind import branch
from kubosen.umpire.runner import play_game
from kubosen.umpire.sample import sample_game
from kubosen.umpire.umpire import Umpire


def gains(game: Umpire, side: Side, decision: Decision, trials: int) -> tuple[float, float]:
    """What the better orders add to the chance of winning, and to the side's lead in points."""
    then = branch(game, decision.turn, decision.phase, (decision.step, side))
    assert then
    wins = points = 0.0
    for trial in range(trials):
        for sign, orders in ((-1, decision.given), (1, decision.better)):
            sample = sample_game(then.view(side), then.log(side), trial)
            for order in orders:
                with suppress(Refusal):  # a sighting in this sample may have ruled it out
                    sample.play(parse_action(order))
            play_game(sample, {each: shipped_bot("captain") for each in SIDES}, trial)
            assert sample.result
            wins += sign * {side: 1, None: 0.5}.get(sample.result.winner, 0)
            points += sign * sample.result.margin * (1 if side is JAPAN else -1)
    return 100 * wins / trials, points / trials


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--trials", type=int, default=12, help="for each decision")
    parser.add_argument("--player", default="ensign", help="whose games against the captain")
    given = parser.parse_args()
    battles, seconds, rows = [*shipped_scenarios()], [], []
    for seed in range(given.games):
        game = Umpire.begin(read_battle(battles[seed % len(battles)]), Dice.from_seed(seed))
        side = SIDES[(seed + seed // len(battles) * (len(battles) + 1)) % 2]
        bots = {side: shipped_bot(given.player), ENEMY[side]: shipped_bot("captain")}
        play_game(game, bots, seed)
        began = time.process_time()
        named = review_here(game, side).decisions
        seconds.append(time.process_time() - began)
        rows += [(100 * each.cost, *gains(game, side, each, given.trials)) for each in named]
    print(f"{len(rows)} decisions named in {given.games} games.", end=" ")
    print(f"A review took {fmean(seconds):.1f} s of CPU, and at most {max(seconds):.1f}.")
    names = ("Said to add, per cent", "Added when played out, per cent", "And in points")
    for name, values in zip(names, zip(*rows, strict=True), strict=False):
        print(f"{name}: {fmean(values):.1f} ± {1.96 * stdev(values) / len(values) ** 0.5:.1f}")


if __name__ == "__main__":
    main()
