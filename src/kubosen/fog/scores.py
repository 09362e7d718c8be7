"""The ledger as plain data."""

from typing import Literal, NotRequired, TypedDict

from kubosen.model.battle import Battle
from kubosen.model.events import Bombardment, Raid, SubmarineAttack, SurfaceBattle
from kubosen.model.state import Level, Result
from kubosen.model.terms import Side
from kubosen.model.wire import SIDE_NAME, Axial, SideName, pair
from kubosen.rules.ledger import Ground, Line, Report, margin_of
from kubosen.rules.victory import verdict


class ScoredIn(TypedDict):
    """With a line's turn and phase it picks out one event. `target` is a label or a base."""

    kind: Literal["raid", "surface_battle", "bombardment", "submarine_attack", "landed"]
    side: SideName | None
    hex: Axial
    target: str
    earlier: NotRequired[int]  # a submarine attack's


class LedgerLine(TypedDict):
    side: SideName
    points: int
    turn: int
    phase: int
    kind: Ground
    ship: str | None
    count: int
    hex: Axial | None
    report: ScoredIn | None
    at_the_end: bool
    provisional: bool
    hidden_from: SideName | None


class Prospect(TypedDict):
    """The result if the battle ended now, as far as the side knows."""

    winner: SideName | None
    level: Level
    margin: int


def plain_line(line: Line, over: bool) -> LedgerLine:
    return {
        "side": SIDE_NAME[line.side],
        "points": line.points,
        "turn": line.turn,
        "phase": line.phase,
        "kind": line.kind,
        "ship": line.ship or None,
        "count": line.count,
        "hex": None if line.hex is None else pair(line.hex),
        "report": _scored_in(line.report) if line.report else None,
        "at_the_end": line.at_the_end,
        "provisional": line.at_the_end and not over,
        "hidden_from": _name(line.hidden_from),
    }


def prospect(battle: Battle, lines: list[Line], result: Result | None) -> Prospect:
    margin = margin_of(lines)
    winner, level = (result.winner, result.level) if result else verdict(battle, margin)
    return {"winner": _name(winner), "level": level, "margin": margin}


def _scored_in(report: Report) -> ScoredIn:
    side, place = _name(report.side), pair(report.hex)
    match report:
        case Raid():
            return {"kind": "raid", "side": side, "hex": place, "target": report.target}
        case SubmarineAttack():
            return {
                "kind": "submarine_attack",
                "side": side,
                "hex": place,
                "target": report.target,
                "earlier": report.earlier,
            }
        case Bombardment():
            return {"kind": "bombardment", "side": side, "hex": place, "target": report.base}
        case SurfaceBattle():
            return {"kind": "surface_battle", "side": side, "hex": place, "target": ""}
    return {"kind": "landed", "side": side, "hex": place, "target": ""}


def _name(side: Side | None) -> SideName | None:
    return SIDE_NAME[side] if side else None
