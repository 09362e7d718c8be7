"""What both sides know before a game begins, as plain data."""

from typing import Annotated, Any, TypedDict

from msgspec import to_builtins

from kubosen.model.battle import Battle, Route, UnitCard
from kubosen.model.ruleset import Ruleset
from kubosen.model.scenario import Objective, Scenario
from kubosen.model.state import UNAIMED
from kubosen.model.terms import SIDES, Priority, Speed
from kubosen.model.wire import SIDE_NAME, Axial, SideName, pair, shaped
from kubosen.rules.position import ask_of_turn


class BriefedMap(TypedDict):
    id: str
    columns: int
    rows: int
    land: list[Axial]
    closed: list[list[Axial]]  # the two hexes of each side that no ship can cross


class BriefedTurn(TypedDict):
    time: str
    night: bool


class _Named(TypedDict):
    name: str
    name_ja: str


class BriefedShip(_Named):
    side: SideName
    type: str
    speed: Speed
    loads: int
    radar: bool


class PlainBase(_Named):
    side: SideName
    hex: Axial
    kind: str
    launch: int
    closes_at: int
    most_damage: int


class BriefedMarker(_Named):
    zone: str


class BriefedGoal(TypedDict):
    """A beach or a station, with the hexes in which a ship is there."""

    kind: str
    hex: Axial
    radius: int
    hexes: list[Axial]


class Briefing(TypedDict):
    """What both sides know from the start."""

    scenario: Annotated[dict[str, Any], shaped(Scenario)]
    rules: Annotated[dict[str, Any], shaped(Ruleset)]
    strike_priority: Priority
    map: BriefedMap
    turns: list[BriefedTurn]
    ships: dict[str, BriefedShip]
    units: dict[str, Annotated[dict[str, Any], shaped(UnitCard)]]
    bases: dict[str, PlainBase]
    routes: dict[str, Annotated[dict[str, Any], shaped(Route)]]
    zones: dict[SideName, dict[str, list[Axial]]]
    markers: dict[SideName, dict[str, BriefedMarker]]
    goals: dict[SideName, list[BriefedGoal]]


def briefing(battle: Battle) -> Briefing:
    """The scenario, the ruleset, the map and every piece's card. Hexes are axial `[q, r]`."""
    board = battle.board
    return {
        "scenario": to_builtins(battle.scenario),
        "rules": to_builtins(battle.rules),
        "strike_priority": UNAIMED,
        "map": {
            "id": battle.map.id,
            "columns": battle.map.columns,
            "rows": battle.map.rows,
            "land": [pair(place) for place in sorted(board.land)],
            "closed": [[pair(board.hexes[n]) for n in edge] for edge in battle.map.closed],
        },
        "turns": [
            {"time": battle.time(n).isoformat(timespec="minutes"), "night": battle.is_night(n)}
            for n in range(1, battle.scenario.turns + 1)
        ],
        "ships": {
            c.id: {
                "side": SIDE_NAME[c.side],
                "name": c.entry.name,
                "name_ja": c.entry.name_ja,
                "type": c.type,
                "speed": c.speed,
                "loads": c.entry.loads,
                "radar": c.entry.radar,
            }
            for c in battle.ships.values()
        },
        "units": {c.id: to_builtins(c) for c in battle.units.values()},
        "bases": {
            c.id: {
                "side": SIDE_NAME[c.side],
                "name": c.entry.name,
                "name_ja": c.entry.name_ja,
                "hex": pair(c.hex),
                "kind": c.entry.kind,
                "launch": c.entry.launch,
                "closes_at": c.entry.closes_at,
                "most_damage": c.entry.most_damage,
            }
            for c in battle.bases.values()
        },
        "routes": {r.id: to_builtins(r) | {"hex": pair(r.hex)} for r in battle.routes.values()},
        "zones": {
            SIDE_NAME[side]: {
                name: [pair(h) for h in hexes] for name, hexes in battle.zones[side].items()
            }
            for side in SIDES
        },
        "markers": {
            SIDE_NAME[side]: {
                c.id: {
                    "zone": c.zone,
                    "name": c.fleet.name if c.fleet else "",
                    "name_ja": c.fleet.name_ja if c.fleet else "",
                }
                for c in battle.markers[side].values()
            }
            for side in SIDES
        },
        "goals": {
            SIDE_NAME[side]: [
                _goal(battle, objective)
                for objective in battle.scenario.of(side).objectives
                if objective.kind in ("land", "station")
            ]
            for side in SIDES
        },
    }


def _goal(battle: Battle, objective: Objective) -> BriefedGoal:
    place, station = battle.board.hexes[objective.hex], objective.kind == "station"
    hexes = ask_of_turn(battle, 1).station(objective) if station else [place]
    return {
        "kind": objective.kind,
        "hex": pair(place),
        "radius": objective.radius if station else 0,
        "hexes": [pair(each) for each in sorted(hexes)],
    }
