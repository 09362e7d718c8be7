"""Where a game stands: frozen records in dictionaries that are copied shallowly.

A `Force` holds only what its owner knows. It names enemy markers by their public label.
Saves follow these types: a field that holds a hex is a `Hex`, and a plain `int` is never negative.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from kubosen.model.hexes import Hex
from kubosen.model.terms import (
    JAPAN,
    US,
    AirStatus,
    Chit,
    FleetKind,
    Priority,
    Quarry,
    Side,
    Speed,
    Stance,
    Step,
)


class Ship(Struct, frozen=True, gc=False):
    speed: Speed
    loads: int = 0
    damage: int = 0
    deck_closed: bool = False
    dashed: bool = False
    torpedoes_fired: bool = False
    bombarded: bool = False
    wreck: Hex | None = None  # where she sank


class Report(Struct, frozen=True, gc=False):
    """What a poor search took an uncontacted marker for. It may be wrong."""

    said: FleetKind
    turn: int


class Marker(Struct, frozen=True, gc=False):
    """A fleet, or with no ships a dummy."""

    id: str
    label: str
    hex: Hex
    ships: tuple[str, ...] = ()
    column: int = 0
    contact: int = 0  # the turn in which it was last contacted, or 0 while uncontacted
    face_up: tuple[str, ...] = ()  # ships whose information markers are face up
    blanks_up: int = 0
    stance: Stance = "avoid"
    priority: Priority = "warships"
    bombard: bool = False
    halted: bool = False  # merged or traded in this turn
    parent: str = ""  # the fleet that it is being split from, during Reorganisation
    surprised: bool = False
    report: Report | None = None

    @property
    def dummy(self) -> bool:
        return not self.ships

    @property
    def watched(self) -> bool:
        """The enemy has his eye on it, so it keeps its label."""
        return self.contact > 0 or self.report is not None


class Spare(Struct, frozen=True, gc=False):
    id: str
    column: int


class Unit(Struct, frozen=True, gc=False):
    home: str
    steps: int
    status: AirStatus = "ready"


class Base(Struct, frozen=True, gc=False):
    damage: int = 0
    turns_closed: int = 0
    invaders: int = 0  # enemy loads ashore, if it is a base that they can take
    taken: bool = False


UNAIMED: Priority = "carriers"  # what a strike goes for until it is told otherwise


class Strike(Struct, frozen=True, gc=False):
    home: str
    origin: Hex
    target: str  # an enemy label or base, or a route
    units: tuple[str, ...]
    turn: int
    kind: Literal["fleet", "base", "route", "shipping"]  # the last two are long-range
    priority: Priority = UNAIMED
    aimed: bool = False


class Search(Struct, frozen=True, gc=False):
    by: str
    label: str
    method: Literal["air", "fleet"]


class Submarine(Struct, frozen=True, gc=False):
    """A patrol."""

    id: str
    hex: Hex
    quarry: Quarry = "any"


class Fix(Struct, frozen=True, gc=False, order=True):
    """Where a patrol showed itself to the enemy."""

    turn: int
    hex: Hex


class Arms(Struct, frozen=True, gc=False):
    """14.4. Whatever is not named here is for ships."""

    for_land: frozenset[str] = frozenset()  # units that are armed for land
    wanted: frozenset[str] = frozenset()  # homes that have orders to arm for land
    ordered: frozenset[str] = frozenset()  # homes whose orders changed in this step
    at_risk: frozenset[str] = frozenset()  # homes that changed arms in this turn


class Force(Struct, gc=False):
    side: Side
    markers: dict[str, Marker]  # those on the map
    ships: dict[str, Ship]  # sunk ones too, but not those that have yet to come on
    air: dict[str, Unit]  # those that have come on, and have a step left
    bases: dict[str, Base]
    spares: tuple[Spare, ...] = ()
    lost_dummies: tuple[str, ...] = ()  # those that may come back
    strikes: tuple[Strike, ...] = ()
    searches: tuple[Search, ...] = ()
    before: tuple[Marker, ...] = ()  # the markers as the step began, or as last shown since
    acted: frozenset[str] = frozenset()  # pieces that have had their order in this step
    ordered: frozenset[str] = frozenset()  # fleets whose battle orders changed in this step
    chits: tuple[Chit, ...] = ()  # drawn in this turn
    landed: int = 0
    shot_down: int = 0  # air steps lost in the enemy's sight
    written_off: int = 0  # air steps lost aboard, on the ground or by ditching
    station_points: int = 0  # from stations that score in every turn
    scouts: tuple[str, ...] = ()  # units sent out in this Search
    arms: Arms = Arms()
    submarines: tuple[Submarine, ...] = ()
    fixes: tuple[Fix, ...] = ()  # of this turn and the last

    def fleets(self) -> list[Marker]:
        """The markers that are not dummies."""
        return [marker for marker in self.markers.values() if marker.ships]

    def copy(self) -> "Force":
        return replace(
            self,
            markers=self.markers.copy(),
            ships=self.ships.copy(),
            air=self.air.copy(),
            bases=self.bases.copy(),
        )


Points = Annotated[int, Meta(ge=-(10**12), le=10**12)]


class Score(Struct, frozen=True):
    """One side's points."""

    sunk: Points = 0
    damaged: Points = 0
    aircraft: Points = 0
    objectives: Points = 0

    @property
    def total(self) -> int:
        return self.sunk + self.damaged + self.aircraft + self.objectives


Level = Literal["decisive", "marginal", "draw", "resigned"]


class Result(Struct, frozen=True):
    """How a game ended. `margin` is Japan's lead less par."""

    winner: Side | None
    level: Level
    margin: Points
    japan: Score
    us: Score


Direction = Annotated[int, Meta(ge=0, le=5)]  # north, then clockwise


class Cloud(Struct, frozen=True, gc=False):
    """A squall, or a front that lies along a direction."""

    hex: Hex
    front: bool = False
    along: Direction = 0


class Weather(Struct, frozen=True, gc=False, cache_hash=True):
    """Both sides see it."""

    wind: Direction  # which way the clouds will drift as the next turn begins
    clouds: tuple[Cloud, ...]


class State(Struct, gc=False):
    forces: dict[Side, Force]
    night: bool
    turn: int = 1
    phase: int = 0
    step: Step = "setup"
    to_move: Side = JAPAN
    first: Side | None = None  # in an action phase
    result: Result | None = None
    weather: Weather | None = None

    def copy(self) -> "State":
        return replace(self, forces={JAPAN: self.forces[JAPAN].copy(), US: self.forces[US].copy()})
