"""Which fleet or airfield lost or earned each point between two states, and what it became."""

import numpy as np

from kubosen.bots.admiral.muster import Muster, Numbers, stake_in
from kubosen.bots.captain.almanac import almanac_of
from kubosen.model.battle import Battle
from kubosen.model.state import Force, State
from kubosen.model.terms import ENEMY, Side
from kubosen.rules.pieces import is_fighting
from kubosen.rules.position import ask_of_turn
from kubosen.rules.victory import achieved

LOST, AIRCRAFT, LANDED, STATION = range(4)
HEADS = 4

# A later row, an earlier one, and under each head the share of the later that came from it.
Link = tuple[float, ...]


def rows_of(muster: Muster) -> dict[str, int]:
    """The row of each ship and airfield."""
    return {piece: row for row, pieces in enumerate(muster.units) for piece in pieces}


def credit(battle: Battle, before: State, after: State, side: Side, muster: Muster) -> Numbers:
    """By row of the earlier muster, and head."""
    old, new, almanac = before.forces[side], after.forces[side], almanac_of(battle)
    rows, points = rows_of(muster), np.zeros((len(muster.units), HEADS))
    unloaded = {}
    for name, row in rows.items():
        if name in old.ships and (was := old.ships[name]) is not (now := new.ships[name]):
            points[row, LOST] += stake_in(almanac, name, was) - stake_in(almanac, name, now)
            if was.loads > now.loads:
                unloaded[name] = 1.0 if now.wreck is None else 0.01
        elif goal := almanac.aims[ENEMY[side]].close.get(name):
            closed = [min(goal.most, force.bases[name].turns_closed) for force in (old, new)]
            points[row, LOST] += goal.points * (closed[1] - closed[0])
    for name, unit in old.air.items():
        steps = unit.steps - (new.air[name].steps if name in new.air else 0)
        if steps and unit.home in rows:
            points[rows[unit.home], AIRCRAFT] += steps * battle.rules.victory.air_step
    for name, share in unloaded.items():
        swing = _ashore(battle, after, side) - _ashore(battle, before, side)
        points[rows[name], LANDED] += swing * share / sum(unloaded.values())
    for objective in battle.scenario.of(side).objectives:
        pays = after.result or (objective.every_turn and after.turn > before.turn)
        if objective.kind == "station" and pays:
            station = ask_of_turn(battle, before.turn).station(objective)
            there = [n for m in new.fleets() if m.hex in station for n in m.ships if n in rows]
            there = [n for n in there if is_fighting(battle.rules, battle.ships[n], new.ships[n])]
            earned = objective.points * achieved(battle, after, side, objective)
            for name in there:
                points[rows[name], STATION] += earned / len(there)
    return points


def _ashore(battle: Battle, state: State, side: Side) -> int:
    """The side's lead from its troops. It is not so much a load, since a base falls all at once."""

    def points(whose: Side, *kinds: str) -> int:
        those = [aim for aim in battle.scenario.of(whose).objectives if aim.kind in kinds]
        return sum(aim.points * achieved(battle, state, whose, aim) for aim in those)

    return points(side, "land", "take") - points(ENEMY[side], "stop")


def links(battle: Battle, earlier: dict[str, int], force: Force, muster: Muster) -> list[Link]:
    """`earlier` has the rows that these ships and airfields were in."""
    found: list[Link] = []
    for row, pieces in enumerate(muster.units):
        sources = {earlier[piece] for piece in pieces if piece in earlier}
        if len(sources) == 1:
            found.append((row, sources.pop(), 1, 1, 1, 1))
            continue
        parts = {source: np.full(HEADS, 0.001) for source in sorted(sources)}
        for piece in filter(earlier.__contains__, pieces):
            card = battle.ships[piece]
            parts[earlier[piece]] += (card.kind.value, card.capacity, force.ships[piece].loads, 1)
        whole = sum(parts.values())
        found += [(row, source, *(part / whole).tolist()) for source, part in parts.items()]
    return found
