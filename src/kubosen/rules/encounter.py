"""7.7 and 7.8: the second side tries to slip out of reach of the first side's attack."""

from kubosen.model.events import Encounter
from kubosen.model.hexes import Hex
from kubosen.model.state import Force, Marker
from kubosen.model.terms import ENEMY
from kubosen.rules.pieces import occupies
from kubosen.rules.position import ask
from kubosen.rules.table import Table


def number(table: Table, force: Force, marker: Marker, there: Hex) -> int:
    """The number on which this move is cancelled, or 0 if it calls for no roll."""
    state = table.state
    if state.first is force.side:
        return 0
    enemy, need = state.forces[ENEMY[force.side]], 0
    for strike in enemy.strikes:
        aimed = strike.kind == "fleet" and strike.target == marker.label
        if aimed and not (rules := ask(table)).in_strike_range(strike.origin, there, enemy.side):
            seen = bool(marker.contact)
            need = max(need, rules.air_encounter_need(strike.origin, marker.hex, seen, enemy.side))
    # 6.5: ending a move in an enemy fleet's hex is the declaration.
    if enemy.chits[-1] == "fleet" and occupies(enemy, marker.hex):
        need = max(need, ask(table).surface_encounter_need(marker.hex))
    return need


def roll(table: Table, force: Force, marker: Marker, need: int) -> bool:
    """True if the attack catches the marker before it moves."""
    die = table.cup(ENEMY[force.side], "encounter", marker.label).roll(need)
    table.tell(Encounter(*table.now(force.side, "7.7"), marker.label, marker.hex, die, need))
    return die <= need
