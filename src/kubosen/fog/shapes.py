"""The shapes of a view as plain data, which `plain.py` fills. Hexes are axial `[q, r]`."""

from typing import Annotated, Any, NotRequired, TypedDict

from kubosen.fog.scores import LedgerLine, Prospect
from kubosen.model.events import Event
from kubosen.model.terms import (
    AirStatus,
    Chit,
    FleetKind,
    Priority,
    Quarry,
    Speed,
    Stance,
    Step,
)
from kubosen.model.wire import Axial, SideName, shaped

PlainEvent = Annotated[dict[str, Any], shaped(Event)]


class PlainMarker(TypedDict):
    """The optional fields are the owner's alone, until the game is over."""

    side: SideName
    label: str
    hex: Axial
    contacted: bool
    contact_turn: int | None
    column: int | None
    seen: list[str]
    blanks: int
    report: FleetKind | None  # unconfirmed
    id: NotRequired[str]
    dummy: NotRequired[bool]
    ships: NotRequired[list[str]]
    speed: NotRequired[Speed | None]
    stance: NotRequired[Stance]
    priority: NotRequired[Priority]
    bombard: NotRequired[bool]
    halted: NotRequired[bool]
    acted: NotRequired[bool]


class PlainShip(TypedDict):
    speed: Speed
    damage: int
    crippled: bool
    deck_closed: bool
    dashed: bool
    torpedoes_fired: bool
    bombarded: bool
    loads: int
    wreck: Axial | None


class PlainUnit(TypedDict):
    home: str
    steps: int
    status: AirStatus


class SeenBase(TypedDict):
    closed: bool


class OwnBase(SeenBase):
    damage: int


class SeenStrike(TypedDict):
    origin: Axial
    target: str
    turn: int


class OwnStrike(SeenStrike):
    home: str
    kind: str
    units: list[str]
    priority: Priority


class PlainSearch(TypedDict):
    by: str
    label: str
    method: str


class PlainInvaded(TypedDict):
    """The enemy loads that are ashore at a base which they have come to take."""

    loads: int
    taken: bool


class PlainSubmarine(TypedDict):
    id: str
    hex: Axial
    quarry: Quarry


class PlainFix(TypedDict):
    """Where a submarine patrol showed itself, in this turn or the last."""

    hex: Axial
    turn: int


class PlainArms(TypedDict):
    """The units that are armed for land, the homes that are to be, and those at risk now."""

    for_land: list[str]
    ordered: list[str]
    wanted: list[str]
    at_risk: list[str]


class PlainForce(TypedDict):
    ships: dict[str, PlainShip]
    air: dict[str, PlainUnit]
    bases: dict[str, OwnBase]
    invaded: dict[str, PlainInvaded]
    strikes: list[OwnStrike]
    searches: list[PlainSearch]
    scouts: list[str]
    arms: PlainArms
    submarines: list[PlainSubmarine]
    fixes: list[PlainFix]
    acted: list[str]
    spares: int
    lost_dummies: int
    landed: int
    steps_lost: int


class PlainEnemy(TypedDict):
    strikes: list[SeenStrike]
    bases: dict[str, SeenBase]
    invaded: dict[str, PlainInvaded]
    sunk: dict[str, Axial]
    submarines: int
    fixes: list[PlainFix]
    landed: int
    steps_lost: int


class PlainScore(TypedDict):
    sunk: int
    damaged: int
    aircraft: int
    objectives: int
    total: int


class Scores(TypedDict):
    known: PlainScore
    against: PlainScore
    ledger: list[LedgerLine]
    if_ended: Prospect


class PlainResult(TypedDict):
    winner: SideName | None
    level: str
    margin: int
    japan: PlainScore
    us: PlainScore


class Reach(TypedDict):
    """In hexes: the side's strikes, the enemy's strikes, and its longest search now."""

    strike: int
    threat: int
    search: int


class LocalReach(Reach):
    hex: Axial


class Ranges(Reach):
    """From the open sea. `local` has each hex of a marker or base from which they differ."""

    local: list[LocalReach]


class PlainArea(TypedDict):
    """Where an optional rule applies. `name` is a key of the message catalogues."""

    name: str
    hex: Axial
    hexes: list[Axial]
    penalty: NotRequired[int]
    bound_for: NotRequired[Axial]


class PlainView(TypedDict):
    """All that one side knows now."""

    scenario: str
    side: SideName
    turn: int
    turns: int
    time: str
    night: bool
    phase: int
    step: Step
    to_move: SideName | None
    first: SideName | None
    chits: dict[SideName, list[Chit]]
    markers: list[PlainMarker]
    own: PlainForce
    enemy: PlainEnemy
    score: Scores
    ranges: Ranges
    areas: list[PlainArea]
    over: bool
    result: PlainResult | None
    revealed: PlainForce | None
