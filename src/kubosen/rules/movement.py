"""Chapter 6: where markers can go, and what they run into."""

from functools import lru_cache
from itertools import repeat

from msgspec.structs import replace

from kubosen.model.actions import Action, Menu
from kubosen.model.events import Blundered, Moved, NightApproach
from kubosen.model.hexes import Board, Hex, within
from kubosen.model.state import Force, Marker
from kubosen.model.terms import ENEMY
from kubosen.rules import contact, encounter
from kubosen.rules.pieces import by_label, fleets_in, hexes_of, occupies, own_marker
from kubosen.rules.position import ask
from kubosen.rules.questions import Questions
from kubosen.rules.table import Refusal, Table

_Bounds = tuple[Board, Hex, int, int, tuple[Hex, ...], int]


@lru_cache(maxsize=8192)
def _reach(
    board: Board, start: Hex, hexes: int, dash: int, near: tuple[Hex, ...], clear: int
) -> dict[str, str]:
    """A fleet stops on entering a hex in `near`. A dummy keeps more than `clear` away from them."""
    verbs = {start: ""}
    if clear >= 0:
        verbs |= {place + step: "" for place in near for step in within(clear)}
    frontier = [start]
    for sailed in range(1, max(hexes, dash) + 1):
        entered = []
        for here in frontier:
            for there in board.sailing[here]:
                if there in verbs:
                    continue
                verbs[there] = "move" if sailed <= hexes else "dash"
                if there not in near:
                    entered.append(there)
        frontier = entered
    return {board.numbers[there]: verb for there, verb in verbs.items() if verb}


@lru_cache(maxsize=8192)
def _moves(name: str, *bounds: *_Bounds) -> tuple[Action, ...]:
    verbs = _reach(*bounds)
    return tuple(map(Action, verbs.values(), repeat(name), verbs))


def _enemy_hexes(table: Table, force: Force) -> list[Hex]:
    return sorted(hexes_of(table.state.forces[ENEMY[force.side]]))


def reach(table: Table, force: Force, marker: Marker, enemies: list[Hex]) -> dict[str, str]:
    """The number of each hex that a marker can go to, with its verb. Shared: do not change it."""
    return _reach(*_bounds(ask(table), force, marker, enemies))


def _bounds(rules: Questions, force: Force, marker: Marker, enemies: list[Hex]) -> _Bounds:
    hexes, dash = rules.allowance(force, marker)
    # Only enemies that can alter the answer go into the cache's key.
    clear = -1 if marker.ships else rules.dummy_clearance()
    steps, start = within((dash if dash > hexes else hexes) + clear), marker.hex
    near = tuple([place for place in enemies if place - start in steps])
    return rules.battle.board, start, hexes, dash, near, clear


def legal(table: Table, force: Force) -> Menu:
    rules, enemies = ask(table), _enemy_hexes(table, force)
    return {
        name: _moves(name, *_bounds(rules, force, marker, enemies))
        for name, marker in force.markers.items()
        if not marker.halted and name not in force.acted
    }


def move(table: Table, force: Force, action: Action) -> None:
    marker, enemy = own_marker(force, action.piece), table.state.forces[ENEMY[force.side]]
    there = _destination(table, force, marker, action)
    force.acted |= {marker.id}
    if need := encounter.number(table, force, marker, there):
        show_moves(table, force)
        if encounter.roll(table, force, marker, need):
            return
    if action.verb == "dash":
        for name in marker.ships:
            force.ships[name] = replace(force.ships[name], dashed=True)
    marker = force.markers[marker.id] = replace(marker, hex=there, surprised=False)
    met = occupies(enemy, there)
    if need or met:
        show_moves(table, force)
    if met:
        _meet(table, force, enemy, marker)


def _destination(table: Table, force: Force, marker: Marker, action: Action) -> Hex:
    board, name, number = table.battle.board, marker.id, action.target
    if "step" in table.menus and action in table.menus["step"].get(name, ()):
        return board.hexes[number]
    if name in force.acted:
        raise Refusal("already_moved", marker=name)
    if marker.halted:
        raise Refusal("halted", marker=name)
    there = board.hexes.get(number)
    if there is None or there not in board.sailing:
        raise Refusal("not_sea", hex=number)
    verb = reach(table, force, marker, _enemy_hexes(table, force)).get(number)
    if verb == action.verb:
        return there
    hexes, dash = ask(table).allowance(force, marker)
    if there == marker.hex:
        reason = "already_there"
    elif verb:
        reason = "needs_dash" if verb == "dash" else "no_dash_needed"
    elif not hexes:
        reason = "dead_in_water"
    elif number in reach(table, force, marker, []):
        reason = "dummy_near_enemy" if marker.dummy else "enemy_in_the_way"
    else:
        reason = "cannot_dash" if action.verb == "dash" and not dash else "too_far"
    raise Refusal(reason, marker=name, hex=number, most=max(hexes, dash))


def show_moves(table: Table, force: Force) -> None:
    """Tell both sides of the moves so far, by label: the order they were given in is secret."""
    origins = {marker.id: marker.hex for marker in force.before}
    for marker in by_label(force):
        if marker.hex != origins[marker.id]:
            when = table.now(force.side, "6.6")
            table.tell(Moved(*when, marker.label, origins[marker.id], marker.hex))
    force.before = tuple(force.markers.values())


def _meet(table: Table, force: Force, enemy: Force, fleet: Marker) -> None:
    """6.4, 6.6 and 6.7: a fleet has entered a hex with enemy markers."""
    for marker in by_label(enemy):
        if marker.hex == fleet.hex and marker.dummy:
            contact.remove_dummy(table, enemy, marker, "6.4", returns=False)
    found = fleets_in(enemy, fleet.hex)
    if not found:
        return
    unseen = [not m.contact for m in enemy.before if m.hex == fleet.hex and not m.dummy]
    if any(unseen) and (all(unseen) or table.rules.movement.surprised_by == "any"):
        force.markers[fleet.id] = replace(fleet, surprised=True)
        table.tell(Blundered(*table.now(force.side, "6.4"), fleet.label, fleet.hex))
    elif table.state.night and not fleet.contact and not any(unseen):
        need = ask(table).night_surprise_need()
        roll = table.cup(force.side, "surprise", fleet.label).roll(need)
        table.tell(NightApproach(*table.now(force.side, "6.7"), fleet.label, fleet.hex, roll, need))
        for marker in found if roll <= need else ():
            enemy.markers[marker.id] = replace(marker, surprised=True)
    for owner in (enemy, force):
        for marker in fleets_in(owner, fleet.hex):
            contact.make_contact(table, owner, marker, "6.6")
