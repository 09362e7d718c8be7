"""A view as plain data: what `to_dict` gives, and the page is sent.

Each field is listed by hand, so that a new field of the state is secret until it is put here.
"""

from kubosen.fog.enemy import Enemy, Sighting, Threat
from kubosen.fog.shapes import (
    LocalReach,
    PlainArea,
    PlainEnemy,
    PlainFix,
    PlainForce,
    PlainMarker,
    PlainResult,
    PlainScore,
    Ranges,
    Reach,
    SeenStrike,
)
from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex
from kubosen.model.state import Fix, Force, Result, Score
from kubosen.model.terms import ENEMY, Side
from kubosen.model.wire import SIDE_NAME, pair
from kubosen.rules.pieces import fleet_speed, is_cripple, runway_closed, types_of
from kubosen.rules.questions import Area, Questions, Searcher


def own_markers(battle: Battle, own: Force) -> list[PlainMarker]:
    return [
        {
            "side": SIDE_NAME[own.side],
            "label": m.label,
            "hex": pair(m.hex),
            "contacted": bool(m.contact),
            "contact_turn": m.contact or None,
            "column": m.column or None,
            "seen": list(types_of(battle, m.face_up)),
            "blanks": m.blanks_up,
            "report": m.report.said if m.report else None,
            "id": m.id,
            "dummy": m.dummy,
            "ships": list(m.ships),
            "speed": None if m.dummy else fleet_speed(own, m),
            "stance": m.stance,
            "priority": m.priority,
            "bombard": m.bombard,
            "halted": m.halted,
            "acted": m.id in own.acted,
        }
        for m in own.markers.values()
    ]


def seen_markers(side: Side, sightings: tuple[Sighting, ...]) -> list[PlainMarker]:
    return [
        {
            "side": SIDE_NAME[side],
            "label": s.label,
            "hex": pair(s.hex),
            "contacted": bool(s.contact),
            "contact_turn": s.contact or None,
            "column": s.column or None,
            "seen": list(s.seen),
            "blanks": s.blanks,
            "report": s.report.said if s.report else None,
        }
        for s in sightings
    ]


def force(battle: Battle, own: Force) -> PlainForce:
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
                "wreck": None if ship.wreck is None else pair(ship.wreck),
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
        "invaded": {
            name: {"loads": base.invaders, "taken": base.taken}
            for name, base in own.bases.items()
            if base.invaders
        },
        "strikes": [
            {
                "home": s.home,
                "origin": pair(s.origin),
                "target": s.target,
                "kind": s.kind,
                "units": list(s.units),
                "priority": s.priority,
                "turn": s.turn,
            }
            for s in own.strikes
        ],
        "searches": [{"by": s.by, "label": s.label, "method": s.method} for s in own.searches],
        "submarines": [
            {"id": p.id, "hex": pair(p.hex), "quarry": p.quarry} for p in own.submarines
        ],
        "fixes": _fixes(own.fixes),
        "scouts": list(own.scouts),
        "arms": {
            "for_land": sorted(own.arms.for_land),
            "wanted": sorted(own.arms.wanted),
            "ordered": sorted(own.arms.ordered),
            "at_risk": sorted(own.arms.at_risk),
        },
        "acted": sorted(own.acted),
        "spares": len(own.spares),
        "lost_dummies": len(own.lost_dummies),
        "landed": own.landed,
        "steps_lost": own.shot_down + own.written_off,
    }


def _fixes(fixes: tuple[Fix, ...]) -> list[PlainFix]:
    return [{"hex": pair(fix.hex), "turn": fix.turn} for fix in fixes]


def seen_strikes(threats: tuple[Threat, ...]) -> list[SeenStrike]:
    return [{"origin": pair(t.origin), "target": t.target, "turn": t.turn} for t in threats]


def enemy(seen: Enemy) -> PlainEnemy:
    return {
        "strikes": seen_strikes(seen.strikes),
        "bases": {name: {"closed": field.closed} for name, field in seen.airfields.items()},
        "invaded": {i.base: {"loads": i.loads, "taken": i.taken} for i in seen.invaded},
        "sunk": {name: pair(wreck) for name, wreck in seen.sunk.items()},
        "submarines": seen.submarines,
        "fixes": _fixes(seen.fixes),
        "landed": seen.landed,
        "steps_lost": seen.shot_down,
    }


def ranges(rules: Questions, side: Side, places: set[Hex]) -> Ranges:
    bases = [base for base in rules.battle.bases.values() if base.side is side]

    def reach(here: Hex | None) -> Reach:
        searchers: list[Searcher] = [side, *[base for base in bases if base.hex == here]]
        return {
            "strike": rules.strike_range(here, side),
            "threat": rules.strike_range(here, ENEMY[side]),
            "search": max([rules.search_reach(here, by) for by in searchers]),
        }

    usual = reach(None)
    local: list[LocalReach] = [
        {"hex": pair(here), **other} for here in sorted(places) if (other := reach(here)) != usual
    ]
    return {**usual, "local": local}


def areas(rules: Questions) -> list[PlainArea]:
    return [*map(_area, rules.areas())]


def _area(area: Area) -> PlainArea:
    hexes = [pair(place) for place in sorted(area.hexes)]
    plain: PlainArea = {"name": area.name, "hex": pair(area.centre), "hexes": hexes}
    if area.penalty:
        plain["penalty"] = area.penalty
    if area.bound_for is not None:
        plain["bound_for"] = pair(area.bound_for)
    return plain


def score(points: Score) -> PlainScore:
    return {
        "sunk": points.sunk,
        "damaged": points.damaged,
        "aircraft": points.aircraft,
        "objectives": points.objectives,
        "total": points.total,
    }


def result(end: Result) -> PlainResult:
    return {
        "winner": SIDE_NAME[end.winner] if end.winner else None,
        "level": end.level,
        "margin": end.margin,
        "japan": score(end.japan),
        "us": score(end.us),
    }
