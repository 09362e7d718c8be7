"""A game's points, split by objective."""

from collections import Counter
from typing import NamedTuple

from kubosen.afteraction.words import Words
from kubosen.lab.telling import Teller
from kubosen.model.battle import Battle, piece_id
from kubosen.model.hexes import Hex, hex_number
from kubosen.model.terms import SIDES, Side
from kubosen.rules.ledger import ledger
from kubosen.umpire.umpire import Umpire


class Aim(NamedTuple):
    """An objective, as the ledger knows it. Two of a kind in one hex are one aim."""

    side: Side
    kind: str
    hex: Hex | None
    ship: str = ""


def aims(battle: Battle) -> list[Aim]:
    """Those that are worth points."""
    listed = [
        Aim(side, objective.kind, battle.board.hexes.get(objective.hex), piece_id(objective.ship))
        for side in SIDES
        for objective in battle.scenario.of(side).objectives
        if objective.points
    ]
    return list(dict.fromkeys(listed))


def points_by_aim(umpire: Umpire) -> dict[Aim, int]:
    points: Counter[Aim] = Counter()
    for line in ledger(umpire.battle, umpire.table.state, umpire.history.events):
        points[Aim(line.side, line.kind, line.hex, line.ship)] += line.points
    return {aim: points[aim] for aim in aims(umpire.battle)}


def aim_name(battle: Battle, aim: Aim, tell: Teller) -> str:
    names = Words(battle, tell.language)
    places = [names.piece(base.id) for base in battle.bases.values() if base.hex == aim.hex]
    if aim.hex is not None:
        places.append(tell("hex", hex=hex_number(aim.hex)))
    place, ship = "".join(places[:1]), aim.ship and names.piece(aim.ship)
    return tell(f"aim.{aim.kind}", place=place, ship=ship)
