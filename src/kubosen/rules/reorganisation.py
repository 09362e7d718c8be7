"""Chapter 3: splitting, merging and trading ships, and scuttling (9.5).

Each ship is split off or transferred at most once in a step, which reaches any arrangement and
keeps the step finite.
"""

from itertools import filterfalse, repeat

from msgspec.structs import replace

from kubosen.model.actions import Action, Menu
from kubosen.model.events import Contacted, Sunk
from kubosen.model.hexes import Hex
from kubosen.model.state import Force, Marker
from kubosen.model.terms import ENEMY
from kubosen.rules import damage
from kubosen.rules.labels import deal_again, free_labels
from kubosen.rules.pieces import by_label, fleet_of, own_fleet, stacks
from kubosen.rules.table import Refusal, Table


def legal(table: Table, force: Force) -> Menu:
    menu: Menu = {"": [Action("scuttle", name) for name in _slow_ships(force)]}
    engaged, numbers = _engaged_hexes(table, force), table.battle.board.numbers
    for place, stack in sorted(stacks(force.fleets()).items()):
        if place not in engaged and (force.spares or len(stack) > 1):
            menu[numbers[place]] = _in_stack(table, force, stack)
    return menu


def list_again(table: Table, force: Force, action: Action, menu: Menu) -> bool:
    """An order changes only its own hex's group, unless it sinks a ship or runs out the spares."""
    last_spare = (action.verb, len(force.spares)) in (("split", 0), ("merge", 1))
    if last_spare or action.verb == "scuttle":
        return False
    place = (force.markers.get(action.target) or _fleet_with(force, action.piece)).hex
    stack = [m for m in force.markers.values() if m.hex == place and m.ships]
    menu[table.battle.board.numbers[place]] = _in_stack(table, force, stack)
    return True


def _in_stack(table: Table, force: Force, stack: list[Marker]) -> list[Action]:
    acted, most = force.acted, table.rules.pieces.fleet_ships
    actions: list[Action] = []
    for fleet in stack:
        free = [*filterfalse(acted.__contains__, fleet.ships)] if len(fleet.ships) > 1 else []
        if force.spares:
            actions += map(Action, repeat("split"), free)
        for other in stack:
            if other is not fleet and len(other.ships) < most:
                actions += map(Action, repeat("transfer"), free, repeat(other.id))
                if len(fleet.ships) + len(other.ships) <= most:
                    actions.append(Action("merge", fleet.id, other.id))
    return actions


def split(table: Table, force: Force, action: Action) -> None:
    ship = action.piece
    fleet = _giver(table, force, ship)
    if not force.spares:
        raise Refusal("no_spare")
    spare, force.spares = force.spares[0], force.spares[1:]
    label = free_labels(table, force)[0]  # until labels are dealt as the step ends
    new = replace(fleet, id=spare.id, label=label, column=spare.column, parent=fleet.id)
    _set_ships(table, force, fleet, _without(fleet, ship))
    _set_ships(table, force, new, (ship,))
    force.acted |= {ship}


def transfer(table: Table, force: Force, action: Action) -> None:
    ship = action.piece
    giver = _giver(table, force, ship)
    taker = _taker(table, force, giver, action.target, 1)
    if taker.parent != giver.id or taker.halted != giver.halted:
        giver = replace(giver, halted=True)
        taker = replace(taker, halted=True, parent="")
    _set_ships(table, force, giver, _without(giver, ship))
    _set_ships(table, force, _sharing_contact(taker, giver), (*taker.ships, ship))
    force.acted |= {ship}


def merge(table: Table, force: Force, action: Action) -> None:
    giver = own_fleet(force, action.piece)
    _check_unengaged(table, force, giver)
    taker = _taker(table, force, giver, action.target, len(giver.ships))
    damage.retire(force, giver)
    if all(marker.id != giver.id for marker in force.before):
        # Split off in this step: back to the top, or a later column would betray the split.
        force.spares = force.spares[-1:] + force.spares[:-1]
    taker = replace(_sharing_contact(taker, giver), halted=True, parent="")
    _set_ships(table, force, taker, taker.ships + giver.ships)


def scuttle(table: Table, force: Force, action: Action) -> None:
    fleet = _fleet_with(force, action.piece)
    if action.piece not in _slow_ships(force):
        raise Refusal("too_fast_to_scuttle", ship=action.piece)
    force.ships[action.piece] = replace(force.ships[action.piece], wreck=fleet.hex)
    if len(fleet.ships) == 1:
        damage.retire(force, fleet)
    else:
        _set_ships(table, force, fleet, _without(fleet, action.piece))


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


def _engaged_hexes(table: Table, force: Force) -> set[Hex]:
    return {marker.hex for marker in table.state.forces[ENEMY[force.side]].markers.values()}


def _check_unengaged(table: Table, force: Force, fleet: Marker) -> None:
    for marker in table.state.forces[ENEMY[force.side]].markers.values():
        if marker.hex == fleet.hex:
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


def _sharing_contact(taker: Marker, giver: Marker) -> Marker:
    return replace(taker, contact=giver.contact) if giver.contact > taker.contact else taker


def _set_ships(table: Table, force: Force, fleet: Marker, ships: tuple[str, ...]) -> None:
    # In the scenario's order, or the order of fire in combat would show how they came together.
    ships = tuple(sorted(ships, key=table.battle.seniority.__getitem__))
    force.markers[fleet.id] = replace(fleet, ships=ships, face_up=(), blanks_up=0)
