"""A scenario, a ruleset and a map, joined: all that is fixed for a game and known to both sides."""

import re
from collections import Counter
from datetime import datetime, timedelta
from string import ascii_uppercase

from msgspec import Struct

from kubosen.model.hexes import Board, Hex, HexMap, distance
from kubosen.model.ruleset import Ruleset, ShipType
from kubosen.model.scenario import AirGroup, BaseEntry, FleetEntry, Scenario, ShipEntry
from kubosen.model.terms import ENEMY, SIDES, AirRole, Side, Speed


class ShipCard(Struct, frozen=True):
    id: str
    side: Side
    type: str
    kind: ShipType
    speed: Speed
    capacity: int  # in steps
    entry: ShipEntry


class UnitCard(Struct, frozen=True):
    id: str
    side: Side
    type: str
    role: AirRole
    steps: int
    home: str
    land_based: bool
    long_range: bool


class BaseCard(Struct, frozen=True):
    id: str
    side: Side
    hex: Hex
    airfield: bool
    capacity: int  # in steps
    entry: BaseEntry


class Route(Struct, frozen=True):
    id: str
    side: Side
    base: str
    hex: Hex
    target: str  # the enemy airfield at its end, if any


class MarkerCard(Struct, frozen=True):
    """A marker that starts on the map. A dummy has no fleet."""

    id: str
    zone: str
    fleet: FleetEntry | None


def piece_id(name: str) -> str:
    """How orders name a ship or base: one lower-case word."""
    return re.sub(r"\W+", "-", name.casefold().replace("'", "")).strip("-")


def _label(index: int) -> str:
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (_label(rounds - 1) if rounds else "") + ascii_uppercase[letter]


class Battle:
    """Built from checked files, and never changed."""

    def __init__(self, scenario: Scenario, rules: Ruleset, hex_map: HexMap) -> None:
        self.scenario = scenario
        self.rules = rules
        self.map = hex_map
        self.board = Board(hex_map)
        self.ships: dict[str, ShipCard] = {}
        self.units: dict[str, UnitCard] = {}
        self.bases: dict[str, BaseCard] = {}
        self.routes: dict[str, Route] = {}
        self.zones: dict[Side, dict[str, tuple[Hex, ...]]] = {}
        self.markers: dict[Side, dict[str, MarkerCard]] = {}
        self.spares: dict[Side, tuple[str, ...]] = {}
        self.labels: dict[Side, tuple[str, ...]] = {}
        for side in SIDES:
            self._add_ships_and_bases(side)
            self._add_markers(side)
        self.seniority = {name: index for index, name in enumerate(self.ships)}
        self.airfields: dict[Side, tuple[BaseCard, ...]] = {
            side: tuple(b for b in self.bases.values() if b.side is side and b.airfield)
            for side in SIDES
        }
        for side in SIDES:
            self._add_routes(side)

    def __reduce__(self) -> tuple[type["Battle"], tuple[Scenario, Ruleset, HexMap]]:
        return Battle, (self.scenario, self.rules, self.map)

    def time(self, turn: int) -> datetime:
        return self.scenario.start + timedelta(hours=(turn - 1) * self.rules.pieces.turn_hours)

    def is_night(self, turn: int) -> bool:
        pieces = self.rules.pieces
        hour = (self.scenario.start.hour + (turn - 1) * pieces.turn_hours) % 24
        return not pieces.dawn <= hour < pieces.dusk

    def steps(self, aircraft: int) -> int:
        """Aircraft rounded to the nearest step."""
        size = self.rules.pieces.step_aircraft
        return (2 * aircraft + size) // (2 * size)

    def _add_ships_and_bases(self, side: Side) -> None:
        entry = self.scenario.of(side)
        for ship in (ship for fleet in entry.fleets for ship in fleet.ships):
            name, kind = piece_id(ship.name), self.rules.ships[ship.type]
            room = max(self._add_air(side, name, ship.air, False), self.steps(ship.capacity))
            self.ships[name] = ShipCard(name, side, ship.type, kind, self._speed(ship), room, ship)
        for base in entry.bases:
            name, place = piece_id(base.name), self.board.hexes[base.hex]
            room = max(self._add_air(side, name, base.air, True), self.steps(base.capacity))
            self.bases[name] = BaseCard(name, side, place, base.kind == "airfield", room, base)

    def _speed(self, ship: ShipEntry) -> Speed:
        knots = self.rules.movement.knots
        if self.rules.ships[ship.type].role == "transport" or ship.knots < knots.C:
            return "D"
        return "A" if ship.knots >= knots.A else "B" if ship.knots >= knots.B else "C"

    def _add_air(self, side: Side, home: str, air: tuple[AirGroup, ...], ashore: bool) -> int:
        """Cut air groups into units, and return their steps."""
        total, full = 0, self.rules.pieces.unit_steps
        made: Counter[str] = Counter()
        for group in air:
            kind, steps = self.rules.aircraft[group.type], self.steps(group.aircraft)
            total += steps
            for left in range(steps, 0, -full):
                made[group.type] += 1
                name = f"{home}.{piece_id(group.type)}.{made[group.type]}"
                self.units[name] = UnitCard(
                    name,
                    side,
                    group.type,
                    kind.role,
                    min(left, full),
                    home,
                    ashore,
                    kind.long_range,
                )
        return total

    def _add_markers(self, side: Side) -> None:
        entry, board = self.scenario.of(side), self.board
        self.zones[side] = {
            zone.id: tuple(
                place
                for place in board.sailing
                if distance(place, board.hexes[zone.centre]) <= zone.radius
            )
            for zone in entry.zones
        }
        cards = [MarkerCard(f"F{n}", f.zone, f) for n, f in enumerate(entry.fleets, 1)]
        homes = [zone.id for zone in entry.zones for _ in range(zone.dummies)]
        cards += [MarkerCard(f"D{n}", zone, None) for n, zone in enumerate(homes, 1)]
        self.markers[side] = {card.id: card for card in cards}
        self.spares[side] = tuple(f"F{len(entry.fleets) + n + 1}" for n in range(entry.spares))
        self.labels[side] = tuple(_label(n) for n in range(len(cards) + entry.spares))

    def _add_routes(self, side: Side) -> None:
        for route in self.scenario.of(side).routes:
            base, place = piece_id(route.base), self.board.hexes[route.hex]
            target = next((b.id for b in self.airfields[ENEMY[side]] if b.hex == place), "")
            name = f"{base}:{target or route.hex}"
            self.routes[name] = Route(name, side, base, place, target)
