"""Chapter 3: splitting, merging and trading ships, and scuttling (9.5).

Each ship is split off or transferred at most once in a step, which reaches any arrangement and
keeps the step finite.
"""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from kubosen.model.actions import Action, Menu
from kubosen.model.events import Contacted, Sunk
from kubosen.model.state import Force, Marker
from kubosen.model.terms import ENEMY
from kubosen.rules import damage
from kubosen.rules.labels import deal_again, free_labels
from kubosen.rules.pieces import by_label, fleet_of, hexes_of, occupies, own_fleet, stacks
from kubosen.rules.table import Refusal, Table


def legal(table: Table, force: Force) -> Menu:
    return {"": [Action("scuttle", name) for name in _slow_ships(force)]} | _by_hex(table, force)


def list_again(table: Table, force: Force, action: Action, menu: Menu) -> bool:
    """An order changes only its own hex's group, unless it sinks a ship or runs out the spares."""
    verb, spares = action.verb, len(force.spares)
    if verb == "scuttle":
        return False
    if (verb == "split" and spares == 0) or (verb == "merge" and spares == 1):
        menu |= _by_hex(table, force)
        return True
    place = (force.markers.get(action.target) or _fleet_with(force, action.piece)).hex
    stack = [m for m in force.markers.values() if m.hex == place and m.ships]
    menu[table.battle.board.numbers[place]] = _in_stack(table, force, stack)
    return True


def _by_hex(table: Table, force: Force) -> Menu:
    engaged, numbers = hexes_of(table.state.forces[ENEMY[force.side]]), table.battle.board.numbers
    return {
        numbers[place]: _in_stack(table, force, stack) if force.spares or len(stack) > 1 else ()
        for place, stack in sorted(stacks(force.fleets()).items())
        if place not in engaged
    }


def _in_stack(table: Table, force: Force, stack: list[Marker]) -> Sequence[Action]:
    fleets, most = tuple([(m.id, m.ships) for m in stack]), table.rules.pieces.fleet_ships
    lister = _orders_for if force.acted else _first_orders_for
    return lister(fleets, bool(force.spares), most, force.acted)


def _orders_for(
    fleets: tuple[tuple[str, tuple[str, ...]], ...], spare: bool, most: int, acted: frozenset[str]
) -> tuple[Action, ...]:
    actions: list[Action] = []
    for name, ships in fleets:
        size, free = len(ships), []
        for ship in ships if size > 1 else ():
            if ship not in acted:
                free.append(ship)
                if spare:
                    actions.append(Action("split", ship))
        for other, theirs in fleets:
            if other != name and (room := most - len(theirs)) > 0:
                for ship in free:
                    actions.append(Action("transfer", ship, other))
                if size <= room:
                    actions.append(Action("merge", name, other))
    return tuple(actions)


# Most stacks begin a step as they began the last. Once a ship has changed fleets, few recur.
_first_orders_for = lru_cache(maxsize=512)(_orders_for)


def split(table: Table, force: Force, action: Action) -> None:
    ship = action.piece
    fleet = _giver(table, force, ship)
    if not force.spares:
        raise Refusal("no_spare")
    spare, force.spares = force.spares[0], force.spares[1:]
    label = free_labels(table, force)[0]  # until labels are dealt as the step ends
    new = replace(fleet, id=spare.id, label=label, column=spare.column, parent=fleet.id)
    _set_ships(force, fleet, _without(fleet, ship))
    _set_ships(force, new, (ship,))
    force.acted |= {ship}


def transfer(table: Table, force: Force, action: Action) -> None:
    ship = action.piece
    giver = _giver(table, force, ship)
    taker = _taker(table, force, giver, action.target, 1)
    if taker.parent != giver.id or taker.halted != giver.halted:
        giver = replace(giver, halted=True)
        taker = replace(taker, halted=True, parent="")
    _set_ships(force, giver, _without(giver, ship))
    _join(table, force, taker, giver, (ship,))
    force.acted |= {ship}


