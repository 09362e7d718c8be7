"""Format 1 of a save. Hexes are chart numbers, and a position holds only what has changed.

These records are the file's, not the engine's: a change here needs a step in `migrations`.
"""

from typing import Annotated, Any, Final, Literal

from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from kubosen.model.terms import AirStatus, Chit, Priority, Side, Speed, Stance, Step

FORMAT: Final = 1

Count = Annotated[int, Meta(ge=0, le=10_000_000)]
Points = Annotated[int, Meta(ge=-(10**12), le=10**12)]
Word = Annotated[str, Meta(max_length=2000)]
Words = tuple[Word, ...]
Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Face = Annotated[int, Meta(ge=1, le=100_000)]
Need = Annotated[int, Meta(ge=-1000, le=1000)]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Ship(Record, frozen=True):
    speed: Speed
    loads: Count = 0
    damage: Count = 0
    deck_closed: bool = False
    dashed: bool = False
    torpedoes_fired: bool = False
    bombarded: bool = False
    wreck: Word | None = None


class Marker(Record, frozen=True):
    id: Word
    label: Word
    hex: Word
    ships: Words = ()
    column: Count = 0
    contact: Count = 0
    face_up: Words = ()
    blanks_up: Count = 0
    stance: Stance = "avoid"
    priority: Priority = "warships"
    bombard: bool = False
    halted: bool = False
    parent: Word = ""
    surprised: bool = False


class Spare(Record, frozen=True):
    id: Word
    column: Count


class Unit(Record, frozen=True):
    home: Word
    steps: Count
    status: AirStatus = "ready"


class Base(Record, frozen=True):
    damage: Count = 0
    turns_closed: Count = 0


class Strike(Record, frozen=True):
    home: Word
    origin: Word
    target: Word
    units: Words
    turn: Count
    kind: Literal["fleet", "base", "route", "shipping"]
    priority: Priority = "carriers"
    aimed: bool = False


class Search(Record, frozen=True):
    by: Word
    label: Word
    method: Literal["air", "fleet"]


class Force(Record, frozen=True):
    """What is left out is as it was in the position before."""

    # An id alone is a marker that has not changed.
    markers: tuple[Marker | Word, ...] | UnsetType = UNSET
    # Here an id alone is the same as in `markers`, and with none given they all are.
    before: tuple[Marker | Word, ...] | UnsetType = UNSET
    ships: dict[Word, Ship] = {}
    air: dict[Word, Unit | None] = {}  # None is a unit with no step left
    bases: dict[Word, Base] = {}
    spares: tuple[Spare, ...] | UnsetType = UNSET
    strikes: tuple[Strike, ...] | UnsetType = UNSET
    searches: tuple[Search, ...] | UnsetType = UNSET
    lost_dummies: Words | UnsetType = UNSET
    acted: Words | UnsetType = UNSET
    ordered: Words | UnsetType = UNSET
    chits: tuple[Chit, ...] | UnsetType = UNSET
    landed: Count | UnsetType = UNSET
    shot_down: Count | UnsetType = UNSET
    written_off: Count | UnsetType = UNSET
    station_points: Count | UnsetType = UNSET


class Score(Record, frozen=True):
    sunk: Points
    damaged: Points
    aircraft: Points
    objectives: Points


class Result(Record, frozen=True):
    winner: Side | None
    level: Literal["decisive", "marginal", "draw", "resigned"]
    margin: Points
    japan: Score
    us: Score


class Position(Record, frozen=True):
    turn: Count
    phase: Count
    step: Step
    to_move: Side
    japan: Force
    us: Force
    night: bool = False
    first: Side | None = None
    result: Result | None = None


class Dice(Record, frozen=True):
    key: Digest
    fingerprint: Digest
    script: dict[Word, tuple[Face, ...]] = {}


class Mark(Record, frozen=True):
    """How long each list of the history is."""

    orders: Count = 0
    rolls: Count = 0
    events: Count = 0
    snapshots: Count = 0


class Head(Record, frozen=True):
    """Where the game stands. `shown` follows the last snapshot, and `state` follows `shown`."""

    dice: Dice
    length: Mark
    shown: Position
    pending: Words = ()
    state: Position | None = None  # given only with pending orders


class Chunk(Record, frozen=True):
    """A stretch of history. A roll is faces, value and the number needed."""

    orders: list[tuple[Side, Word]] = []
    rolls: list[tuple[Word, list[tuple[Face, Face, Need | None]]]] = []
    events: list[dict[str, Any]] = []
    snapshots: list[Position] = []


class Fixed(Record, frozen=True):
    """The battle, in the form of the designers' files."""

    scenario: Raw
    ruleset: Raw
    map: Raw


class Save(Record, frozen=True):
    kubosen: Literal["save"]
    format: int
    battle: Raw
    head: Raw
    history: Raw
    players: dict[Side, Word] = {}


class Piece(Record, frozen=True):
    """One part of a save, stored apart."""

    format: int
    part: Raw
