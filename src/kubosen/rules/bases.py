"""11.1 to 11.3 and 11.7: damage to bases, bombardment, landings, and taking a base."""

from msgspec.structs import replace

from kubosen.model.events import Bombardment, Landed, Runway, Taken
from kubosen.model.hexes import Hex
from kubosen.model.state import Force
from kubosen.model.terms import ENEMY
from kubosen.rules.combat import combat_of
from kubosen.rules.damage import on_the_ground, write_off
from kubosen.rules.pieces import firepower, fleet_speed, fleets_in, is_open, runway_closed
from kubosen.rules.position import ask
from kubosen.rules.table import Table


def take_hits(table: Table, force: Force, base: str, hits: int) -> None:
    judge = combat_of(table.battle).judge(table, force.side, base, hits)
    for _ in range(hits):
        parked = on_the_ground(force, base)
        if parked and judge("11.1", "ground", ask(table).ground_loss_need(force, base)):
            write_off(
                table, force, max(parked, key=lambda unit: force.air[unit].steps), 1, "ground"
            )
    most = table.battle.bases[base].entry.most_damage
    _set_damage(table, force, base, min(most, force.bases[base].damage + hits))


def repair(table: Table, force: Force) -> None:
    """A runway that is closed as Return begins counts as closed for the turn."""
    for name, base in list(force.bases.items()):
        if runway_closed(table.battle, force, name):
            force.bases[name] = replace(base, turns_closed=base.turns_closed + 1)
        if base.damage:
            _set_damage(table, force, name, max(0, base.damage - table.rules.bases.repair))


def _set_damage(table: Table, force: Force, base: str, damage: int) -> None:
    was_closed = runway_closed(table.battle, force, base)
    force.bases[base] = replace(force.bases[base], damage=damage)
    if runway_closed(table.battle, force, base) != was_closed:
        place = table.battle.bases[base].hex
        table.tell(Runway(*table.now(force.side, "11.1"), base, place, not was_closed))


def _unopposed(enemy: Force, place: Hex) -> bool:
    return all(fleet_speed(enemy, fleet) == "E" for fleet in fleets_in(enemy, place))


def bombard(table: Table, force: Force) -> None:
    battle, side, enemy = table.battle, force.side, table.state.forces[ENEMY[force.side]]
    for base in battle.airfields[enemy.side]:
        ships = [name for m in fleets_in(force, base.hex) if m.bombard for name in m.ships]
        if not ships or enemy.bases[base.id].taken or not _unopposed(enemy, base.hex):
            continue
        guns = {}
        # By type, since the fleets may be uncontacted and their order would tell them apart.
        for name in sorted(ships, key=lambda name: (battle.ships[name].type, name)):
            card, ship = battle.ships[name], force.ships[name]
            full = 0 if ship.bombarded else card.kind.bombard
            if strength := firepower(table.rules, card, ship, full):
                force.ships[name], guns[name] = replace(ship, bombarded=True), strength
        if guns:
            fire = combat_of(battle).bombard(table, force, base.id, guns)
            report = Bombardment(*table.now(side, "11.2"), base.id, base.hex, tuple(fire.volleys))
            table.events += [report, *fire.engaged(table, side, "11.2")]
            take_hits(table, enemy, base.id, report.hits)


def unload(table: Table, force: Force) -> None:
    battle, enemy = table.battle, table.state.forces[ENEMY[force.side]]
    for place in battle.beaches[force.side]:
        fleets, landed = fleets_in(force, place), 0
        for name in [name for m in fleets for name in m.ships] if _unopposed(enemy, place) else ():
            ship = force.ships[name]
            if loads := min(ship.loads, table.rules.bases.loads_per_turn):
                force.ships[name] = replace(ship, loads=ship.loads - loads)
                landed += loads
        if landed:
            force.landed += landed
            table.tell(Landed(*table.now(force.side, "11.3"), place, landed))
            _invade(table, enemy, place, landed)


def _invade(table: Table, force: Force, place: Hex, loads: int) -> None:
    """11.7: troops count against a base that they have come to take."""
    for name, old in force.bases.items():
        card, invaders = table.battle.bases[name], old.invaders + loads
        if card.hex != place or not card.falls_to:
            continue
        was_open = is_open(table.battle, force, name)
        force.bases[name] = replace(old, invaders=invaders, taken=invaders >= card.falls_to)
        if old.invaders < card.falls_to <= invaders:
            table.tell(Taken(*table.now(force.side, "11.7"), name, place))
            if was_open:
                table.tell(Runway(*table.now(force.side, "11.7"), name, place, True))
            for unit in on_the_ground(force, name):
                write_off(table, force, unit, force.air[unit].steps, "overrun")