def merge(table: Table, force: Force, action: Action) -> None:
    giver = own_fleet(force, action.piece)
    _check_unengaged(table, force, giver)
    taker = _taker(table, force, giver, action.target, len(giver.ships))
    damage.retire(force, giver)
    if giver.id not in [marker.id for marker in force.before]:
        # Split off in this step: back to the top, or a later column would betray the split.
        force.spares = force.spares[-1:] + force.spares[:-1]
    _join(table, force, replace(taker, halted=True, parent=""), giver, giver.ships)


def scuttle(table: Table, force: Force, action: Action) -> None:
    fleet = _fleet_with(force, action.piece)
    if action.piece not in _slow_ships(force):
        raise Refusal("too_fast_to_scuttle", ship=action.piece)
    force.ships[action.piece] = replace(force.ships[action.piece], wreck=fleet.hex)
    if len(fleet.ships) == 1:
        damage.retire(force, fleet)
    else:
        _set_ships(force, fleet, _without(fleet, action.piece))


def finish(table: Table, force: Force) -> None:
    ships = force.ships
    for name in sorted([s for m in force.before for s in m.ships if ships[s].wreck is not None]):
        wreck = force.ships[name].wreck
        assert wreck is not None
        card = table.battle.ships[name]
        table.tell(Sunk(*table.now(force.side, "9.5"), name, card.type, wreck, scuttled=True))
        damage.lose_aircraft_aboard(table, force, name)
    for marker in list(force.markers.values()):
        if marker.parent:
            force.markers[marker.id] = replace(marker, parent="")
    deal_again(table, force, [marker.hex for marker in force.before], "3.4")
    known = {(m.label, m.column) for m in force.before if m.contact}
    for m in by_label(force) if known else ():
        if m.contact and (m.label, m.column) not in known:
            table.tell(Contacted(*table.now(force.side, "3.3"), m.label, m.hex, m.column, (), 0))


def _slow_ships(force: Force) -> list[str]:
    return [name for name, s in force.ships.items() if s.speed >= "D" and s.wreck is None]


def _check_unengaged(table: Table, force: Force, fleet: Marker) -> None:
    if occupies(table.state.forces[ENEMY[force.side]], fleet.hex):
        raise Refusal("enemy_in_hex", marker=fleet.id)


def _fleet_with(force: Force, ship: str) -> Marker:
    fleet = fleet_of(force, ship)
    if fleet is None:
        raise Refusal("no_ship", ship=ship)
    return fleet


def _giver(table: Table, force: Force, ship: str) -> Marker:
    fleet = _fleet_with(force, ship)
    _check_unengaged(table, force, fleet)
    if ship in force.acted:
        raise Refusal("already_transferred", ship=ship)
    if len(fleet.ships) == 1:
        raise Refusal("last_ship", ship=ship)
    return fleet


def _taker(table: Table, force: Force, giver: Marker, name: str, ships: int) -> Marker:
    taker, most = own_fleet(force, name), table.rules.pieces.fleet_ships
    if taker.id == giver.id:
        raise Refusal("same_fleet", marker=name)
    if taker.hex != giver.hex:
        raise Refusal("not_together", marker=giver.id, other=name)
    if len(taker.ships) + ships > most:
        raise Refusal("fleet_full", marker=name, most=most)
    return taker


def _without(fleet: Marker, ship: str) -> tuple[str, ...]:
    place = fleet.ships.index(ship)
    return fleet.ships[:place] + fleet.ships[place + 1 :]


def _join(table: Table, force: Force, taker: Marker, giver: Marker, ships: tuple[str, ...]) -> None:
    if giver.contact > taker.contact:
        taker = replace(taker, contact=giver.contact)
    # In the scenario's order, or the order of fire in combat would show how they came together.
    joined = sorted(taker.ships + ships, key=table.battle.seniority.__getitem__)
    _set_ships(force, taker, tuple(joined))


def _set_ships(force: Force, fleet: Marker, ships: tuple[str, ...]) -> None:
    force.markers[fleet.id] = replace(fleet, ships=ships, face_up=(), blanks_up=0)
