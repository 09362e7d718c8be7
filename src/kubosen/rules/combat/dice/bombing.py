"""8.4: the bombers attack."""

from kubosen.model.rolls import Volley
from kubosen.model.terms import Priority
from kubosen.rules.combat.air_combat import AirBattle
from kubosen.rules.combat.bombing import attack_number, in_this_light, weapon_of
from kubosen.rules.combat.fire import Shot
from kubosen.rules.damage import Hit
from kubosen.rules.position import ask
from kubosen.rules.table import Table
from kubosen.rules.targets import Aim


def _doubles(volley: Volley, most: int) -> int:
    """The hits whose first die was at or under `most`."""
    firsts = volley.rolls[0]
    for rolls, need in zip(volley.rolls, volley.need, strict=True):
        firsts = tuple([first for first, roll in zip(firsts, rolls, strict=True) if roll <= need])
    return len([first for first in firsts if first <= most])


def bomb_ships(
    table: Table, air: AirBattle, flights: dict[str, Priority], fleet: tuple[str, ...]
) -> list[Hit]:
    battle, force, enemy = table.battle, air.attacker, air.defender
    aim = Aim(table, enemy, fleet)
    if any(battle.units[name].role == "dive" for name in air.bombers):
        air.sky = table.cup(force.side, "sky", air.target).roll()
    scored = []
    for name in air.bombers:
        unit = ask(table).bomber(force, name)
        weapon = weapon_of(unit)
        card = aim.next_mark(flights[name], weapon)
        speed = enemy.ships[card.id].speed
        need = in_this_light(
            table.rules, table.night, attack_number(table.rules, unit, card, speed, air.sky)
        )
        aimed = force.side, unit.type, card.type, weapon
        (volley,) = air.throw([Shot("attack", *aimed, force.air[name].steps, need)])
        if speed == "E" and unit.role != "level" and not table.state.night:
            hits = volley.hits + _doubles(volley, table.rules.raid.stopped_double)
            volley = Volley("attack", *aimed, need, volley.rolls, hits)
        scored += air.strike(aim, card, volley)
    return scored
