"""1.6: the pieces as a game begins, and placing the markers."""

from msgspec.structs import replace

from kubosen.model.actions import Action, Menu
from kubosen.model.battle import Battle, piece_id
from kubosen.model.state import Base, Force, Marker, Ship, Spare, State, Unit
from kubosen.model.terms import SIDES, Side
from kubosen.rules import contact
from kubosen.rules.dice import Dice
from kubosen.rules.pieces import by_label, own_marker
from kubosen.rules.table import Refusal, Table


def fresh_force(battle: Battle, side: Side) -> Force:
    """A side's ships, aircraft and bases, untouched and with no markers yet."""
    return Force(
        side,
        markers={},
        ships={c.id: Ship(c.speed, c.entry.loads) for c in battle.ships.values() if c.side is side},
        air={c.id: Unit(c.home, c.steps) for c in battle.units.values() if c.side is side},
        bases={c.id: Base() for c in battle.bases.values() if c.side is side},
    )


def lay_out(battle: Battle, dice: Dice) -> Table:
    """A new game. Labels, columns and the default set-up are all drawn at random."""
    state = State({side: fresh_force(battle, side) for side in SIDES}, battle.is_night(1))
    table = Table(battle, state, dice)
    for side, force in state.forces.items():
        cards, spares = battle.markers[side], battle.spares[side]
        labels = table.cup(side, "labels").shuffled(battle.labels[side])
        count = len(battle.scenario.of(side).fleets) + len(spares)
        columns = table.cup(side, "columns").shuffled(range(1, count + 1))
        for card in cards.values():
            place = table.cup(side, "setup", card.id).draw(list(battle.zones[side][card.zone]))
            marker = Marker(card.id, labels.pop(), place)
            if fleet := card.fleet:
                marker = replace(
                    marker,
                    ships=tuple(piece_id(ship.name) for ship in fleet.ships),
                    column=columns.pop(),
                    stance=fleet.stance,
                    priority=fleet.priority,
                    bombard=fleet.bombard,
                )
            force.markers[card.id] = marker
        force.spares = tuple(Spare(name, columns.pop()) for name in spares)
        force.before = tuple(force.markers.values())
    return table


def legal(table: Table, force: Force) -> Menu:
    numbers = table.battle.board.numbers
    cards, zones = table.battle.markers[force.side], table.battle.zones[force.side]
    return {
        name: [Action("place", name, numbers[h]) for h in zones[cards[name].zone] if h != m.hex]
        for name, m in force.markers.items()
        if name not in force.acted
    }


def place(table: Table, force: Force, action: Action) -> None:
    battle, marker = table.battle, own_marker(force, action.piece)
    if marker.id in force.acted:
        raise Refusal("already_placed", marker=marker.id)
    zone = battle.zones[force.side][battle.markers[force.side][marker.id].zone]
    there = battle.board.hexes.get(action.target)
    if there is None or there not in zone:
        raise Refusal("outside_zone", marker=marker.id, hex=action.target)
    if there == marker.hex:
        raise Refusal("already_there", marker=marker.id, hex=action.target)
    force.markers[marker.id] = replace(marker, hex=there)
    force.acted |= {marker.id}


def report(table: Table, force: Force) -> None:
    """Fleets that the enemy's scouts found before the battle begin it contacted."""
    cards = table.battle.markers[force.side]
    for marker in by_label(force):
        if (fleet := cards[marker.id].fleet) and fleet.reported:
            contact.reveal(table, force, marker, "1.6")
    force.before = tuple(force.markers.values())
