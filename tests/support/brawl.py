"""Quick games with plenty of fighting, for tests that need a history."""

from functools import cache
from random import Random

from kubosen.files.battles import read_battle
from kubosen.model.actions import END
from kubosen.model.hexes import distance
from kubosen.model.terms import ENEMY
from kubosen.rules.dice import Dice
from kubosen.rules.steps import legal_actions
from kubosen.umpire.umpire import Umpire

_KEEN = ("search", "strike", "send", "recall")


def brawling_order(umpire, rng):
    """Mostly closes with the enemy and attacks, but gives every kind of order now and then."""
    actions = legal_actions(umpire.table)
    if rng.random() < 0.15:
        verb = rng.choice(sorted({action.verb for action in actions}))
        return rng.choice([action for action in actions if action.verb == verb])
    if keen := [action for action in actions if action.verb in _KEEN]:
        return rng.choice(keen)
    moves = [action for action in actions if action.verb == "move"]
    enemy = umpire.table.state.forces[ENEMY[umpire.to_move]]
    goals = [marker.hex for marker in enemy.markers.values() if marker.ships]
    if not (moves and goals):
        return END
    hexes = umpire.battle.board.hexes
    return min(moves, key=lambda move: min(distance(hexes[move.target], g) for g in goals))


def brawl(scenario="eastern-solomons", seed=1, script=None, rules=None):
    """Yields the umpire of a new game, and again after each order."""
    umpire = Umpire.begin(read_battle(scenario, rules), Dice.from_seed(seed, script))
    rng = Random(seed)
    yield umpire
    while umpire.to_move:
        umpire.play(brawling_order(umpire, rng))
        yield umpire


def first(condition, scenario="eastern-solomons", rules=None):
    """A game stopped at the first moment that meets the condition."""
    games = (brawl(scenario, seed, rules=rules) for seed in range(1, 20))
    return next(umpire for game in games for umpire in game if condition(umpire))


@cache
def _finished(scenario, seed):
    *_, umpire = brawl(scenario, seed)
    return umpire


def finished(scenario="eastern-solomons", seed=1):
    return _finished(scenario, seed).clone()
