"""Checking a finished game: its dice against the key, and all else against its orders."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from kubosen.model.events import ChitDrawn
from kubosen.rules.dice import Cup, Dice, Throw
from kubosen.saves.migrations import as_far_as_named
from kubosen.umpire.rewind import Diverged, played_again
from kubosen.umpire.umpire import Umpire
from kubosen.words.messages import say


class Unverified(Exception):
    """The game is not shown to be fair. `reason` is a key under `verify` in the catalogue."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(say(f"verify.{reason}", **details))
        self.reason = reason


class Tally(NamedTuple):
    """How much was checked."""

    rolls: int
    chits: int
    orders: int
    events: int


def verify(game: Umpire, fingerprint: str | None = None) -> Tally:
    """Raises `Unverified`. `fingerprint` is the one that was shown as the game began."""
    if game.result is None:
        raise Unverified("unfinished")
    if fingerprint is not None and "".join(fingerprint.lower().split()) != game.fingerprint:
        raise Unverified("other_key", fingerprint=game.fingerprint)
    history, dice = game.history, game.table.dice
    # A script is not under the fingerprint, so it could excuse any altered roll.
    thrown = [(_thrown_with(dice, n), throw) for n, throw in enumerate(history.throws)]
    if scripted := sum(len(throw.rolls) for used, throw in thrown if used.scripted(throw.place)):
        raise Unverified("scripted", rolls=scripted)
    for used, throw in thrown:
        check_throw(used, throw)
    try:
        *_, umpire = played_again(game)
    except Diverged as fault:
        raise Unverified("order", number=fault.number, order=fault.order) from None
    again = umpire.history
    if (index := _first_difference(history.throws, again.throws)) is not None:
        raise Unverified("rolls", place=max(history.throws, again.throws, key=len)[index].place)
    events = as_far_as_named(history.events, again.events)
    if (index := _first_difference(history.events, events)) is not None:
        event = max(history.events, events, key=len)[index]
        kind = event.to_dict()["kind"]
        raise Unverified("event", number=index + 1, kind=kind, turn=event.turn)
    if (index := _first_difference(history.snapshots, again.snapshots)) is not None:
        state = max(history.snapshots, again.snapshots, key=len)[index]
        raise Unverified("position", turn=state.turn, phase=state.phase)
    return Tally(
        sum(len(throw.rolls) for throw in history.throws),
        sum(isinstance(event, ChitDrawn) for event in history.events),
        len(history.orders),
        len(history.events),
    )


def check_throw(dice: Dice, throw: Throw) -> None:
    cup = Cup(dice, throw.place)
    for number, (faces, value, need) in enumerate(throw.rolls, 1):
        if (true := cup.roll(need, faces)) != value:
            raise Unverified("roll", number=number, place=throw.place, value=value, true=true)


def _thrown_with(dice: Dice, throw: int) -> Dice:
    return next((spent.dice for spent in dice.earlier if throw < spent.throws), dice)


def _first_difference(saved: Sequence[object], true: Sequence[object]) -> int | None:
    return next((n for n, (a, b) in enumerate(zip_longest(saved, true)) if a != b), None)
