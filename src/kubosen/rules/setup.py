"""1.6 and 1.7: the pieces as a game begins, placing the markers, and those that come later."""

from functools import lru_cache

from msgspec.structs import replace

from kubosen.model.actions import Action, Menu
from kubosen.model.battle import Battle, MarkerCard, ShipCard, piece_id
from kubosen.model.events import Arrived, FlewIn, Placement, Runway
from kubosen.model.hexes import Hex, distance
from kubosen.model.state import Base, Force, Marker, Ship, Spare, State, Unit
from kubosen.model.terms import ENEMY, SIDES, Side
from kubosen.rules import contact
from kubosen.rules.damage import wounded
from kubosen.rules.dice import Dice
from kubosen.rules.labels import free_labels, tell_labels
from kubosen.rules.pieces import by_label, hexes_of, is_open, own_marker, runway_closed
from kubosen.rules.position import ask
from kubosen.rules.table import Refusal, Table


def fresh_force(battle: Battle, side: Side, turn: int = 1) -> Force:
    """The ships, aircraft and bases that a side has by this turn, as they came, with no markers."""
    return _fresh_force(battle, side, turn if battle.arrivals else 1).copy()


@lru_cache(maxsize=64)
def _fresh_force(battle: Battle, side: Side, turn: int) -> Force:
    ships = [c for c in battle.ships.values() if c.side is side and c.arrives <= turn]
    units = [c for c in battle.units.values() if c.side is side and c.arrives <= turn]
    return Force(
        side,
        markers={},
        ships={c.id: _fresh_ship(battle, c) for c in ships},
        air={c.id: Unit(c.home, c.steps) for c in units},
        bases={c.id: Base(c.entry.damage) for c in battle.bases.values() if c.side is side},
    )


def _fresh_ship(battle: Battle, card: ShipCard) -> Ship:
    return wounded(battle.rules, card, Ship(card.speed, card.entry.loads), card.entry.damage)


def _marker(card: MarkerCard, label: str, place: Hex, columns: list[int]) -> Marker:
    """A fleet takes the last of the columns."""
    if not (fleet := card.fleet):
        return Marker(card.id, label, place)
    return Marker(
        card.id,
        label,
        place,
        tuple(piece_id(ship.name) for ship in fleet.ships),
        columns.pop(),
        stance=fleet.stance,
        priority=fleet.priority,
        bombard=fleet.bombard,
    )


def chart_columns(battle: Battle, side: Side) -> range:
    return range(1, len(battle.scenario.of(side).fleets) + len(battle.spares[side]) + 1)


def lay_out(battle: Battle, dice: Dice) -> Table:
    """A new game. Labels, columns and the default set-up are all drawn at random."""
    state = State({side: fresh_force(battle, side) for side in SIDES}, battle.is_night(1))
    table = Table(battle, state, dice)
    for side, force in state.forces.items():
        cards, spares = battle.markers[side], battle.spares[side]
        labels = table.cup(side, "labels").shuffled(battle.labels[side])
        columns = table.cup(side, "columns").shuffled(chart_columns(battle, side))
        for card in [card for card in cards.values() if card.arrives == 1]:
            place = table.cup(side, "setup", card.id).draw(list(battle.zones[side][card.zone]))
            force.markers[card.id] = _marker(card, labels.pop(), place, columns)
        force.spares = tuple(Spare(name, columns.pop()) for name in spares)
        force.before = tuple(force.markers.values())
    ask(table).laid_out(table)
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
    """What both sides know as the first turn begins."""
    _report_fleets(table, force, "1.6")
    for base in table.battle.airfields[force.side]:
        if runway_closed(table.battle, force, base.id):
            table.tell(Runway(*table.now(force.side, "11.1"), base.id, base.hex, True))
    force.before = tuple(force.markers.values())


def _report_fleets(table: Table, force: Force, rule: str) -> None:
    """Fleets that the enemy's scouts have found come on contacted."""
    cards = table.battle.markers[force.side]
    for marker in by_label(force):
        card = cards.get(marker.id)
        if card and card.fleet and card.fleet.reported and card.arrives == table.turn:
            contact.reveal(table, force, marker, rule)


def reinforce(table: Table, force: Force) -> None:
    """1.7: bring on all that is due as this turn begins."""
    battle, side, turn = table.battle, force.side, table.turn
    due = fresh_force(battle, side, turn)
    # In the order of battle's order, which the rules go by and a sample must be able to match.
    force.ships = due.ships | force.ships
    flown: dict[str, list[str]] = {}
    for name, unit in due.air.items():
        if battle.units[name].arrives != turn:
            continue
        ashore = unit.home in force.bases
        barred = ashore and not is_open(battle, force, unit.home)
        force.air[name] = replace(unit, status="landing") if barred else unit
        if ashore:
            flown.setdefault(unit.home, []).append(name)
    force.air = {name: force.air[name] for name in due.air if name in force.air}
    for base, units in flown.items():
        table.tell(FlewIn(*table.now(side, "1.7"), base, tuple(units)))
    if cards := [card for card in battle.markers[side].values() if card.arrives == turn]:
        _come_on(table, force, cards)


def _come_on(table: Table, force: Force, cards: list[MarkerCard]) -> None:
    battle, side = table.battle, force.side
    held = {fleet.column for fleet in force.fleets()} | {spare.column for spare in force.spares}
    columns = table.cup(side, "columns").shuffled(
        [n for n in chart_columns(battle, side) if n not in held]
    )
    labels = table.cup(side, "labels", "1.7").shuffled(free_labels(table, force))
    enemy = hexes_of(table.state.forces[ENEMY[side]])
    for card in cards:
        place = table.cup(side, "setup", card.id).draw(entries(battle, side, card.zone, enemy))
        force.markers[card.id] = _marker(card, labels.pop(), place, columns)
    new = {card.id for card in cards}
    markers = tuple([Placement(m.label, m.hex) for m in by_label(force) if m.id in new])
    table.tell(Arrived(*table.now(side, "1.7"), markers))
    tell_labels(table, force, "1.7")
    _report_fleets(table, force, "1.7")


def entries(battle: Battle, side: Side, zone: str, enemy: set[Hex]) -> list[Hex]:
    """Where a marker may come on: the hexes of its zone with no enemy, or else the nearest."""
    hexes = battle.zones[side][zone]
    if clear := [place for place in hexes if place not in enemy]:
        return clear
    voyages = {h: n for h, n in battle.board.voyages(*hexes).items() if h not in enemy}
    # Enemies may fill a whole enclosed sea.
    voyages = voyages or {h: distance(h, hexes[0]) for h in battle.board.sailing if h not in enemy}
    nearest = min(voyages.values(), default=0)
    return [place for place, far in voyages.items() if far == nearest] or list(hexes)
