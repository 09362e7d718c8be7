"""The format of a save. `positions` has that of a position, which follows `model.state`.

Raise `FORMAT` in any release that writes what the last one could not read: see `migrations`.
"""

from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Raw, field

from kubosen.model.terms import Side
from kubosen.saves.forms import Count, Stored, Word
from kubosen.saves.positions import Position

FORMAT: Final = 2

Words = tuple[Word, ...]
Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Face = Annotated[int, Meta(ge=1, le=100_000)]
Need = Annotated[int, Meta(ge=-1000, le=1000)]


class StoredDice(Stored, frozen=True):
    key: Digest
    fingerprint: Digest
    script: dict[Word, tuple[Face, ...]] = field(default_factory=dict)


class StoredSpent(Stored, frozen=True):
    """The dice of the game that this one was taken up from, and the history that they cover."""

    dice: StoredDice
    orders: Count
    rolls: Count


class HistoryLengths(Stored, frozen=True):
    """How long each list of the history is."""

    orders: Count = 0
    rolls: Count = 0
    events: Count = 0
    snapshots: Count = 0


class Head(Stored, frozen=True):
    """Where the game stands. `shown` follows the last snapshot, and `state` follows `shown`."""

    dice: StoredDice
    length: HistoryLengths
    shown: Position
    pending: Words = ()
    state: Position | None = None  # given only with pending orders
    earlier: tuple[StoredSpent, ...] = ()


class Chunk(Stored, frozen=True):
    """A stretch of history. A roll is faces, value and the number needed."""

    orders: list[tuple[Side, Word]] = field(default_factory=list)
    rolls: list[tuple[Word, list[tuple[Face, Face, Need | None]]]] = field(default_factory=list)
    events: list[dict[str, Any]] = field(default_factory=list)
    snapshots: list[Position] = field(default_factory=list)


class Fixed(Stored, frozen=True):
    """The battle, in the form of the designers' files."""

    scenario: Raw
    ruleset: Raw
    map: Raw


class Save(Stored, frozen=True):
    kubosen: Literal["save"]
    format: int
    battle: Raw
    head: Raw
    history: Raw
    players: dict[Side, Word] = field(default_factory=dict)


class StoredPart(Stored, frozen=True):
    """One part of a save, stored apart."""

    format: int
    part: Raw
