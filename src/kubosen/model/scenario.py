"""A battle as its file gives it. Hexes are chart numbers, and `_ja` keys hold Japanese text."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, field

from kubosen.model.ruleset import Count, Hexes, Positive, Section
from kubosen.model.terms import JAPAN, Edge, Priority, Side, Stance

Name = Annotated[str, Meta(max_length=500)]
Margin = Annotated[int, Meta(ge=1, le=100_000)]
Par = Annotated[int, Meta(ge=-100_000, le=100_000)]
MOST_OF_A_KIND = Meta(max_length=100)


class AirGroup(Section, frozen=True):
    type: str
    aircraft: Positive


class ShipEntry(Section, frozen=True, omit_defaults=True):
    name: Name
    type: str
    knots: Annotated[float, Meta(ge=0, le=1000)]
    name_ja: Name = ""
    air: Annotated[tuple[AirGroup, ...], MOST_OF_A_KIND] = ()
    # Aircraft that a carrier has room for. Without it, those that she starts with.
    capacity: Count = 0
    loads: Count = 0
    radar: bool = False


class FleetEntry(Section, frozen=True, omit_defaults=True):
    name: Name
    zone: str
    ships: tuple[ShipEntry, ...]
    name_ja: Name = ""
    stance: Stance = "avoid"
    priority: Priority = "warships"
    bombard: bool = False
    reported: bool = False  # it is contacted as the battle begins


class Zone(Section, frozen=True, omit_defaults=True):
    """Where markers set up: the sea within `radius` of `centre`."""

    id: Name
    centre: str
    radius: Hexes
    dummies: Count = 0


class BaseEntry(Section, frozen=True, omit_defaults=True):
    name: Name
    hex: str
    name_ja: Name = ""
    kind: Literal["airfield", "seaplane"] = "airfield"
    flak: Count = 0
    capacity: Count = 0
    launch: Count = 0
    closes_at: Positive = 1
    most_damage: Positive = 1
    air: Annotated[tuple[AirGroup, ...], MOST_OF_A_KIND] = ()


class RouteEntry(Section, frozen=True):
    """A long-range route from the base of this name. An enemy airfield at its end is a target."""

    base: str
    hex: str


class Objective(Section, frozen=True, omit_defaults=True):
    """A way to score besides sinking ships and destroying aircraft.

    land: `points` for each load put ashore in `hex`.
    stop: `points` for each enemy load that is not ashore at the end.
    close: `points` for each Return that finds the enemy runway in `hex` closed, `most` times.
    station: `points` for each fighting ship within `radius` of `hex` at the end, `most` of them.
        With `every_turn` it scores in each Return instead. With `after_landing` it scores only
        once the side has troops ashore.
    """

    kind: Literal["land", "stop", "close", "station"]
    points: Count
    hex: str = ""
    radius: Hexes = 0
    most: Positive = 1000
    every_turn: bool = False
    after_landing: bool = False


class Losses(Section, frozen=True, omit_defaults=True):
    """What the side lost in 1942."""

    sunk: tuple[str, ...] = ()
    damaged: tuple[str, ...] = ()
    aircraft: Count = 0


class SideEntry(Section, frozen=True, omit_defaults=True):
    edge: Edge
    spares: Count
    zones: Annotated[tuple[Zone, ...], MOST_OF_A_KIND]
    fleets: tuple[FleetEntry, ...]
    bases: Annotated[tuple[BaseEntry, ...], MOST_OF_A_KIND] = ()
    routes: Annotated[tuple[RouteEntry, ...], MOST_OF_A_KIND] = ()
    objectives: Annotated[tuple[Objective, ...], MOST_OF_A_KIND] = ()
    briefing: str = ""
    briefing_ja: str = ""
    history: Losses = Losses()


class VictoryLevels(Section, frozen=True, omit_defaults=True):
    """Japan's lead less `par` wins from `marginal` points up, and decisively from `decisive`.

    `par_under` has the par for other rulesets, by name. A `Battle` has the one in force as `par`.
    """

    par: Par
    marginal: Margin
    decisive: Margin
    par_under: dict[str, Par] = field(default_factory=dict)


class Scenario(Section, frozen=True, omit_defaults=True):
    format: int
    id: Name
    name: Name
    map: str
    start: datetime
    turns: Positive
    victory: VictoryLevels
    japan: SideEntry
    us: SideEntry
    name_ja: Name = ""
    summary: str = ""
    summary_ja: str = ""
    history: str = ""
    history_ja: str = ""

    def of(self, side: Side) -> SideEntry:
        return self.japan if side is JAPAN else self.us
