"""One force as rows of numbers: a row for each marker and base, and one for each strike aloft."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from math import fsum
from operator import add
from zlib import crc32

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from kubosen.bots.captain.almanac import Almanac
from kubosen.bots.captain.shelter import arriving
from kubosen.model.battle import MarkerCard, piece_id
from kubosen.model.hexes import APART, Hex
from kubosen.model.state import Force, Marker, Ship, State, Strike, Unit
from kubosen.model.terms import ENEMY, SPEEDS, Side
from kubosen.rules.dice import chance
from kubosen.rules.pieces import (
    firepower,
    flak_over,
    fleet_speed,
    is_fighting,
    is_open,
    launch_rating,
)
from kubosen.rules.position import ask_of_state
from kubosen.rules.questions import Questions
from kubosen.rules.setup import fresh_force
from kubosen.rules.victory import damage_points

Numbers = NDArray[np.float64]
Sky = dict[Hex, tuple[float, ...]]  # the columns from `OPEN` on, where there is cloud


class Of(IntEnum):
    """A row's columns. Fire and punch are hull damage, and tolls are bomber steps shot down."""

    HEX = 0
    CAME_FROM = 1
    TAG = 2  # what a strike calls it
    PRESENT = 3
    FLEET = 4
    BASE = 5
    DUMMY = 6
    STAKE = 7  # the points that its ships, or its runway, can still give the enemy
    AIR_STAKE = 8
    CARGO = 9  # the swing in the score if all its troops land
    CARRIERS = 10  # their share of the stake
    CARRIER_HULL = 11
    TRANSPORT_HULL = 12
    HULL = 13
    ARMOURED = 14
    NIMBLE = 15
    DAMAGE = 16
    SHIPS = 17
    FIGHTING = 18
    GUNS = 19
    NIGHT_GUNS = 20
    TORPEDOES = 21
    SHELLS = 22
    FLAK = 23
    PACE = 24
    SPEED = 25
    DASH = 26
    HALTED = 27
    HAUL = 28  # the pace of its fastest ship with troops
    UNLOADING = 29
    CONTACT = 30
    FRESH_CONTACT = 31
    PRESSING = 32
    CLOSED = 33
    LAUNCH = 34
    PUNCH_NOW = 35
    PUNCH_NEXT = 36
    PUNCH = 37
    CAP = 38
    FIGHTERS_READY = 39
    FIGHTERS_NEXT = 40
    FLYING = 41  # steps away on strikes
    ARMED = 42  # steps of bombers ready aboard
    OPEN = 43  # the share of a strike that cloud lets through to it,
    OPEN_NEXT = 44  # and will in the next turn


_COLUMNS = len(Of)
_CLEAR = (1.0, 1.0)
_PINNED = 0.25  # the pace of a convoy that cannot leave its wrecks, and must wait for repairs


class Aloft(IntEnum):
    """A strike's columns."""

    TAG = 0
    ORIGIN = 1
    END = 2  # of a long-range route, and otherwise -1
    PUNCH = 3
    STEPS = 4
    ESCORT = 5
    AT_CARRIERS = 6
    AT_TRANSPORTS = 7
    AT_SHIPPING = 8
    DUE = 9  # a long-range strike arrives in this turn
    RANGE = 10
    ASTRAY = 11  # the steps that it may expect to lose on its way home


class Muster(Struct, frozen=True):
    """`names` are the rows' ids. Its `units` come first: fleets, the aircraft of sunk
    carriers, and airfields.
    """

    names: list[str]
    units: list[tuple[str, ...]]  # the ships of each, or the airfield
    rows: Numbers
    strikes: Numbers
    landed: bool
    sky: Sky
    conceded: int = 0  # points given up by the orders that led to it

    def moved(self, berths: Mapping[str, Hex]) -> "Muster":
        rows = self.rows.copy()
        for index, name in enumerate(self.names):
            if name in berths:
                rows[index, Of.HEX] = berths[name]
                if self.sky:
                    rows[index, Of.OPEN :] = self.sky.get(berths[name], _CLEAR)
        return replace(self, rows=rows)


