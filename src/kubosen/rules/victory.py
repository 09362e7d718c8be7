"""11.4 to 11.6: the score, and who has won."""

from kubosen.model.battle import Battle
from kubosen.model.events import GameOver
from kubosen.model.hexes import distance
from kubosen.model.scenario import Objective
from kubosen.model.state import Result, Score, State
from kubosen.model.terms import ENEMY, JAPAN, US, Side
from kubosen.rules.pieces import half_wrecked
from kubosen.rules.table import Table


def score(battle: Battle, state: State, side: Side, final: bool = False) -> Score:
    """A side's true points. `stop` and `station` objectives count only in the final score."""
    enemy, rules = state.forces[ENEMY[side]], battle.rules.victory
    sunk = damaged = 0
    for name, ship in enemy.ships.items():
        if ship.wreck is not None:
            sunk += battle.ships[name].kind.value
        elif ship.damage:
            kind = battle.ships[name].kind
            damaged += kind.value * ship.damage * rules.damaged // (100 * kind.hull)
    objectives = sum(
        objective.points * min(objective.most, _achieved(battle, state, side, objective))
        for objective in battle.scenario.of(side).objectives
        if final or objective.kind in ("land", "close")
    )
    return Score(sunk, damaged, (enemy.shot_down + enemy.written_off) * rules.air_step, objectives)


def _achieved(battle: Battle, state: State, side: Side, objective: Objective) -> int:
    force, enemy = state.forces[side], state.forces[ENEMY[side]]
    if objective.kind == "land":
        return force.landed
    if objective.kind == "stop":
        return sum(battle.ships[name].entry.loads for name in enemy.ships) - enemy.landed
    place = battle.board.hexes[objective.hex]
    if objective.kind == "close":
        bases = battle.airfields[enemy.side]
        return sum(enemy.bases[base.id].turns_closed for base in bases if base.hex == place)
    return sum(
        battle.ships[name].kind.role in ("carrier", "warship")
        and not half_wrecked(battle.rules, battle.ships[name], force.ships[name])
        for marker in force.markers.values()
        if distance(marker.hex, place) <= objective.radius
        for name in marker.ships
    )


def end_game(table: Table, resigned: Side | None = None) -> None:
    battle, state, levels = table.battle, table.state, table.battle.scenario.victory
    japan, us = (score(battle, state, side, final=not resigned) for side in (JAPAN, US))
    margin = japan.total - us.total - levels.par
    if resigned:
        result = Result(ENEMY[resigned], "resigned", margin, japan, us)
    elif abs(margin) < levels.marginal:
        result = Result(None, "draw", margin, japan, us)
    else:
        winner, decisive = JAPAN if margin > 0 else US, abs(margin) >= levels.decisive
        result = Result(winner, "decisive" if decisive else "marginal", margin, japan, us)
    state.result = result
    table.tell(GameOver(*table.now(result.winner, "11.6"), result))
    table.snapshots.append(state.copy())
