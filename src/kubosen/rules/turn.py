"""Chapter 2: what comes after each step."""

from msgspec.structs import replace

from kubosen.model.events import ChitDrawn, Deployed, Initiative, Placement, TurnBegan
from kubosen.model.terms import CHITS, ENEMY, JAPAN, RETURN_PHASE, US, Side, Step
from kubosen.rules import aircraft, bases, damage, raids, setup, surface, victory
from kubosen.rules.labels import tell_labels
from kubosen.rules.pieces import by_label
from kubosen.rules.position import ask
from kubosen.rules.table import Table

_NOBODY: frozenset[str] = frozenset()


def advance(table: Table) -> None:
    """Carry the game on from the end of one step to the start of the next."""
    state = table.state
    if state.phase:
        if state.to_move is state.first:
            _draw_chit(table, ENEMY[state.to_move])
            return
        _combat(table)
        ask(table).combat_ended(table)
        _next_phase(table)
    elif state.to_move is JAPAN:
        _begin_step(table, US, state.step)
    elif state.step == "setup":
        for force in state.forces.values():
            markers = tuple(Placement(m.label, m.hex) for m in by_label(force))
            table.tell(Deployed(*table.now(force.side, "1.6"), markers))
        for force in state.forces.values():
            tell_labels(table, force, "1.6")
        _begin_turn(table)
        for force in state.forces.values():
            setup.report(table, force)
    elif state.step == "reorganise":
        _begin_step(table, JAPAN, "cap")
    else:
        _next_phase(table)


def _begin_step(table: Table, side: Side, step: Step) -> None:
    state = table.state
    state.to_move, state.step = side, step
    for force in state.forces.values():
        force.before = tuple(force.markers.values())
        force.acted = force.ordered = _NOBODY


def _begin_turn(table: Table) -> None:
    state = table.state
    state.phase, state.night = 0, table.battle.is_night(state.turn)
    for force in state.forces.values():
        force.chits = ()
        for name, marker in force.markers.items():
            if marker.halted:
                force.markers[name] = replace(marker, halted=False)
    table.tell(TurnBegan(*table.now(None, "2.1"), state.night))
    if state.turn in table.battle.arrivals:
        for force in state.forces.values():
            setup.reinforce(table, force)
    ask(table).turn_began(table)
    _begin_step(table, JAPAN, "reorganise")


def _next_phase(table: Table) -> None:
    state = table.state
    table.snapshots.append(state.copy())
    state.phase += 1
    if state.phase == RETURN_PHASE:
        _return(table)
        return
    need = table.rules.turn.japan_first
    roll = table.cup(JAPAN, "initiative").roll(need)
    state.first = first = JAPAN if roll <= need else US
    table.tell(Initiative(*table.now(first, "2.2"), roll, need))
    _draw_chit(table, first)


def _draw_chit(table: Table, side: Side) -> None:
    force = table.state.forces[side]
    chit = table.cup(side, "chit").draw([chit for chit in CHITS if chit not in force.chits])
    force.chits += (chit,)
    table.tell(ChitDrawn(*table.now(side, "2.3"), chit))
    _begin_step(table, side, chit)


def _combat(table: Table) -> None:
    """7.9: air raids, then surface battles, then bombardment and landing."""
    state = table.state
    forces = (state.forces[ENEMY[state.to_move]], state.forces[state.to_move])
    for force in forces:
        if force.strikes:
            raids.fly(table, force)
    under_way = [force for force in forces if force.chits[-1] == "fleet"]
    if not under_way:
        return
    surface.fight_all(table)
    for force in under_way:
        bases.bombard(table, force)
        bases.unload(table, force)
    for force in forces:
        for name, marker in force.markers.items():
            if marker.surprised:
                force.markers[name] = replace(marker, surprised=False)


def _return(table: Table) -> None:
    state = table.state
    state.first = None
    for force in state.forces.values():
        victory.pay_stations(table, force)
        damage.repair(table, force)
        bases.repair(table, force)
        ask(table).returning(table, force)
        aircraft.recover(table, force)
    if state.turn == table.battle.scenario.turns:
        victory.end_game(table)
        return
    table.snapshots.append(state.copy())
    state.turn += 1
    _begin_turn(table)