class Musters(Struct, frozen=True):
    """Several of one side, padded to one shape. The first axis counts them."""

    units: int
    rows: Numbers
    strikes: Numbers
    landed: Numbers

    @classmethod
    def of(cls, musters: Sequence[Muster]) -> "Musters":
        count, units = len(musters), max([len(m.units) for m in musters])
        rows = np.zeros((count, max([len(m.rows) for m in musters]), len(Of)))
        strikes = np.zeros((count, max([len(m.strikes) for m in musters]), len(Aloft)))
        for index, m in enumerate(musters):
            rows[index, : len(m.rows)] = m.rows
            strikes[index, : len(m.strikes)] = m.strikes
        return cls(units, rows, strikes, np.array([m.landed for m in musters], float))

    def take(self, which: NDArray[np.intp]) -> "Musters":
        return Musters(self.units, self.rows[which], self.strikes[which], self.landed[which])


def muster(almanac: Almanac, ask: Questions, force: Force, targets: Mapping[str, Hex]) -> Muster:
    """`targets` has the hex of each enemy marker, by label."""
    battle, homes, sky = almanac.battle, dict[str, list[str]](), _sky(ask)
    for name, unit in force.air.items():
        homes.setdefault(unit.home, []).append(name)
    units, others = {}, {}
    for marker in force.markers.values():
        row = _row(marker.hex, marker.label, Of.DUMMY if marker.dummy else Of.FLEET)
        if marker.dummy:
            others[marker.id] = row
            continue
        row[Of.OPEN :] = sky.get(marker.hex, _CLEAR)
        _add_ships(row, almanac, ask, force, marker)
        for name in marker.ships:
            if name in homes:
                _add_aircraft(row, almanac, ask, force, name, homes[name])
        units[marker.id] = row
    pieces = [fleet.ships for fleet in force.fleets()]
    for coming in battle.markers[force.side].values() if battle.arrivals else ():
        if coming.fleet and coming.arrives > ask.turn:
            pieces.append(tuple([piece_id(ship.name) for ship in coming.fleet.ships]))
            units[coming.id] = _expected(almanac, ask, force.side, coming, pieces[-1])
    for name, orphans in homes.items():
        if name in force.ships and (wreck := force.ships[name].wreck) is not None:
            units[name] = row = _row(wreck, name, Of.CLOSED)
            row[Of.PRESENT], row[Of.AIR_STAKE] = 0, _air_stake(ask, force, orphans)
            pieces.append((name,))
    for name in force.bases:
        card = battle.bases[name]
        row = _row(card.hex, name, Of.BASE)
        row[Of.PRESENT] = not card.entry.off_map
        if card.airfield:
            _add_runway(row, almanac, ask, force, name)
            pieces.append((name,))
        if name in homes:
            _add_aircraft(row, almanac, ask, force, name, homes[name])
        (units if card.airfield else others)[name] = row
    rows = np.array([*units.values(), *others.values()], float).reshape(-1, len(Of))
    strikes = np.array([_strike(almanac, ask, force, s, targets) for s in force.strikes], float)
    aloft = _grains(strikes.reshape(-1, len(Aloft)))
    return Muster([*units, *others], pieces, _grains(rows), aloft, force.landed > 0, sky)


def muster_in(almanac: Almanac, state: State, side: Side) -> Muster:
    targets = {marker.label: marker.hex for marker in state.forces[ENEMY[side]].markers.values()}
    return muster(almanac, ask_of_state(almanac.battle, state), state.forces[side], targets)


@lru_cache(maxsize=16)
def _sky(ask: Questions) -> Sky:
    turns = ask.shelter(), ask.shelter(next_turn=True)
    penalties = {0, *turns[0].values(), *turns[1].values()}
    shares = {penalty: round(16 * arriving(ask, penalty)) / 16 for penalty in penalties}
    return {h: tuple([shares[under.get(h, 0)] for under in turns]) for h in {*turns[0], *turns[1]}}


def _air_stake(ask: Questions, force: Force, units: list[str]) -> int:
    return sum([force.air[name].steps for name in units]) * ask.rules.victory.air_step


