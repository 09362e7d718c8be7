"""A side's own markers and ships as numbers, mended from those of the view before."""

from msgspec import Struct

from kubosen.fog.view import View
from kubosen.model.battle import Battle
from kubosen.model.state import Force
from kubosen.rl import pieces
from kubosen.rl.numbering import Lineup
from kubosen.rl.pieces import NO_MARKER, NO_SHIP
from kubosen.rules.pieces import fleet_of, fleet_speed


class Fleets(Struct, frozen=True):
    """Each piece's numbers by its name, in the roster's order, with the view that they show."""

    roster: Lineup
    view: View
    markers: dict[str, bytes]
    ships: dict[str, bytes]

    @classmethod
    def of(cls, roster: Lineup, view: View) -> "Fleets":
        markers = {name: _marker(view, name) for name in roster.markers}
        ships = {name: _ship(view.battle, roster, view.own, name) for name in roster.ships}
        return cls(roster, view, markers, ships)

    def mended(self, view: View) -> "Fleets":
        markers, ships = self.markers.copy(), self.ships.copy()
        for name in _changed(self.view, view):
            if name in markers:
                markers[name] = _marker(view, name)
            if name in ships:
                ships[name] = _ship(view.battle, self.roster, view.own, name)
        return Fleets(self.roster, view, markers, ships)


def _changed(before: View, view: View) -> set[str]:
    """The markers and ships whose numbers may differ."""
    old, new = before.own, view.own
    names = {*(old.acted ^ new.acted), *(old.ordered ^ new.ordered)}
    for name in old.markers | new.markers:
        was, now = old.markers.get(name, NO_MARKER), new.markers.get(name, NO_MARKER)
        if was is not now:
            names.add(name)
            if was.ships is not now.ships:
                names.update(set(was.ships).symmetric_difference(now.ships))
    if old.searches != new.searches:
        names.update([search.by for search in old.searches + new.searches])
    if old.ships != new.ships:
        names.update(new.markers, old.ships.keys() - new.ships.keys())
        names.update([n for n, ship in new.ships.items() if ship is not old.ships.get(n)])
    if before.turn != view.turn or before.enemy.strikes != view.enemy.strikes:
        names.update(new.markers)
    return names


def _marker(view: View, name: str) -> bytes:
    own = view.own
    marker = own.markers.get(name, NO_MARKER)
    numbers = pieces.own_marker(
        view.battle,
        marker,
        view.turn,
        None if marker.dummy else fleet_speed(own, marker),
        name in own.acted,
        name in own.ordered,
        name in [search.by for search in own.searches],
        marker.label in [threat.target for threat in view.enemy.strikes],
    )
    return pieces.blank(numbers) if marker is NO_MARKER else numbers


def _ship(battle: Battle, roster: Lineup, own: Force, name: str) -> bytes:
    fleet = fleet_of(own, name)
    within = fleet.id if fleet else None
    ship = own.ships.get(name, NO_SHIP)
    return pieces.own_ship(battle, roster.fleets, name, ship, within, name in own.acted)
