"""8.1: which CAP meets a raid."""

from kubosen.model.events import Interception, Roll
from kubosen.model.state import Force
from kubosen.rules.aircraft import set_status
from kubosen.rules.combat.system import Target
from kubosen.rules.pieces import home_hex
from kubosen.rules.table import Table


def intercept(table: Table, enemy: Force, target: Target, raiders: int) -> list[str]:
    """The CAP units that engage. They go to the landing box, and the rest stay up."""
    rules = table.rules.raid
    own = target.marker.ships if target.marker else (target.name,)
    aloft = [
        name
        for name, unit in enemy.air.items()
        if unit.status == "cap" and home_hex(table.battle, enemy, unit.home) == target.hex
    ]
    engaged: list[str] = []
    rolls = []
    for name in sorted(aloft, key=lambda name: enemy.air[name].home not in own):
        if len(engaged) >= raiders * rules.interceptors_per_unit:
            break
        need = rules.intercept_own if enemy.air[name].home in own else rules.intercept_other
        roll = table.cup(enemy.side, "interception", target.name).roll(need)
        rolls.append(Roll(name, roll, need))
        if roll <= need:
            engaged.append(name)
            set_status(enemy, name, "landing")
    if rolls:
        when = table.now(enemy.side, "8.1")
        table.tell(Interception(*when, target.name, target.hex, tuple(rolls)))
    return engaged