def _expected(
    almanac: Almanac, ask: Questions, side: Side, card: MarkerCard, ships: tuple[str, ...]
) -> list[float]:
    """A fleet that is still to come has points at stake, but can do no harm yet."""
    place = almanac.battle.zones[side][card.zone][0]
    row, force = _row(place, card.id, Of.FLEET), fresh_force(almanac.battle, side, card.arrives)
    _add_ships(row, almanac, ask, force, Marker(card.id, "", place, ships, halted=True))
    for column in (Of.PRESENT, Of.GUNS, Of.NIGHT_GUNS, Of.TORPEDOES, Of.SHELLS):
        row[column] = 0
    return row


def stake_in(almanac: Almanac, name: str, ship: Ship) -> int:
    """The points that a ship can still give the enemy."""
    if ship.wreck is not None:
        return 0
    return almanac.value[name] - damage_points(almanac.battle, name, ship.damage)


def _grains(numbers: Numbers) -> Numbers:
    """Sums of such numbers are exact, and so the same in any order and on any machine."""
    return np.rint(numbers * 16) / 16


def _row(place: Hex, name: str, kind: Of) -> list[float]:
    row = [0.0] * _COLUMNS
    row[:4] = place, place, crc32(name.encode()), 1
    row[kind], row[Of.OPEN :] = 1, _CLEAR
    return row


