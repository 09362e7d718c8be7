"""What the editor's chart shows of a battle, mistakes and all. The rules give every figure."""

import math
from typing import Final, TypedDict

from msgspec.structs import replace

from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex, HexMap, board_of
from kubosen.model.ruleset import Ruleset
from kubosen.model.scenario import FleetEntry, Scenario, ShipEntry, SideEntry, Zone
from kubosen.model.terms import SIDES, Side, Speed
from kubosen.model.wire import SIDE_NAME, Axial, SideName, pair
from kubosen.rules.options import questions_under

# Beyond these, a large battle would be slow to edit.
_MOST_GOALS: Final = 12
_MOST_HEXES: Final = 2000  # in a zone or a station that is outlined


class PlottedVoyage(TypedDict):
    """The shortest way from a zone to one of its side's objectives."""

    objective: int
    path: list[Axial]


class PlottedSpot(TypedDict):
    """`hex` is null for what is nowhere on the chart. `hexes` are those of a zone or a station."""

    hex: Axial | None
    hexes: list[Axial]


class PlottedZone(PlottedSpot):
    voyages: list[PlottedVoyage]


class PlottedFleet(TypedDict):
    """`reaches` has the turn in which it can be at the end of each of its zone's voyages."""

    speed: Speed | None
    pace: int
    carrier: bool
    reaches: list[int | None]


class PlottedSide(TypedDict):
    """Each list is in the order of the file's own."""

    zones: list[PlottedZone]
    fleets: list[PlottedFleet]
    bases: list[PlottedSpot]
    routes: list[PlottedSpot]
    objectives: list[PlottedSpot]


class BattlePlot(TypedDict):
    sides: dict[SideName, PlottedSide]
    search_range: int
    strike_range: int
    nights: list[bool]  # by turn


def plotted(scenario: Scenario, rules: Ruleset, hex_map: HexMap) -> BattlePlot:
    plotter = _Plotter(scenario, rules, hex_map)
    return {
        "sides": {SIDE_NAME[side]: plotter.side(side) for side in SIDES},
        "search_range": plotter.questions.search_range("air"),
        "strike_range": plotter.questions.strike_range(),
        "nights": [plotter.outline.is_night(turn + 1) for turn in range(scenario.turns)],
    }


class _Plotter:
    def __init__(self, scenario: Scenario, rules: Ruleset, hex_map: HexMap) -> None:
        self.written = {side: getattr(scenario, side.value) for side in SIDES}
        self.rules = rules
        self.board = board_of(hex_map)
        sides = {side.value: self._sound(side) for side in SIDES}
        self.outline = Battle(replace(scenario, **sides), rules, hex_map)
        self.questions = questions_under(rules.options)(self.outline, 1, False, None)

    def _sound(self, side: Side) -> SideEntry:
        """Every zone and ship that a battle can be built from, each named for its place."""
        entry = self.written[side]
        zones = tuple(
            Zone(str(n), zone.centre, zone.radius)
            for n, zone in enumerate(entry.zones)
            if zone.centre in self.board.hexes
        )
        ships = tuple(
            ShipEntry(f"{side.value}-{n}-{place}", ship.type, ship.knots)
            for n, fleet in enumerate(entry.fleets)
            for place, ship in enumerate(fleet.ships)
            if ship.type in self.rules.ships
        )
        return SideEntry(entry.edge, 0, zones, (FleetEntry("", "", ships),))

    def side(self, side: Side) -> PlottedSide:
        entry = self.written[side]
        goals = [(n, self.board.hexes.get(each.hex)) for n, each in enumerate(entry.objectives)]
        stations = {
            n: self.questions.station(entry.objectives[n])
            for n, place in goals
            if place is not None and entry.objectives[n].kind == "station"
        }
        ways = {
            n: self.board.voyages(*stations.get(n) or [place])
            for n, place in goals[:_MOST_GOALS]
            if place is not None
        }
        zones = [self._zone(side, n, ways) for n in range(len(entry.zones))]
        return {
            "zones": zones,
            "fleets": [self._fleet(side, n, zones) for n in range(len(entry.fleets))],
            "bases": [self._spot(base.hex) for base in entry.bases],
            "routes": [self._spot(route.hex) for route in entry.routes],
            "objectives": [
                self._spot(each.hex, *stations.get(n, ()))
                for n, each in enumerate(entry.objectives)
            ],
        }

    def _spot(self, number: str, *hexes: Hex) -> PlottedSpot:
        place = self.board.hexes.get(number)
        shown = sorted(hexes) if len(hexes) <= _MOST_HEXES else []
        return {"hex": None if place is None else pair(place), "hexes": [*map(pair, shown)]}

    def _zone(self, side: Side, n: int, ways: dict[int, dict[Hex, int]]) -> PlottedZone:
        hexes = self.outline.zones[side].get(str(n), ())
        voyages: list[PlottedVoyage] = []
        for objective, to_go in ways.items():
            if starts := [place for place in hexes if place in to_go]:
                path = self._path(min(starts, key=to_go.__getitem__), to_go)
                voyages.append({"objective": objective, "path": [*map(pair, path)]})
        return {**self._spot(self.written[side].zones[n].centre, *hexes), "voyages": voyages}

    def _path(self, start: Hex, to_go: dict[Hex, int]) -> list[Hex]:
        path = [start]
        while left := to_go[path[-1]]:
            nearer = [h for h in self.board.sailing[path[-1]] if to_go.get(h) == left - 1]
            path.append(nearer[len(path) % len(nearer)])  # by turns, so that it runs straight
        return path

    def _fleet(self, side: Side, n: int, zones: list[PlottedZone]) -> PlottedFleet:
        entry = self.written[side]
        fleet = entry.fleets[n]
        names = [f"{side.value}-{n}-{place}" for place in range(len(fleet.ships))]
        cards = [self.outline.ships[name] for name in names if name in self.outline.ships]
        speed = max((card.speed for card in cards), default=None)
        pace = self.questions.pace(speed) if speed else 0
        home = next((n for n, zone in enumerate(entry.zones) if zone.id == fleet.zone), None)
        reaches: list[int | None] = []
        if home is not None:
            first = max(fleet.arrives, entry.zones[home].arrives)
            lengths = [len(voyage["path"]) - 1 for voyage in zones[home]["voyages"]]
            reaches = [first + max(0, math.ceil(n / pace) - 1) if pace else None for n in lengths]
        carrier = any(card.kind.role == "carrier" for card in cards)
        return {"speed": speed, "pace": pace, "carrier": carrier, "reaches": reaches}
