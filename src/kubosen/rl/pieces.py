"""One piece as numbers from 0 to 1, packed as float32. A piece seldom changes, so all are kept."""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, get_args

from kubosen.fog.enemy import Sighting
from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex, centre, hex_at
from kubosen.model.state import Marker, Ship, Unit
from kubosen.model.terms import PRIORITIES, SPEEDS, AirStatus, Priority, Speed

_STATUSES: Final = get_args(AirStatus)
# Stand-ins for pieces that are off the map, whose numbers are then all made 0.
NO_MARKER: Final = Marker("", "", hex_at(0, 0))
NO_SIGHTING: Final = Sighting("", hex_at(0, 0))
NO_SHIP: Final = Ship("E")
NO_UNIT: Final = Unit("", 0)
_KEPT: Final = 4096
_Flags = tuple[bool, ...]


def packed(numbers: Iterable[float]) -> bytes:
    return array("f", numbers).tobytes()


def share(part: float, whole: float) -> float:
    return min(1.0, part / whole) if whole else 0.0


@lru_cache(_KEPT)
def one_of(value: object, choices: tuple[object, ...] | range) -> tuple[bool, ...]:
    return tuple([value == choice for choice in choices])


def _slot(present: object, *numbers: float) -> bytes:
    slot = packed((1.0, *numbers))
    return slot if present else blank(slot)


@lru_cache(_KEPT)
def position(battle: Battle, place: Hex) -> bytes:
    """That a marker is on the map, then east and south on one scale, so that shapes are kept."""
    size = max(battle.map.columns, battle.map.rows)
    east, south = centre(place)
    return packed((1.0, east / size, south / size))


def blank(numbers: bytes) -> bytes:
    """The same slot for a piece that is off the map."""
    return bytes(len(numbers))


def own_marker(
    battle: Battle, marker: Marker, turn: int, speed: Speed | None, *busy: bool
) -> bytes:
    return position(battle, marker.hex) + _own_marker(
        battle.rules.pieces.fleet_ships,
        len(marker.ships),
        len(marker.face_up) + marker.blanks_up,
        (bool(marker.contact), marker.contact == turn),
        speed,
        (marker.stance == "press", marker.bombard),
        marker.priority,
        (marker.halted, *busy),
    )


@lru_cache(_KEPT)
def _own_marker(
    most: int,
    ships: int,
    shown: int,
    contact: _Flags,
    speed: Speed | None,
    orders: _Flags,
    priority: Priority,
    busy: _Flags,
) -> bytes:
    size = bool(ships), share(ships, most), *contact, share(shown, most)
    return packed((*size, *one_of(speed, SPEEDS), *orders, *one_of(priority, PRIORITIES), *busy))


@lru_cache(_KEPT)
def enemy_marker(
    battle: Battle,
    columns: int,
    types: tuple[str, ...],
    seen: Sighting,
    just_seen: bool,
    *busy: float,
) -> bytes:
    most = battle.rules.pieces.fleet_ships
    numbers = position(battle, seen.hex) + packed(
        (
            *(bool(seen.contact), just_seen, *one_of(seen.column - 1, range(columns))),
            *[share(seen.seen.count(kind), most) for kind in types],
            *(share(seen.blanks, most), *busy),
        )
    )
    return blank(numbers) if seen is NO_SIGHTING else numbers


@lru_cache(_KEPT)
def own_ship(
    battle: Battle, fleets: tuple[str, ...], name: str, ship: Ship, fleet: str | None, acted: bool
) -> bytes:
    card = battle.ships[name]
    return _slot(
        fleet,
        share(ship.damage, card.kind.hull),
        SPEEDS.index(ship.speed) / (len(SPEEDS) - 1),
        share(ship.loads, card.entry.loads),
        *(ship.deck_closed, ship.dashed, ship.torpedoes_fired, ship.bombarded, acted),
        *one_of(fleet, fleets),
    )


@lru_cache(_KEPT)
def own_unit(battle: Battle, homes: tuple[str, ...], unit: Unit) -> bytes:
    steps = share(unit.steps, battle.rules.pieces.unit_steps)
    where = *one_of(unit.status, _STATUSES), *one_of(unit.home, homes)
    return _slot(unit is not NO_UNIT, steps, *where)
