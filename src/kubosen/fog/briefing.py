"""What both sides know before a game begins, as plain data."""

from typing import Any

from msgspec import to_builtins

from kubosen.model.battle import Battle
from kubosen.model.hexes import axial
from kubosen.model.state import UNAIMED
from kubosen.model.terms import SIDES


def briefing(battle: Battle) -> dict[str, Any]:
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
            "land": [axial(place) for place in sorted(board.land)],
            "closed": [[axial(board.hexes[n]) for n in pair] for pair in battle.map.closed],
        },
        "turns": [
            {"time": battle.time(n).isoformat(timespec="minutes"), "night": battle.is_night(n)}
            for n in range(1, battle.scenario.turns + 1)
        ],
        "ships": {
            c.id: {
                "side": c.side,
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
                "side": c.side,
                "name": c.entry.name,
                "name_ja": c.entry.name_ja,
                "hex": axial(c.hex),
                "kind": c.entry.kind,
                "launch": c.entry.launch,
                "closes_at": c.entry.closes_at,
                "most_damage": c.entry.most_damage,
            }
            for c in battle.bases.values()
        },
        "routes": {r.id: to_builtins(r) | {"hex": axial(r.hex)} for r in battle.routes.values()},
        "zones": {
            str(side): {
                name: [axial(h) for h in hexes] for name, hexes in battle.zones[side].items()
            }
            for side in SIDES
        },
        "markers": {
            str(side): {
                c.id: {
                    "zone": c.zone,
                    "name": c.fleet.name if c.fleet else "",
                    "name_ja": c.fleet.name_ja if c.fleet else "",
                }
                for c in battle.markers[side].values()
            }
            for side in SIDES
        },
    }
