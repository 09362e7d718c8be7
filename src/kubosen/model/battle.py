"""A scenario, a ruleset and a map, joined: all that is fixed for a game and known to both sides."""

import re
from collections import Counter
from datetime import datetime, timedelta
from string import ascii_uppercase

from msgspec import Struct
from msgspec.structs import replace

from kubosen.model.hexes import Hex, HexMap, board_of, distance
from kubosen.model.ruleset import BySide, Ruleset, ShipType
from kubosen.model.scenario import FIGURES, AirGroup, BaseEntry, FleetEntry, Scenario, ShipEntry
from kubosen.model.terms import ENEMY, SIDES, AirRole, Side, Speed


class ShipCard(Struct, frozen=True):
    id: str
    side: Side
    type: str
    kind: ShipType  # with any figures of her own
    speed: Speed  # undamaged
    capacity: int  # in steps
    entry: ShipEntry
    arrives: int = 1


class UnitCard(Struct, frozen=True):
    id: str
    side: Side
    type: str
    role: AirRole
    steps: int
    home: str
    land_based: bool
    long_range: bool
    quality: int = 0
    arrives: int = 1


class BaseCard(Struct, frozen=True):
    id: str
    side: Side
    hex: Hex
    airfield: bool
    capacity: int  # in steps
    entry: BaseEntry
    falls_to: int = 0  # the loads that take it, if the enemy has that objective


class Route(Struct, frozen=True):
    id: str
    side: Side
    base: str
    hex: Hex
    target: str  # the enemy airfield at its end, if any


class MarkerCard(Struct, frozen=True):
    """A marker that comes on in a zone. A dummy has no fleet."""

    id: str
    zone: str
    fleet: FleetEntry | None
    arrives: int = 1


def piece_id(name: str) -> str:
    """How orders name a ship or base: one lower-case word."""
    return re.sub(r"\W+", "-", name.casefold().replace("'", "")).strip("-")


def _label(index: int) -> str:
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (_label(rounds - 1) if rounds else "") + ascii_uppercase[letter]


def _own_figures(kind: ShipType, ship: ShipEntry) -> ShipType:
    own = {
        key: BySide(figure, figure) if isinstance(getattr(kind, key), BySide) else figure
        for key in FIGURES
        if (figure := getattr(ship, key)) is not None
    }
    return replace(kind, **own) if own else kind


class Battle:
    """Built from checked files, and never changed."""

    def __init__(self, scenario: Scenario, rules: Ruleset, hex_map: HexMap) -> None:
        self.scenario = scenario
        self.rules = rules
        self.map = hex_map
        self.board = board_of(hex_map)
        self.ships: dict[str, ShipCard] = {}
        self.units: dict[str, UnitCard] = {}
        self.bases: dict[str, BaseCard] = {}
        self.routes: dict[str, Route] = {}
        self.zones: dict[Side, dict[str, tuple[Hex, ...]]] = {}
        self.markers: dict[Side, dict[str, MarkerCard]] = {}
        self.spares: dict[Side, tuple[str, ...]] = {}
        self.labels: dict[Side, tuple[str, ...]] = {}
        for side in SIDES:
            self._add_markers(side)
            self._add_ships_and_bases(side)
        self.seniority = {name: index for index, name in enumerate(self.ships)}
        self.off_map = frozenset(b.id for b in self.bases.values() if b.entry.off_map)
        charted = [b for b in self.bases.values() if b.airfield and not b.entry.off_map]
        self.airfields: dict[Side, tuple[BaseCard, ...]] = {
            side: tuple(b for b in charted if b.side is side) for side in SIDES
        }
        # Where each side's troops go ashore.
        self.beaches: dict[Side, tuple[Hex, ...]] = {side: self._beaches(side) for side in SIDES}
        # The turns after the first in which anything comes on.
        coming = [card.arrives for side in SIDES for card in self.markers[side].values()]
        self.arrivals = frozenset([*coming, *(u.arrives for u in self.units.values())]) - {1}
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
        for marker in self.markers[side].values():
            for ship in marker.fleet.ships if marker.fleet else ():
                name, kind = piece_id(ship.name), _own_figures(self.rules.ships[ship.type], ship)
                steps = self._add_air(side, name, ship.air, False, marker.arrives)
                room, speed = max(steps, self.steps(ship.capacity)), self._speed(ship)
                card = ShipCard(name, side, ship.type, kind, speed, room, ship, marker.arrives)
                self.ships[name] = card
        wanted = self.scenario.of(ENEMY[side]).objectives
        garrisons = {each.hex: each.loads for each in wanted if each.kind == "take"}
        for base in entry.bases:
            name, place = piece_id(base.name), self.board.hexes[base.hex]
            room = max(self._add_air(side, name, base.air, True), self.steps(base.capacity))
            airfield, falls_to = base.kind == "airfield", garrisons.get(base.hex, 0)
            self.bases[name] = BaseCard(name, side, place, airfield, room, base, falls_to)

    def _beaches(self, side: Side) -> tuple[Hex, ...]:
        named = [o.hex for o in self.scenario.of(side).objectives if o.kind in ("land", "take")]
        return tuple([self.board.hexes[number] for number in dict.fromkeys(named)])

    def _speed(self, ship: ShipEntry) -> Speed:
        knots = self.rules.movement.knots
        if self.rules.ships[ship.type].role == "transport" or ship.knots < knots.C:
            return "D"
        return "A" if ship.knots >= knots.A else "B" if ship.knots >= knots.B else "C"

    def _add_air(
        self, side: Side, home: str, air: tuple[AirGroup, ...], ashore: bool, arrives: int = 1
    ) -> int:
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
                    kind.quality + group.quality,
                    group.arrives if ashore else arrives,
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
        opens = {zone.id: zone.arrives for zone in entry.zones}
        cards = [
            MarkerCard(f"F{n}", fleet.zone, fleet, max(fleet.arrives, opens.get(fleet.zone, 1)))
            for n, fleet in enumerate(entry.fleets, 1)
        ]
        homes = [zone.id for zone in entry.zones for _ in range(zone.dummies)]
        cards += [MarkerCard(f"D{n}", zone, None, opens[zone]) for n, zone in enumerate(homes, 1)]
        self.markers[side] = {card.id: card for card in cards}
        self.spares[side] = tuple(f"F{len(entry.fleets) + n + 1}" for n in range(entry.spares))
        self.labels[side] = tuple(_label(n) for n in range(len(cards) + entry.spares))

    def _add_routes(self, side: Side) -> None:
        for route in self.scenario.of(side).routes:
            base, place = piece_id(route.base), self.board.hexes[route.hex]
            target = next((b.id for b in self.airfields[ENEMY[side]] if b.hex == place), "")
            name = f"{base}:{target or route.hex}"
            self.routes[name] = Route(name, side, base, place, target)
