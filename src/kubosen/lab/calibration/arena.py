"""A patch of open sea with just the ships and aircraft of one recorded action."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime
from typing import Final, TypeVar

from msgspec.structs import replace

from kubosen.lab.calibration.usual import usual
from kubosen.model.battle import Battle
from kubosen.model.hexes import HexMap, hex_at, hex_number
from kubosen.model.ruleset import Ruleset
from kubosen.model.scenario import (
    AirGroup,
    BaseEntry,
    FleetEntry,
    Scenario,
    ShipEntry,
    SideEntry,
    VictoryLevels,
    Zone,
)
from kubosen.model.state import Marker, State
from kubosen.model.terms import JAPAN, SIDES, US, AirRole, Edge, Side
from kubosen.rules.dice import Dice
from kubosen.rules.setup import fresh_force
from kubosen.rules.table import Table

Home = TypeVar("Home", ShipEntry, BaseEntry)

AIRFIELD: Final = BaseEntry("airfield", hex_number(hex_at(0, 0)))
MIDDLE: Final = hex_at(1, 1)
FLEET: Final = "F1"
_SEA: Final = HexMap("open-sea", 3, 3)


def ships_of(side: Side, types: Sequence[str], day: date | None = None) -> list[ShipEntry]:
    knots = usual().knots
    return [
        ShipEntry(
            f"{side}-{n}",
            type_,
            knots.get(type_, knots["other"]),
            radar=usual().has_radar(side, type_, day),
        )
        for n, type_ in enumerate(types)
    ]


def carrying(
    home: Home,
    side: Side,
    aircraft: Mapping[AirRole, int],
    qualities: Mapping[AirRole, int] | None = None,
) -> Home:
    """A ship or base with these aircraft, each of the usual type for its side and role."""
    types = usual().aircraft[side]["land" if isinstance(home, BaseEntry) else "carrier"]
    skill = qualities or {}
    groups = [AirGroup(types[role], n, skill.get(role, 0)) for role, n in aircraft.items() if n]
    return replace(home, air=tuple(groups))


def lay_out(
    rules: Ruleset, pieces: Mapping[Side, Sequence[ShipEntry | BaseEntry]], night: bool = False
) -> Table:
    """Each side's ships as one fleet, however many, and both fleets in the middle hex."""

    def entry(side: Side, edge: Edge) -> SideEntry:
        own = pieces.get(side, ())
        fleet = FleetEntry(FLEET, "sea", tuple(p for p in own if isinstance(p, ShipEntry)))
        bases = tuple(p for p in own if isinstance(p, BaseEntry))
        return SideEntry(edge, 0, (Zone("sea", hex_number(MIDDLE), 0),), (fleet,), bases)

    sides = entry(JAPAN, "north"), entry(US, "south")
    scenario = Scenario(1, "", "", _SEA.id, datetime.min, 1, VictoryLevels(0, 1, 1), *sides)
    battle = Battle(scenario, rules, _SEA)
    state = State({side: fresh_force(battle, side) for side in SIDES}, night, phase=1)
    for force in state.forces.values():
        if force.ships:
            force.markers[FLEET] = Marker(FLEET, "A", MIDDLE, tuple(force.ships), 1, stance="press")
    return Table(battle, state, Dice(b""))


def copies(start: Table, trials: int, seed: str) -> Iterator[Table]:
    """The same position again and again, each time with new dice."""
    for trial in range(trials):
        yield Table(start.battle, start.state.copy(), Dice.from_seed(f"{seed}/{trial}"))
