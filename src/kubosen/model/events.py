"""What happened, as data. `fog.audience` says who is told of each kind.

An event names a marker by its label at the time, and `side` is the side that it is about.
Outcomes (`made`, `hits`, `scores`) are filled in as an event is made or read, so that nobody
else counts dice.
"""

from typing import Any, Literal

from msgspec import Struct, to_builtins
from msgspec.structs import force_setattr

from kubosen.model.hexes import Hex, axial
from kubosen.model.rolls import Lookup, Roll, Volley, hits_in, judge
from kubosen.model.rolls import Stage as Stage  # programs import it from here
from kubosen.model.state import Result, Weather
from kubosen.model.terms import Chit, FleetKind, Priority, Side, Speed

Purpose = Literal[
    "armour",
    "critical",
    "deck",
    "fire",
    "reopen",
    "engines",
    "ground",
    "break_off",
    "refuse",
    "forced_landing",
    "astray",
    "report",
]
Cause = Literal["aboard", "fire", "ground", "ditched", "crashed", "overrun", "astray"]


def _kind(name: str) -> str:
    return "".join(f"_{c.lower()}" if c.isupper() else c for c in name).lstrip("_")


def _with_axial(data: Any) -> Any:
    if isinstance(data, dict):
        return {
            key: list(axial(value)) if key in ("hex", "origin") else _with_axial(value)
            for key, value in data.items()
        }
    return [_with_axial(item) for item in data] if isinstance(data, list | tuple) else data


class Event(Struct, frozen=True, gc=False, tag_field="kind", tag=_kind):
    """Something that happened under a numbered rule."""

    turn: int
    phase: int
    side: Side | None
    rule: str

    def to_dict(self) -> dict[str, Any]:
        """The event as plain data, with its `kind`, and hexes as axial `[q, r]`."""
        plain: dict[str, Any] = _with_axial(to_builtins(self))
        return plain


class Placement(Struct, frozen=True, gc=False):
    label: str
    hex: Hex


class Deployed(Event, frozen=True, cache_hash=True):
    markers: tuple[Placement, ...]


class Arrived(Event, frozen=True):
    """Markers came on as the turn began."""

    markers: tuple[Placement, ...]


class FlewIn(Event, frozen=True):
    """Aircraft joined a base as the turn began."""

    base: str
    units: tuple[str, ...]


class TurnBegan(Event, frozen=True):
    night: bool


class Forecast(Event, frozen=True):
    weather: Weather


class Initiative(Event, frozen=True):
    """`side` is first."""

    roll: int
    need: int


class ChitDrawn(Event, frozen=True):
    chit: Chit


class Regrouped(Event, frozen=True):
    """Labels in a hex were dealt again, or the markers there changed."""

    hex: Hex
    before: tuple[str, ...]
    after: tuple[str, ...]


class Labelled(Event, frozen=True):
    """Which of its markers bears which label, told to a side whenever that changes."""

    labels: dict[str, str]  # by the marker's id


class CapLaunched(Event, frozen=True):
    units: tuple[str, ...]


class Serviced(Event, frozen=True):
    units: tuple[str, ...]


class Rearmed(Event, frozen=True):
    home: str
    units: tuple[str, ...]
    for_land: bool


class Scouted(Event, frozen=True):
    units: tuple[str, ...]


class Searched(Event, frozen=True):
    by: str
    label: str
    hex: Hex
    method: str
    roll: int
    need: int
    composition: int  # the die on the composition table, or 0
    made: bool = False

    def __post_init__(self) -> None:
        judge(self)


class Contacted(Event, frozen=True):
    label: str
    hex: Hex
    column: int
    seen: tuple[str, ...]  # ship types
    blanks: int


class ContactLost(Event, frozen=True):
    label: str
    hex: Hex


class Reported(Event, frozen=True):
    """A poor search took the marker for this kind of fleet."""

    label: str
    hex: Hex
    said: FleetKind


class ReportLapsed(Event, frozen=True):
    label: str
    hex: Hex


class DummyRemoved(Event, frozen=True):
    label: str
    hex: Hex


class DummyReturned(Event, frozen=True):
    hex: Hex


class Moved(Event, frozen=True):
    label: str
    origin: Hex
    hex: Hex


class Encounter(Event, frozen=True):
    label: str
    hex: Hex
    roll: int
    need: int
    made: bool = False

    def __post_init__(self) -> None:
        judge(self)


class Blundered(Event, frozen=True):
    """A fleet ran into an uncontacted enemy, and is surprised."""

    label: str
    hex: Hex


class NightApproach(Event, frozen=True):
    """An uncontacted fleet rolled to surprise the enemy."""

    label: str
    hex: Hex
    roll: int
    need: int
    made: bool = False

    def __post_init__(self) -> None:
        judge(self)


