"""Chapter 4: CAP, servicing and the Return of aircraft."""

from collections.abc import Container

from kubosen.model.actions import Action, Menu
from kubosen.model.events import CapLaunched, Diverted, Serviced
from kubosen.model.hexes import distance
from kubosen.model.state import Force, Unit
from kubosen.model.terms import AirStatus
from kubosen.rules.damage import write_off
from kubosen.rules.pieces import home_hex, is_open
from kubosen.rules.position import ask
from kubosen.rules.table import Refusal, Table


def set_status(force: Force, name: str, status: AirStatus) -> None:
    unit = force.air[name]
    force.air[name] = Unit(unit.home, unit.steps, status)


def ready_unit(table: Table, force: Force, name: str) -> Unit:
    """The unit of this name, if nothing about it or its home stops it taking off."""
    unit = force.air.get(name)
    if unit is None:
        raise Refusal("no_unit", unit=name)
    if unit.status != "ready":
        raise Refusal(f"unit_{unit.status}", unit=name)
    if not is_open(table.battle, force, unit.home):
        raise Refusal("home_closed", home=unit.home)
    return unit


def legal_cap(table: Table, force: Force) -> Menu:
    if table.state.night:
        return {}
    battle = table.battle
    return {
        name: (Action("cap", name),)
        for name, unit in force.air.items()
        if unit.status == "ready"
        and battle.units[name].role == "fighter"
        and is_open(battle, force, unit.home)
        and unit.home not in battle.off_map
    }


def launch_cap(table: Table, force: Force, action: Action) -> None:
    if table.state.night:
        raise Refusal("night")
    home = ready_unit(table, force, action.piece).home
    if home in table.battle.off_map:
        raise Refusal("off_map", home=home)
    if table.battle.units[action.piece].role != "fighter":
        raise Refusal("not_a_fighter", unit=action.piece)
    set_status(force, action.piece, "cap")


def finish_cap(table: Table, force: Force) -> None:
    if aloft := tuple([name for name, unit in force.air.items() if unit.status == "cap"]):
        table.tell(CapLaunched(*table.now(force.side, "4.1"), aloft))


def _acting_homes(table: Table, force: Force) -> Container[str]:
    """4.2: carriers act in Carrier Operations, and bases in Base Operations."""
    return force.bases if table.state.step == "base" else force.ships


def acts_now(table: Table, force: Force, home: str) -> bool:
    return home in _acting_homes(table, force)


def acting_units(table: Table, force: Force, status: AirStatus) -> list[str]:
    """The units with this status whose homes act in this step."""
    homes = _acting_homes(table, force)
    return [n for n, unit in force.air.items() if unit.status == status and unit.home in homes]


def homes_to_hold(table: Table, force: Force) -> list[str]:
    """Where bombers will be serviced in this step, unless the player says not."""
    homes: dict[str, None] = {}
    for name in acting_units(table, force, "unserviced"):
        home = force.air[name].home
        if table.battle.units[name].role != "fighter" and home not in force.acted:
            homes[home] = None
    return list(homes)


def hold(table: Table, force: Force, action: Action) -> None:
    if action.piece not in homes_to_hold(table, force):
        raise Refusal("nothing_to_hold", home=action.piece)
    force.acted |= {action.piece}


def service(table: Table, force: Force) -> None:
    """Comes after the step's launches, so no unit is serviced and launched in one turn."""
    waiting = acting_units(table, force, "unserviced")
    if not waiting:
        return
    cards, air, rules = table.battle.units, force.air, ask(table)
    serviced = [n for n in waiting if cards[n].role == "fighter" or air[n].home not in force.acted]
    for name in serviced:
        set_status(force, name, rules.after_servicing(air[name].status))
    if serviced:
        table.tell(Serviced(*table.now(force.side, "4.2"), tuple(serviced)))


def recover(table: Table, force: Force) -> None:
    """Return: CAP and the landing box come down. A long-range strike on its way does not."""
    after_return = ask(table).after_return
    for name, unit in list(force.air.items()):
        if unit.status != "cap" and unit.status != "landing":
            continue
        home = unit.home if is_open(table.battle, force, unit.home) else _haven(table, force, name)
        if home is None and not _forced_landing(table, force, name):
            continue
        home = home or unit.home
        if home != unit.home:
            table.tell(Diverted(*table.now(force.side, "4.8"), name, home))
        force.air[name] = Unit(home, force.air[name].steps, after_return(unit.status))


def _forced_landing(table: Table, force: Force, name: str) -> bool:
    """4.8: with nowhere else to go, a unit tries its own cratered runway. True if any is left."""
    unit, need = force.air[name], table.rules.bases.forced_landing
    if not (need and unit.home in force.bases) or force.bases[unit.home].taken:
        write_off(table, force, name, unit.steps, "ditched")
        return False
    down = [table.check(force.side, "4.8", "forced_landing", name, need) for _ in range(unit.steps)]
    if wrecked := down.count(False):
        write_off(table, force, name, wrecked, "crashed")
    return name in force.air


def _haven(table: Table, force: Force, name: str) -> str | None:
    """4.8: the nearest open deck or runway in range with room for the unit."""
    battle, unit = table.battle, force.air[name]
    room = {base: battle.bases[base].capacity for base in force.bases if base not in battle.off_map}
    if not battle.units[name].land_based:
        room = {s: battle.ships[s].capacity for s in force.ships if battle.ships[s].capacity} | room
    for other in force.air.values():
        if other.home in room:
            room[other.home] -= other.steps
    start = home_hex(battle, force, unit.home)
    ranges = {
        home: distance(start, home_hex(battle, force, home))
        for home, steps in room.items()
        if steps >= unit.steps and is_open(battle, force, home)
    }
    near = [home for home, hexes in ranges.items() if hexes <= table.rules.strikes.divert_range]
    return min(near, key=ranges.__getitem__, default=None)
