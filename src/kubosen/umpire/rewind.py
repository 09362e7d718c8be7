"""Playing a finished game's orders again, to stand at any step of it or go on from there."""

import secrets
from collections.abc import Iterator
from typing import NamedTuple

from kubosen.model.actions import END, Action
from kubosen.model.terms import Side, Step
from kubosen.rules.dice import KEY_BYTES, Dice, Spent
from kubosen.rules.table import Refusal
from kubosen.umpire.umpire import RESIGN, Umpire


class Diverged(Exception):
    """The orders no longer lead to the game as it is recorded. `number` counts them from 1."""

    def __init__(self, number: int, order: Action) -> None:
        super().__init__(f"order {number}, '{order}'")
        self.number, self.order = number, order


class Stand(NamedTuple):
    """A step about to be played, and the orders that it had. The umpire plays on: copy it."""

    umpire: Umpire
    orders: list[Action]


def played_again(game: Umpire) -> Iterator[Umpire]:
    """One umpire, as it stood before each order and after the last."""
    last = game.table.dice
    umpire = Umpire.begin(game.battle, _dice_for(last, 0))
    for number, (side, action) in enumerate(game.history.orders):
        umpire.table.dice = _dice_for(last, number)
        yield umpire
        try:
            if action == RESIGN and not umpire.pending:
                umpire.resign(side)
            elif side is umpire.to_move:
                umpire.play(action)
            else:
                raise Diverged(number + 1, action)
        except Refusal:
            raise Diverged(number + 1, action) from None
    yield umpire


def stands(game: Umpire) -> Iterator[Stand]:
    """Every step that was begun. Raises `Diverged` at the first that the record disagrees with."""
    orders, snapshots = [order for _, order in game.history.orders], game.history.snapshots
    for number, umpire in zip(range(len(orders)), played_again(game), strict=False):
        if number and orders[number - 1] != END:
            continue
        again = umpire.history.snapshots
        if again and again[-1:] != snapshots[len(again) - 1 : len(again)]:
            raise Diverged(number, END)
        end = next((n for n in range(number, len(orders)) if orders[n] == END), len(orders))
        yield Stand(umpire, orders[number : end + 1])


def branch(
    game: Umpire, turn: int, phase: int, step: tuple[Step, Side] | None = None
) -> Umpire | None:
    """A game with the same past and new dice, from that phase's first step or the one named."""
    for umpire, _ in stands(game):
        if umpire.clock[:2] == (turn, phase) and step in (None, umpire.clock[2:]):
            return _with_new_dice(umpire, game.table.dice)
    return None


def _with_new_dice(umpire: Umpire, last: Dice) -> Umpire:
    orders, key = len(umpire.history.orders), secrets.token_bytes(KEY_BYTES)
    if not orders:
        return Umpire.begin(umpire.battle, Dice(key))
    used = _dice_for(last, orders - 1)
    spent = Spent(Dice(used.key, used.script), orders, len(umpire.history.throws))
    before = [each for each in last.earlier if each.orders < orders]
    return umpire.clone(Dice(key, earlier=(*before, spent)))


def _dice_for(last: Dice, order: int) -> Dice:
    """The dice that were in use at an order, counted from 0."""
    return next((spent.dice for spent in last.earlier if order < spent.orders), last)
