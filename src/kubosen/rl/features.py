"""A view as numbers from 0 to 1: as many in every view that one side has of one battle."""

from collections.abc import Iterable, Iterator
from typing import Final, get_args

from kubosen.fog.enemy import Sighting
from kubosen.fog.view import View
from kubosen.model.hexes import Hex, centre, hex_at
from kubosen.model.state import Marker, Unit
from kubosen.model.terms import (
    CHITS,
    JAPAN,
    PRIORITIES,
    RETURN_PHASE,
    SPEEDS,
    AirStatus,
    Step,
)
from kubosen.rl.numbering import Roster

Numbers = Iterable[float]
_STEPS: Final = get_args(Step)
_STATUSES: Final = get_args(AirStatus)
# Stand-ins for pieces that are off the map, whose numbers are then all made 0.
_NO_MARKER: Final = Marker("", "", hex_at(0, 0))
_NO_SIGHTING: Final = Sighting("", hex_at(0, 0))
_NO_UNIT: Final = Unit("", 0)


def _one_of(value: object, choices: Iterable[object]) -> list[bool]:
    return [value == choice for choice in choices]


def _share(part: float, whole: float) -> float:
    return min(1.0, part / whole) if whole else 0.0


def _slot(present: bool, numbers: Numbers) -> list[float]:
    listed = [1.0, *numbers]
    return listed if present else [0.0] * len(listed)


def features(view: View, own: Roster, enemy: Roster) -> list[float]:
    numbers = [*_clock(view), *_tallies(view, own, enemy)]
    for name in own.markers:
        marker = view.own.markers.get(name, _NO_MARKER)
        numbers += _slot(marker is not _NO_MARKER, _own_marker(view, marker))
    sightings = {sighting.label: sighting for sighting in view.enemy.markers}
    types = sorted({view.battle.ships[name].type for name in enemy.ships})
    for label in enemy.labels:
        sighting = sightings.get(label, _NO_SIGHTING)
        numbers += _slot(label in sightings, _enemy_marker(view, sighting, enemy, types))
    fleets = {ship: marker.id for marker in view.own.markers.values() for ship in marker.ships}
    for name in own.ships:
        numbers += _slot(
            name in fleets, (*_ship(view, name), *_one_of(fleets.get(name), own.fleets))
        )
    for name in own.units:
        unit = view.own.air.get(name, _NO_UNIT)
        steps = _share(unit.steps, view.battle.rules.pieces.unit_steps)
        where = (*_one_of(unit.status, _STATUSES), *_one_of(unit.home, own.homes))
        numbers += _slot(unit is not _NO_UNIT, (steps, *where))
    numbers += _bases(view, own, enemy)
    numbers += [name in view.enemy.sunk for name in enemy.ships]
    return numbers


def _clock(view: View) -> Iterator[float]:
    battle = view.battle
    yield from (view.side is JAPAN, view.to_move is view.side, view.result is not None)
    yield from (view.turn / battle.scenario.turns, view.night, battle.is_night(view.turn + 1))
    yield from _one_of(view.phase, range(RETURN_PHASE))
    yield from _one_of(view.step, _STEPS)
    yield view.first is view.side
    for drawn in (view.own.chits, view.enemy.chits):
        yield from (chit in drawn for chit in CHITS)
        yield from _one_of(drawn[-1] if drawn else None, CHITS)


def _tallies(view: View, own: Roster, enemy: Roster) -> Iterator[float]:
    battle = view.battle
    for roster, force in ((own, view.own), (enemy, view.enemy)):
        yield _share(force.landed, sum(battle.ships[name].entry.loads for name in roster.ships))
        yield _share(force.shot_down, sum(battle.units[name].steps for name in roster.units))
    yield _share(len(view.own.spares), len(own.fleets))
    yield _share(len(view.own.lost_dummies), len(own.markers) - len(own.fleets))


def _place(view: View, place: Hex) -> tuple[float, float]:
    """East and south, on one scale, so that distances keep their shape."""
    size = max(view.battle.map.columns, view.battle.map.rows)
    east, south = centre(place)
    return east / size, south / size


def _sent(view: View, target: str) -> float:
    units = sum(len(strike.units) for strike in view.own.strikes if strike.target == target)
    return _share(units, len(view.own.air))


def _threatened(view: View, target: str) -> bool:
    return any(threat.target == target for threat in view.enemy.strikes)


def _own_marker(view: View, marker: Marker) -> Iterator[float]:
    own, most = view.own, view.battle.rules.pieces.fleet_ships
    yield from _place(view, marker.hex)
    yield from (bool(marker.ships), _share(len(marker.ships), most))
    yield from (bool(marker.contact), marker.contact == view.turn)
    yield _share(len(marker.face_up) + marker.blanks_up, most)
    yield from _one_of(max((own.ships[s].speed for s in marker.ships), default=None), SPEEDS)
    yield from (marker.stance == "press", marker.bombard, *_one_of(marker.priority, PRIORITIES))
    yield from (marker.halted, marker.id in own.acted, marker.id in own.ordered)
    yield any(search.by == marker.id for search in own.searches)
    yield _threatened(view, marker.label)


def _enemy_marker(view: View, seen: Sighting, enemy: Roster, types: list[str]) -> Iterator[float]:
    most = view.battle.rules.pieces.fleet_ships
    yield from _place(view, seen.hex)
    yield from (bool(seen.contact), seen.contact == view.turn)
    yield from _one_of(seen.column - 1, range(len(enemy.fleets)))
    yield from (_share(seen.seen.count(kind), most) for kind in types)
    yield _share(seen.blanks, most)
    yield any(search.label == seen.label for search in view.own.searches)
    yield _sent(view, seen.label)
    yield any(threat.origin == seen.hex for threat in view.enemy.strikes)


def _ship(view: View, name: str) -> Iterator[float]:
    ship, card = view.own.ships[name], view.battle.ships[name]
    yield _share(ship.damage, card.kind.hull)
    yield SPEEDS.index(ship.speed) / (len(SPEEDS) - 1)
    yield _share(ship.loads, card.entry.loads)
    yield from (ship.deck_closed, ship.dashed, ship.torpedoes_fired, ship.bombarded)
    yield name in view.own.acted


def _bases(view: View, own: Roster, enemy: Roster) -> Iterator[float]:
    turns = view.battle.scenario.turns
    for name in own.bases:
        base, entry = view.own.bases[name], view.battle.bases[name].entry
        yield from (_share(base.damage, entry.most_damage), _share(base.turns_closed, turns))
        yield from (name in view.own.acted, _threatened(view, name))
    for name, field in view.enemy.airfields.items():
        yield from (field.closed, _share(field.turns_closed, turns), _sent(view, name))
    yield from (_sent(view, route) for route in own.routes)
    yield from (_threatened(view, route) for route in enemy.routes)
