"""The parts of a view as plain data. Hexes are axial `[q, r]`."""

from typing import Any

from kubosen.fog.enemy import Enemy
from kubosen.model.battle import Battle
from kubosen.model.hexes import axial
from kubosen.model.state import Force, Result, Score
from kubosen.rules.pieces import fleet_speed, is_cripple, runway_closed, types_of

Plain = dict[str, Any]


def own_markers(battle: Battle, own: Force) -> list[Plain]:
    return [
        {
            "side": str(own.side),
            "label": m.label,
            "hex": list(axial(m.hex)),
            "contacted": bool(m.contact),
            "contact_turn": m.contact or None,
            "column": m.column or None,
            "seen": list(types_of(battle, m.face_up)),
            "blanks": m.blanks_up,
            "id": m.id,
            "dummy": not m.ships,
            "ships": list(m.ships),
            "speed": fleet_speed(own, m) if m.ships else None,
            "stance": m.stance,
            "priority": m.priority,
            "bombard": m.bombard,
            "halted": m.halted,
            "acted": m.id in own.acted,
        }
        for m in own.markers.values()
    ]


def enemy_markers(seen: Enemy) -> list[Plain]:
    return [
        {
            "side": str(seen.side),
            "label": s.label,
            "hex": list(axial(s.hex)),
            "contacted": bool(s.contact),
            "contact_turn": s.contact or None,
            "column": s.column or None,
            "seen": list(s.seen),
            "blanks": s.blanks,
        }
        for s in seen.markers
    ]


def force(battle: Battle, own: Force) -> Plain:
    return {
        "ships": {
            name: {
                "speed": ship.speed,
                "damage": ship.damage,
                "crippled": is_cripple(battle.rules, battle.ships[name], ship),
                "deck_closed": ship.deck_closed,
                "dashed": ship.dashed,
                "torpedoes_fired": ship.torpedoes_fired,
                "bombarded": ship.bombarded,
                "loads": ship.loads,
                "wreck": None if ship.wreck is None else list(axial(ship.wreck)),
            }
            for name, ship in own.ships.items()
        },
        "air": {
            name: {"home": unit.home, "steps": unit.steps, "status": unit.status}
            for name, unit in own.air.items()
        },
        "bases": {
            name: {"damage": base.damage, "closed": runway_closed(battle, own, name)}
            for name, base in own.bases.items()
        },
        "strikes": [
            {
                "home": s.home,
                "origin": list(axial(s.origin)),
                "target": s.target,
                "kind": s.kind,
                "units": list(s.units),
                "priority": s.priority,
                "turn": s.turn,
            }
            for s in own.strikes
        ],
        "searches": [{"by": s.by, "label": s.label, "method": s.method} for s in own.searches],
        "acted": sorted(own.acted),
        "spares": len(own.spares),
        "lost_dummies": len(own.lost_dummies),
        "landed": own.landed,
        "steps_lost": own.shot_down + own.written_off,
    }


def enemy(seen: Enemy) -> Plain:
    return {
        "strikes": [
            {"origin": list(axial(t.origin)), "target": t.target, "turn": t.turn}
            for t in seen.strikes
        ],
        "bases": {name: {"closed": field.closed} for name, field in seen.airfields.items()},
        "sunk": {name: list(axial(wreck)) for name, wreck in seen.sunk.items()},
        "landed": seen.landed,
        "steps_lost": seen.shot_down,
    }


def score(points: Score) -> Plain:
    return {
        "sunk": points.sunk,
        "damaged": points.damaged,
        "aircraft": points.aircraft,
        "objectives": points.objectives,
        "total": points.total,
    }


def result(end: Result) -> Plain:
    return {
        "winner": end.winner and str(end.winner),
        "level": end.level,
        "margin": end.margin,
        "japan": score(end.japan),
        "us": score(end.us),
    }
