"""Chapter 10: surface battles, round by round, and breaking off."""

from msgspec.structs import replace

from kubosen.model.events import Moved, SurfaceBattle
from kubosen.model.hexes import Hex, centre
from kubosen.model.state import Force, Marker
from kubosen.model.terms import ENEMY, SIDES, Edge, Side
from kubosen.rules import contact, damage
from kubosen.rules.combat import combat_of
from kubosen.rules.combat.fire import Fire
from kubosen.rules.pieces import fleet_speed, fleets_in, hexes_of, staying_power, types_of
from kubosen.rules.position import ask
from kubosen.rules.table import Table

# East and south, as `centre` counts them.
_HOMEWARD: dict[Edge, tuple[int, int]] = {
    "north": (0, -1),
    "south": (0, 1),
    "east": (1, 0),
    "west": (-1, 0),
}


def fight_all(table: Table) -> None:
    """7.1: a battle in every hex that opposing fleets share."""
    japan, us = table.state.forces.values()
    shared = sorted(hexes_of(japan) & hexes_of(us))
    for place in [place for place in shared if _opposed(table, place)]:
        _refuse(table, place)
        if _opposed(table, place):
            fight(table, place)


def _opposed(table: Table, place: Hex) -> bool:
    return all(fleets_in(force, place) for force in table.state.forces.values())


def _refuse(table: Table, place: Hex) -> None:
    """10.4: by day, fleets with orders to avoid may turn away before a shot is fired."""
    state = table.state
    # Whoever last had Fleet Operations has declared the battle (6.5).
    last = state.forces[state.to_move]
    hunter = last if last.chits[-1:] == ("fleet",) else state.forces[ENEMY[last.side]]
    force = state.forces[ENEMY[hunter.side]]
    chase = min(fleet_speed(hunter, fleet) for fleet in fleets_in(hunter, place))
    away = [
        fleet
        for fleet in fleets_in(force, place)
        if fleet.stance == "avoid"
        and not fleet.surprised
        and (need := ask(table).refusal_need(fleet_speed(force, fleet), chase))
        and table.check(force.side, "10.4", "refuse", fleet.label, need)
    ]
    _fall_back(table, force, away)


def fight(table: Table, place: Hex) -> None:
    forces = table.state.forces
    for force in forces.values():
        for fleet in fleets_in(force, place):
            contact.reveal(table, force, fleet, "10.5")
    labels = {side: tuple(m.label for m in fleets_in(forces[side], place)) for side in SIDES}
    types = {side: types_of(table.battle, _ships(forces[side], place)) for side in SIDES}
    strength = {side: _strength(table, forces[side], place) for side in SIDES}
    # The report goes before the sinkings that it explains, but is known only after them.
    slot, salvoes = len(table.events), _surprise_round(table, place)
    for number in range(1, table.rules.surface.rounds + 1):
        ships = {side: _ships(forces[side], place) for side in SIDES}
        if not all(ships.values()):
            break
        salvoes += _exchange(table, place, ships, number)
        if _opposed(table, place):
            leaving = [s for s in SIDES if _breaks_off(table, forces[s], place, strength[s])]
            for side in leaving:
                _fall_back(table, forces[side], fleets_in(forces[side], place))
    fire = Fire([], ships=[ships for salvo in salvoes for ships in salvo.ships])
    volleys = tuple([volley for salvo in salvoes for volley in salvo.volleys])
    report = SurfaceBattle(*table.now(None, "10"), place, labels, types, volleys)
    told = [event for side in SIDES for event in fire.engaged(table, side, "10")]
    table.events[slot:slot] = [report, *told]


def _ships(force: Force, place: Hex) -> list[str]:
    return [name for fleet in fleets_in(force, place) for name in fleet.ships]


def _surprise_round(table: Table, place: Hex) -> list[Fire]:
    caught = {
        side: [name for m in fleets_in(force, place) if m.surprised for name in m.ships]
        for side, force in table.state.forces.items()
    }
    return [] if all(caught.values()) else _exchange(table, place, caught, 0)


def _exchange(table: Table, place: Hex, marks: dict[Side, list[str]], number: int) -> list[Fire]:
    """One round of simultaneous fire at each side's `marks`. Round 0 is the surprise."""
    forces, combat = table.state.forces, combat_of(table.battle)
    taken = {
        side: combat.salvo(table, forces[ENEMY[side]], place, marks[side], number)
        for side in SIDES
        if marks[side]
    }
    for side, fire in taken.items():
        damage.take_hits(table, forces[side], fire.hits, combat.judge)
    return [*taken.values()]


def _strength(table: Table, force: Force, place: Hex) -> int:
    """The hull that a side's warships have left."""
    cards = [table.battle.ships[name] for name in _ships(force, place)]
    return sum(c.kind.hull - force.ships[c.id].damage for c in cards if c.kind.role == "warship")


def _breaks_off(table: Table, force: Force, place: Hex, at_start: int) -> bool:
    rules, fleets = table.rules.surface, fleets_in(force, place)
    beaten = at_start - _strength(table, force, place) >= staying_power(table.rules, at_start)
    if not beaten and any(fleet.stance == "press" for fleet in fleets):
        return False
    able = [speed for fleet in fleets if (speed := fleet_speed(force, fleet)) != "E"]
    if not able:
        return False
    enemy = table.state.forces[ENEMY[force.side]]
    faster = max(able) < min(fleet_speed(enemy, fleet) for fleet in fleets_in(enemy, place))
    need = rules.break_off.at(table.state.night) + (rules.faster_bonus if faster else 0)
    return table.check(force.side, "10.4", "break_off", fleets[0].label, need)


def _fall_back(table: Table, force: Force, fleets: list[Marker]) -> None:
    """These fleets are in one hex."""
    if not fleets:
        return
    place = fleets[0].hex
    blocked = {m.hex for m in table.state.forces[ENEMY[force.side]].markers.values()}
    ways = [there for there in table.battle.board.sailing[place] if there not in blocked]
    if not ways:
        return
    east, south = _HOMEWARD[table.battle.scenario.of(force.side).edge]
    there = max(ways, key=lambda way: centre(way)[0] * east + centre(way)[1] * south)
    for fleet in fleets:
        if fleet_speed(force, fleet) != "E":
            force.markers[fleet.id] = replace(fleet, hex=there)
            table.tell(Moved(*table.now(force.side, "10.4"), fleet.label, place, there))
