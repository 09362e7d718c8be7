"""11.4 to 11.6: the score, and who has won."""

from kubosen.model.battle import Battle, piece_id
from kubosen.model.events import GameOver, OnStation
from kubosen.model.scenario import Objective
from kubosen.model.state import Force, Level, Result, Score, State
from kubosen.model.terms import ENEMY, JAPAN, US, Side
from kubosen.rules.pieces import is_fighting
from kubosen.rules.position import ask_of_turn
from kubosen.rules.table import Table


def score(battle: Battle, state: State, side: Side, final: bool = False) -> Score:
    """A side's true points. Objectives that are judged at the end count only if `final`."""
    enemy = state.forces[ENEMY[side]]
    sunk = damaged = 0
    for name, ship in enemy.ships.items():
        if ship.wreck is not None:
            sunk += battle.ships[name].kind.value
        elif ship.damage:
            damaged += damage_points(battle, name, ship.damage)
    objectives = state.forces[side].station_points + sum(
        objective.points * achieved(battle, state, side, objective)
        for objective in battle.scenario.of(side).objectives
        if not _paid_in_return(objective) and (final or not judged_at_the_end(objective))
    )
    steps = enemy.shot_down + enemy.written_off
    return Score(sunk, damaged, steps * battle.rules.victory.air_step, objectives)


def damage_points(battle: Battle, ship: str, damage: int) -> int:
    """For a ship that is still afloat. The damage that she came with scores nothing."""
    card = battle.ships[ship]
    done = max(0, damage - card.entry.damage)
    return card.kind.value * done * battle.rules.victory.damaged // (100 * card.kind.hull)


def judged_at_the_end(objective: Objective) -> bool:
    return objective.kind in ("stop", "station") and not _paid_in_return(objective)


def _paid_in_return(objective: Objective) -> bool:
    return objective.kind == "station" and objective.every_turn


def achieved(battle: Battle, state: State, side: Side, objective: Objective) -> int:
    """How many times the objective's points count, as things stand."""
    force, enemy = state.forces[side], state.forces[ENEMY[side]]
    if objective.kind == "land":
        place = battle.board.hexes[objective.hex]
        elsewhere = [b.invaders for n, b in enemy.bases.items() if battle.bases[n].hex != place]
        count = force.landed - sum(elsewhere)
    elif objective.kind == "take":
        place = battle.board.hexes[objective.hex]
        count = any(b.taken for n, b in enemy.bases.items() if battle.bases[n].hex == place)
    elif objective.kind == "sink":
        ship = enemy.ships.get(piece_id(objective.ship))
        count = ship is not None and ship.wreck is not None
    elif objective.kind == "stop":
        loads = [card.entry.loads for card in battle.ships.values() if card.side is enemy.side]
        count = sum(loads) - enemy.landed
    elif objective.kind == "close":
        place, bases = battle.board.hexes[objective.hex], battle.airfields[enemy.side]
        count = sum(enemy.bases[base.id].turns_closed for base in bases if base.hex == place)
    elif objective.after_landing and not force.landed:
        count = 0
    else:
        station = ask_of_turn(battle, state.turn).station(objective)
        there = [name for m in force.markers.values() if m.hex in station for name in m.ships]
        count = sum(is_fighting(battle.rules, battle.ships[n], force.ships[n]) for n in there)
    return min(objective.most, int(count))


def pay_stations(table: Table, force: Force) -> None:
    battle = table.battle
    for objective in filter(_paid_in_return, battle.scenario.of(force.side).objectives):
        if count := achieved(battle, table.state, force.side, objective):
            place, points = battle.board.hexes[objective.hex], count * objective.points
            force.station_points += points
            table.tell(OnStation(*table.now(force.side, "11.5"), place, count, points))


def verdict(battle: Battle, margin: int) -> tuple[Side | None, Level]:
    levels = battle.scenario.victory
    return judge(margin, levels.marginal, levels.decisive)


def judge(margin: int, marginal: int, decisive: int) -> tuple[Side | None, Level]:
    if abs(margin) < marginal:
        return None, "draw"
    return JAPAN if margin > 0 else US, "decisive" if abs(margin) >= decisive else "marginal"


def end_game(table: Table, resigned: Side | None = None) -> None:
    battle, state = table.battle, table.state
    japan, us = (score(battle, state, side, final=not resigned) for side in (JAPAN, US))
    margin = japan.total - us.total - battle.scenario.victory.par
    if resigned:
        result = Result(ENEMY[resigned], "resigned", margin, japan, us)
    else:
        result = Result(*verdict(battle, margin), margin, japan, us)
    state.result = result
    table.tell(GameOver(*table.now(result.winner, "11.6"), result))
    table.snapshots.append(state.copy())