def _add_ships(
    row: list[float], almanac: Almanac, ask: Questions, force: Force, fleet: Marker
) -> None:
    ships = tuple(map(force.ships.__getitem__, fleet.ships))
    row[Of.STAKE : Of.PACE] = _ship_columns(almanac, force.side, fleet.ships, ships)
    pace, dash = ask.allowance(force, fleet)
    laden = [ship for ship in ships if ship.loads]
    haul = max([ask.pace(ship.speed, fleet.hex) for ship in laden], default=0)
    row[Of.PACE : Of.CLOSED] = (
        *(pace, SPEEDS.index(fleet_speed(force, fleet)), dash > pace, fleet.halted),
        _PINNED if not pace and not force.spares else max(haul, 1),
        max([-(-ship.loads // ask.rules.bases.loads_per_turn) for ship in laden], default=0),
        *(fleet.contact > 0, fleet.contact == ask.turn, fleet.stance == "press"),
    )


@lru_cache(maxsize=1024)
def _ship_columns(
    almanac: Almanac, side: Side, names: tuple[str, ...], ships: tuple[Ship, ...]
) -> list[float]:
    battle, rules, row = almanac.battle, almanac.battle.rules, [0.0] * Of.PACE
    for name, ship in zip(names, ships, strict=True):
        card = battle.ships[name]
        kind, hull = card.kind, card.kind.hull - ship.damage
        stake = stake_in(almanac, name, ship)
        fit = firepower(rules, card, ship, kind.guns) / max(1, kind.guns)
        flak = firepower(rules, card, ship, kind.flak.of(side))
        parts = (
            *(stake, 0, ship.loads * almanac.aims[side].load),
            *((stake, hull) if kind.role == "carrier" else (0, 0)),
            *(hull * bool(ship.loads), hull, hull * bool(kind.armour), hull * kind.nimble),
            *(ship.damage, 1, is_fighting(rules, card, ship)),
            *(almanac.guns[False][name] * fit, almanac.guns[True][name] * fit),
            0 if ship.torpedoes_fired else almanac.torpedoes[True][name],
            0 if ship.bombarded else firepower(rules, card, ship, kind.bombard),
            flak * almanac.combat.flak_toll(side),
        )
        row[Of.STAKE :] = map(add, row[Of.STAKE :], parts)
    return row[Of.STAKE :]


def _add_runway(
    row: list[float], almanac: Almanac, ask: Questions, force: Force, name: str
) -> None:
    battle, base = almanac.battle, force.bases[name]
    if goal := almanac.aims[ENEMY[force.side]].close.get(name):
        returns = battle.scenario.turns - ask.turn + 1
        row[Of.STAKE] = goal.points * max(0, min(returns, goal.most - base.turns_closed))
    row[Of.DAMAGE], row[Of.CONTACT] = base.damage, 1
    row[Of.HULL] = max(0, battle.bases[name].entry.closes_at - base.damage)
    row[Of.FLAK] = flak_over(battle, force, name) * almanac.combat.flak_toll(force.side)


def _add_aircraft(
    row: list[float], almanac: Almanac, ask: Questions, force: Force, home: str, names: list[str]
) -> None:
    serviced = ("base" if home in force.bases else "carrier") not in force.chits
    units = tuple(map(force.air.__getitem__, names))
    base = almanac.battle.bases.get(home)
    working = is_open(almanac.battle, force, home) and not (base and base.entry.off_map)
    stings = tuple(map(almanac.stings(ask, force).__getitem__, names))
    stake, *columns = _air_columns(almanac, ask, tuple(names), units, stings, serviced, working)
    row[Of.AIR_STAKE] += stake
    row[Of.CLOSED : Of.OPEN] = map(add, row[Of.CLOSED : Of.OPEN], columns)


@lru_cache(maxsize=1024)
def _air_columns(
    almanac: Almanac,
    ask: Questions,
    names: tuple[str, ...],
    units: tuple[Unit, ...],
    stings: tuple[float, ...],
    serviced: bool,
    working: bool,
) -> tuple[float, ...]:
    """Of one home's aircraft: their stake, and the columns from `CLOSED` to `ARMED`."""
    battle = almanac.battle
    now, soon, ever = list[float](), list[float](), list[float]()
    steps = aloft = ready = rested = flying = armed = 0
    for name, unit, sting in zip(names, units, stings, strict=True):
        status = unit.status
        next_turn = ask.after_return(ask.after_servicing(status) if serviced else status) == "ready"
        steps += unit.steps
        flying += unit.steps * (status == "strike")
        if battle.units[name].role == "fighter":
            aloft += unit.steps * (status == "cap")
            ready += unit.steps * (status == "ready")
            rested += unit.steps * next_turn
            continue
        ever.append(punch := sting * unit.steps)
        if status == "ready":
            now.append(punch)
            armed += unit.steps
        if next_turn:
            soon.append(punch)
    launch = launch_rating(battle, units[0].home)
    toll = almanac.combat.cap_toll(battle.units[names[0]].side)
    punches = [fsum(sorted(each, reverse=True)[:launch]) for each in (now, soon, ever)]
    return (
        *(steps * ask.rules.victory.air_step, not working, launch * working),
        # A closed deck or runway may yet be mended.
        *(punches[0] * working, punches[1] * working, punches[2] / (1 if working else 3)),
        *(aloft * toll, ready * toll * working, rested * toll * working, flying, armed),
    )


def _strike(
    almanac: Almanac, ask: Questions, force: Force, strike: Strike, targets: Mapping[str, Hex]
) -> tuple[float, ...]:
    battle, stings, flight, astray = almanac.battle, almanac.stings(ask, force), [], 0.0
    route, base = battle.routes.get(strike.target), battle.bases.get(strike.target)
    there = base.hex if base else targets.get(strike.target)
    for name in filter(force.air.__contains__, strike.units):
        steps, sting = force.air[name].steps, stings[name]
        if base or strike.kind == "route":
            arms = ask.runway_need(force, name) / max(1, battle.rules.raid.against_base)
            sting = almanac.sting[name] * arms
        flight.append((steps, sting))
        if there is not None:
            hexes = APART[strike.origin - there]
            astray += steps * chance(ask.homing_risk(battle.units[name], strike.origin, hexes))
    return (
        crc32(strike.target.encode()),
        strike.origin,
        route.hex if route else -1,
        fsum([steps * sting for steps, sting in flight]),
        sum([steps for steps, sting in flight if sting]),
        sum([steps for steps, sting in flight if not sting]),
        strike.priority == "carriers",
        strike.priority == "transports",
        strike.kind == "shipping",
        strike.turn < ask.turn,
        ask.strike_range(strike.origin, force.side),
        astray,
    )
