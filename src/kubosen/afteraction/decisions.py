"""Finding the decisions that cost a player most, on what he knew then and apart from the dice.

At each of his steps his orders are weighed against his advisers', on samples drawn from his view.
The most that is found in many tries is partly luck, so the best few are weighed again on fresh
samples, and only those figures count.
"""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from random import Random
from statistics import fmean, stdev
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from kubosen.advice.standing.passing import is_empty
from kubosen.belief.guess import Guesser
from kubosen.bots import admiral
from kubosen.bots.advisers import ADVISERS, advise, adviser_named
from kubosen.fog.view import View
from kubosen.model.actions import END, Action, parse_action
from kubosen.model.events import Event
from kubosen.model.terms import JAPAN, Side, Step
from kubosen.rules import search, steps
from kubosen.rules.dice import KEY_BYTES, Dice
from kubosen.rules.table import Refusal, Table
from kubosen.umpire.rewind import Diverged, stands
from kubosen.umpire.umpire import Umpire

NAMED: Final = 3
SHORTLIST: Final = 6
FRESH_WEIGHINGS: Final = 6
_SEARCHES: Final = 24  # samples in one weighing
_MOST_OF_IT: Final = 0.8
_LEAST_COST: Final = 0.01  # of the chance of winning
_STANDARD_ERRORS: Final = 3.37  # Student's t for six weighings: noise passes once in a hundred

# Calls `job(view, log, *more)`, here or in another process.
Run = Callable[..., Awaitable[Any]]


class Decision(Struct, frozen=True):
    """A step's orders, and an adviser's better ones. It is stored, so it holds no sentence."""

    turn: int
    phase: int
    step: Step
    given: tuple[str, ...]
    better: tuple[str, ...]
    adviser: str
    reason: str
    details: dict[str, str | int]
    chance: float  # of winning, with the orders given
    cost: float  # how much greater it was with the better ones
    error: float = 0  # the standard error of that


class Review(Struct, frozen=True):
    """`steps` were the side's own, and `seen` of them were gone over. The costliest is first."""

    steps: int
    seen: int
    decisions: tuple[Decision, ...]


def weigh(
    view: View, log: list[Event], choices: Sequence[Sequence[Action]], rng: Random
) -> list[float]:
    """The side's chance of winning after each. A search is judged once it is rolled."""
    if view.step != "search":
        return admiral.weigh(view, log, choices, rng)
    guesser, japans = Guesser(view, log), [0.0] * len(choices)
    for _ in range(_SEARCHES):
        state, dice = guesser.draw(rng), Dice(rng.randbytes(KEY_BYTES))
        for n, orders in enumerate(choices):
            table = Table(view.battle, state.copy(), dice)
            for order in takewhile(lambda order: order != END, orders):
                with suppress(Refusal):
                    steps.apply(table, order)
            search.finish(table, table.state.forces[view.side])
            japans[n] += admiral.chance(view.battle, table.state) / _SEARCHES
    return [chance if view.side is JAPAN else 1 - chance for chance in japans]


def first_look(view: View, log: list[Event], given: list[Action], seed: str) -> Decision | None:
    """The best other plan that an adviser has for this step, if either has another."""
    known, others = {frozenset(given)}, []
    for name in ADVISERS:
        plan = advise(adviser_named(name), view, log, seed)
        if frozenset(plan.orders) not in known:
            known.add(frozenset(plan.orders))
            others.append((name, plan))
    if not others:
        return None
    choices = [given, *(plan.orders for _, plan in others)]
    his, *theirs = weigh(view, log, choices, Random(f"first {seed}"))
    name, plan = others[theirs.index(max(theirs))]
    orders = tuple(map(str, given)), tuple(map(str, plan.orders))
    when = view.turn, view.phase, view.step
    return Decision(*when, *orders, name, plan.reason, plan.details, his, max(theirs) - his)


