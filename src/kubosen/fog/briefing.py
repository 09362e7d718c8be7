"""What both sides know before a game begins, as plain data."""

from typing import Annotated, Any, TypedDict

from msgspec import to_builtins
from msgspec.structs import replace

from kubosen.model.battle import Battle, Route, UnitCard, piece_id
from kubosen.model.hexes import Hex, HexMap, board_of
from kubosen.model.ruleset import Ruleset, ShipType
from kubosen.model.scenario import Objective, Scenario, SideEntry
from kubosen.model.state import UNAIMED
from kubosen.model.terms import SIDES, Priority, Side, Speed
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
    kind: Annotated[dict[str, Any], shaped(ShipType)]  # with any figures of her own
    damage: int  # as she comes on
    arrives: int


class PlainBase(_Named):
    side: SideName
    hex: Axial
    kind: str
    launch: int
    closes_at: int
    most_damage: int
    off_map: bool
    falls_to: int


class BriefedMarker(_Named):
    zone: str
    arrives: int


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


def briefed_map(hex_map: HexMap) -> BriefedMap:
    board = board_of(hex_map)
    return {
        "id": hex_map.id,
        "columns": hex_map.columns,
        "rows": hex_map.rows,
        "land": [pair(place) for place in sorted(board.land)],
        "closed": [[pair(board.hexes[n]) for n in edge] for edge in hex_map.closed],
    }


def briefing(battle: Battle) -> Briefing:
    """The scenario, the ruleset, the map and every piece's card. Hexes are axial `[q, r]`."""
    scenario = battle.scenario
    return {
        "scenario": to_builtins(
            replace(scenario, **{s.value: _as_played(scenario, s) for s in SIDES})
        ),
        "rules": to_builtins(battle.rules),
        "strike_priority": UNAIMED,
        "map": briefed_map(battle.map),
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
                "kind": to_builtins(c.kind),
                "damage": c.entry.damage,
                "arrives": c.arrives,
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
                "off_map": c.entry.off_map,
                "falls_to": c.falls_to,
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
                    "arrives": c.arrives,
                    "name": c.fleet.name if c.fleet else "",
                    "name_ja": c.fleet.name_ja if c.fleet else "",
                }
                for c in battle.markers[side].values()
            }
            for side in SIDES
        },
        "goals": {
            SIDE_NAME[side]: [
                *(_beach(place) for place in battle.beaches[side]),
                *(_station(battle, o) for o in scenario.of(side).objectives if o.kind == "station"),
            ]
            for side in SIDES
        },
    }


def _as_played(scenario: Scenario, side: Side) -> SideEntry:
    """Without what the what-ifs leave out, and with an objective's ship named by her id."""
    entry = scenario.of(side)
    objectives = [replace(each, ship=piece_id(each.ship)) for each in entry.objectives]
    return replace(entry, objectives=tuple(objectives))


def _beach(place: Hex) -> BriefedGoal:
    return {"kind": "land", "hex": pair(place), "radius": 0, "hexes": [pair(place)]}


def _station(battle: Battle, objective: Objective) -> BriefedGoal:
    return {
        "kind": "station",
        "hex": pair(battle.board.hexes[objective.hex]),
        "radius": objective.radius,
        "hexes": [pair(each) for each in sorted(ask_of_turn(battle, 1).station(objective))],
    }
