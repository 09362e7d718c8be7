"""What a fleet will do ashore at the end of a move, found by letting the rules do it."""

from typing import TypedDict

from msgspec.structs import replace

from kubosen.fog.view import View
from kubosen.model.events import Bombardment, Landed
from kubosen.model.hexes import Hex
from kubosen.model.state import Marker
from kubosen.rules import bases
from kubosen.rules.dice import Dice
from kubosen.rules.table import Table


class Arrival(TypedDict):
    """If no enemy fleet stops it. It `holds_fire` if it would bombard, but for its orders."""

    lands: int
    bombards: bool
    holds_fire: bool


def shores(view: View) -> set[Hex]:
    """Where a player may expect a fleet to land troops or bombard."""
    battle = view.battle
    return {*battle.beaches[view.side], *(base.hex for base in battle.airfields[view.enemy.side])}


def arrival(view: View, marker: Marker, there: Hex) -> Arrival:
    table = Table(view.battle, view.outline(), Dice(b""))
    force = table.state.forces[view.side]
    force.markers = {marker.id: replace(marker, hex=there, bombard=True)}
    bases.bombard(table, force)
    bases.unload(table, force)
    can_bombard = any(isinstance(event, Bombardment) for event in table.events)
    return {
        "lands": sum(event.loads for event in table.events if isinstance(event, Landed)),
        "bombards": can_bombard and marker.bombard,
        "holds_fire": can_bombard and not marker.bombard,
    }