def second_look(view: View, log: list[Event], decision: Decision, seed: str) -> Decision:
    given, better = ([*map(parse_action, each)] for each in (decision.given, decision.better))
    rng = Random(f"fresh {seed}")
    if view.step in ("setup", "fleet"):  # where one marker's orders do not hang on another's
        better = _to_the_point(view, log, given, better, rng)
        decision = replace(decision, better=tuple(map(str, better)))
    chances = [weigh(view, log, [given, better], rng) for _ in range(FRESH_WEIGHINGS)]
    costs = [better - his for his, better in chances]
    error = stdev(costs) / len(costs) ** 0.5
    return replace(
        decision, chance=fmean(his for his, _ in chances), cost=fmean(costs), error=error
    )


def _to_the_point(
    view: View, log: list[Event], given: list[Action], better: list[Action], rng: Random
) -> list[Action]:
    """His own orders, changed for as few markers as bring most of the gain."""

    def changing(markers: Collection[str]) -> list[Action]:
        orders = [order for order in given if order.piece and order.piece not in markers]
        orders += [order for order in better if order.piece in markers]
        return [*sorted(orders, key=lambda order: order.verb != "orders"), END]

    markers = sorted({order.piece for order in {*given} ^ {*better}})
    without = weigh(view, log, [changing({*markers} - {each}) for each in markers], rng)
    markers = [each for _, each in sorted(zip(without, markers, strict=True))]
    choices = [changing(markers[:count]) for count in range(len(markers) + 1)]
    his, *chances = weigh(view, log, choices, rng)
    enough = min(max(chances), his + _MOST_OF_IT * (max(chances) - his))
    return next(o for o, chance in zip(choices[1:], chances, strict=True) if chance >= enough)


def stands_out(decision: Decision) -> bool:
    return decision.cost >= max(_LEAST_COST, _STANDARD_ERRORS * decision.error)


async def review(
    game: Umpire, side: Side, run: Run, most: int, progress: Callable[[float], None]
) -> Review:
    """Of the side's first `most` steps. The same game always gets the same review."""
    his = sum(order == (side, END) for order in game.history.orders[_taken_up_at(game) :])
    work, seen = min(his, most) + SHORTLIST, 0
    doubts: list[tuple[Decision, View, list[Event], str]] = []
    for _, (view, log, given) in zip(range(most), _steps_of(game, side), strict=False):
        seed = f"{game.fingerprint} {side} {seen}"
        doubt = None if is_empty(view) else await run(first_look, view, log, given, seed)
        if doubt and doubt.cost > 0:
            doubts.append((doubt, view, log, seed))
            doubts = sorted(doubts, key=lambda each: -each[0].cost)[:SHORTLIST]
        seen += 1
        progress(seen / work)
    weighed = []
    for doubt, view, log, seed in doubts:
        weighed.append(await run(second_look, view, log, doubt, seed))
        progress((seen + len(weighed)) / work)
    sure = sorted(filter(stands_out, weighed), key=lambda decision: -decision.cost)
    return Review(his, seen, tuple(sure[:NAMED]))


def review_here(game: Umpire, side: Side) -> Review:
    """Of all its steps, in this process."""

    async def run(job: Callable[..., object], *arguments: object) -> object:
        await asyncio.sleep(0)  # where Ctrl+C takes effect
        return job(*arguments)

    return asyncio.run(review(game, side, run, len(game.history.orders), lambda _: None))


def _taken_up_at(game: Umpire) -> int:
    """The orders before that were given in another game, and perhaps by someone else."""
    return max((spent.orders for spent in game.table.dice.earlier), default=0)


def _steps_of(game: Umpire, side: Side) -> Iterator[tuple[View, list[Event], list[Action]]]:
    first = _taken_up_at(game)
    with suppress(Diverged):
        for umpire, orders in stands(game):
            his = umpire.to_move is side and len(umpire.history.orders) >= first
            if his and orders[-1] == END:
                yield umpire.view(side), umpire.log(side), orders
