"""Making and losing contact (5.4 to 5.7), whether by search, movement or combat."""

from msgspec.structs import replace

from kubosen.model.events import Contacted, ContactLost, DummyRemoved
from kubosen.model.state import Force, Marker
from kubosen.model.terms import ENEMY
from kubosen.rules.pieces import by_label, types_of
from kubosen.rules.table import Table


def make_contact(table: Table, owner: Force, fleet: Marker, rule: str, turned: int = 0) -> None:
    """Contact a real fleet, and turn up this many of its face-down information markers."""
    ships = [name for name in fleet.ships if name not in fleet.face_up]
    blanks = table.rules.pieces.fleet_ships - len(fleet.ships) - fleet.blanks_up
    face_down = ships + [""] * blanks
    if turned < len(face_down):
        cup = table.cup(ENEMY[owner.side], "information", fleet.label) if turned else None
        face_down = [cup.draw(face_down) for _ in range(turned)] if cup else []
    fleet = owner.markers[fleet.id] = replace(
        fleet,
        contact=table.state.turn,
        report=None,
        face_up=fleet.face_up + tuple([name for name in face_down if name]),
        blanks_up=fleet.blanks_up + face_down.count(""),
    )
    seen = types_of(table.battle, fleet.face_up)
    when = table.now(owner.side, rule)
    table.tell(Contacted(*when, fleet.label, fleet.hex, fleet.column, seen, fleet.blanks_up))


def reveal(table: Table, owner: Force, fleet: Marker, rule: str) -> None:
    """Combat turns every information marker face up."""
    make_contact(table, owner, fleet, rule, table.rules.pieces.fleet_ships)


def remove_dummy(table: Table, owner: Force, dummy: Marker, rule: str, returns: bool) -> None:
    del owner.markers[dummy.id]
    if returns:
        owner.lost_dummies += (dummy.id,)
    table.tell(DummyRemoved(*table.now(owner.side, rule), dummy.label, dummy.hex))


def lapse(table: Table, owner: Force) -> None:
    """5.7: as the enemy's Search ends, contacts not made or renewed in this turn are lost."""
    for fleet in by_label(owner):
        if 0 < fleet.contact < table.state.turn:
            owner.markers[fleet.id] = replace(fleet, contact=0, face_up=(), blanks_up=0)
            table.tell(ContactLost(*table.now(owner.side, "5.7"), fleet.label, fleet.hex))
