"""Twin worlds: two games that differ only in one side's secrets must look alike to the other."""

from collections import Counter
from random import Random
from typing import NamedTuple

from msgspec import json

from kubosen.model.terms import ENEMY, SIDES, Side
from kubosen.umpire.umpire import Umpire
from tests.support.observers import OBSERVERS
from tests.support.scramble import twin_of
from tests.support.secret_orders import give, stages

_STEPS = 14  # a turn and a little more


class Leak(AssertionError):
    def __init__(self, through, one, other):
        at = next(n for n in range(len(one) + 1) if one[n : n + 1] != other[n : n + 1])
        around = slice(max(0, at - 200), at + 100)
        super().__init__(f"A secret leaks through {through}:\n{one[around]}\n{other[around]}")
        self.through = through


class Trial(NamedTuple):
    """Twins, and pairs of lists of orders after each of which they are compared."""

    viewer: Side
    twins: tuple[Umpire, Umpire]
    stages: list


def moments(case, count, rng):
    """Copies of a game at random points, with every kind of step as likely as the next."""
    umpire, by_step = case.begin(), {}
    for action in case.orders(umpire):
        by_step.setdefault(umpire.table.state.step, []).append(umpire.clone())
        umpire.play(action)
    kinds = rng.sample(sorted(by_step), len(by_step))
    return [rng.choice(by_step[kinds[n % len(kinds)]]) for n in range(count)]


def trials(case, count, steps=_STEPS):
    rng = Random(f"twins {case.seed}")
    for umpire in moments(case, count, rng):
        hidden = rng.choice(SIDES)
        twins = umpire, twin_of(umpire, hidden, rng)
        yield Trial(ENEMY[hidden], twins, [([], []), *stages(twins, hidden, rng, steps)])


def observe(umpire, side, seed=0):
    """Each observer's answer, as bytes."""
    return {name: json.encode(look(umpire, side, Random(seed))) for name, look in OBSERVERS.items()}


def same(one, other):
    for name in one:
        if one[name] != other[name]:
            raise Leak(name, one[name], other[name])


def compare(trial):
    twins, tally = [umpire.clone() for umpire in trial.twins], Counter(twins=1)
    for number, stage in enumerate(trial.stages):
        for umpire, orders in zip(twins, stage, strict=True):
            for order in orders:
                give(umpire, order)
        same(*(observe(umpire, trial.viewer, number) for umpire in twins))
        tally.update(comparisons=1, uneven_orders=len(stage[0]) != len(stage[1]))
        if stage[0] != stage[1]:
            tally.update({f"secret {order.verb}" for orders in stage for order in orders})
    return tally