class StrikeSent(Event, frozen=True):
    home: str
    target: str
    units: tuple[str, ...]
    priority: Priority


class StrikeSeen(Event, frozen=True):
    origin: Hex
    target: str
    hex: Hex


class LongRangeWarning(Event, frozen=True):
    route: str
    origin: Hex
    hex: Hex
    due: int = 0  # the turn in which it arrives


class StrikeFailed(Event, frozen=True):
    target: str
    hex: Hex
    cause: Literal["not_found", "out_of_reach", "no_target"]


class Approach(Event, frozen=True):
    target: str
    hex: Hex
    rolls: tuple[Roll, ...]
    cloud: tuple[int, ...] = ()  # what it took off their numbers, which differs by where they began
    for_land: int = 0  # how many of the units that found it were armed for land


class Interception(Event, frozen=True):
    target: str
    hex: Hex
    rolls: tuple[Roll, ...]


class Raid(Event, frozen=True):
    """`side` attacked a label or base. Losses are in steps."""

    target: str
    hex: Hex
    attackers: tuple[str, ...]  # aircraft types
    defenders: tuple[str, ...]
    ships: tuple[str, ...]  # ship types
    volleys: tuple[Volley, ...]
    attackers_lost: int
    defenders_lost: int
    sky: int = 0  # the die for the dive bombers' sky, or 0 if none attacked ships
    sky_bonus: int = 0  # what that die added to their number
    hits: int = 0  # on ships or the airfield

    def __post_init__(self) -> None:
        force_setattr(self, "hits", hits_in(self.volleys, "attack"))


class SurfaceBattle(Event, frozen=True):
    hex: Hex
    labels: dict[Side, tuple[str, ...]]
    ships: dict[Side, tuple[str, ...]]  # ship types
    volleys: tuple[Volley, ...]
    hits: dict[Side, int] = {}  # by the side that fired
    surpriser: Side | None = None  # the side that had a round without reply

    def __post_init__(self) -> None:
        volleys = self.volleys
        hits = {side: sum([v.hits for v in volleys if v.side is side]) for side in Side}
        force_setattr(self, "hits", hits)
        first = next((v.side for v in volleys if v.stage == "surprise"), None)
        force_setattr(self, "surpriser", first)


class Bombardment(Event, frozen=True):
    base: str
    hex: Hex
    volleys: tuple[Volley, ...]
    hits: int = 0

    def __post_init__(self) -> None:
        force_setattr(self, "hits", hits_in(self.volleys, "bombard"))


class Surfaced(Event, frozen=True):
    """A submarine patrol gave its hex away, to signal what it had sighted."""

    hex: Hex


class SubmarineAttack(Event, frozen=True):
    """`side` attacked a label. The screen rolled first, unless it had no number."""

    target: str
    hex: Hex
    origin: Hex
    ships: tuple[str, ...]  # ship types
    screen_roll: int
    screen_need: int
    volleys: tuple[Volley, ...]
    hits: int = 0
    sunk: bool = False  # the patrol, before it could fire
    earlier: int = 0  # attacks on the same fleet in this phase

    def __post_init__(self) -> None:
        force_setattr(self, "hits", hits_in(self.volleys, "attack"))
        force_setattr(self, "sunk", not self.volleys)


class Engaged(Event, frozen=True):
    """Follows a raid, battle or bombardment, whose volleys give only types of ship."""

    named: tuple[str, ...]  # for each volley, the side's ship that fired or was fired at, or ""


class Checked(Event, frozen=True):
    """A roll that only the owner of a ship, fleet or base sees."""

    purpose: Purpose
    piece: str
    roll: int  # or 0, as in a `Roll`
    need: int
    made: bool = False
    lookups: tuple[Lookup, ...] = ()

    def __post_init__(self) -> None:
        if self.roll:
            judge(self)


class Damaged(Event, frozen=True):
    ship: str
    hex: Hex
    damage: int
    speed: Speed
    deck_closed: bool


class Sunk(Event, frozen=True):
    ship: str
    type: str
    hex: Hex
    scuttled: bool


class FleetLost(Event, frozen=True):
    label: str
    hex: Hex


class AirLost(Event, frozen=True):
    unit: str
    steps: int
    cause: Cause


class Diverted(Event, frozen=True):
    unit: str
    home: str


class Runway(Event, frozen=True):
    base: str
    hex: Hex
    closed: bool


class Landed(Event, frozen=True):
    hex: Hex
    loads: int


class Taken(Event, frozen=True):
    """`side` lost the base."""

    base: str
    hex: Hex


class OnStation(Event, frozen=True):
    """Ships held a station in Return."""

    hex: Hex
    count: int
    points: int


class GameOver(Event, frozen=True):
    result: Result
