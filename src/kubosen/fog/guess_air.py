"""Guessing the enemy's aircraft: which are left, and where they are."""

from random import Random
from typing import Final

from msgspec.structs import replace

from kubosen.fog.tally import Tally
from kubosen.model.state import Force, Strike
from kubosen.model.terms import JAPAN, US, AirStatus
from kubosen.rules.aircraft import set_status
from kubosen.rules.damage import remove_steps
from kubosen.rules.pieces import home_hex, is_open, launch_rating
from kubosen.rules.table import Table

# A fighter that flies CAP sits out the next turn, so about half can be up at a time.
_ON_CAP: Final = 0.5


def draw_air(table: Table, force: Force, tally: Tally, rng: Random) -> None:
    _lose(table, force, tally, rng)
    force.strikes = tuple([_crewed(table, force, strike, rng) for strike in force.strikes])
    _flown(table, force, tally, rng)
    _patrol(table, force, tally, rng)


def _lose(table: Table, force: Force, tally: Tally, rng: Random) -> None:
    cards = table.battle.units
    for types, steps in tally.shot_down:
        units = [name for name in force.air if cards[name].type in types] if steps else []
        for _ in range(steps):
            if left := [name for name in units if name in force.air] or list(force.air):
                remove_steps(force, rng.choice(left), 1)
    for name, unit in list(force.air.items()):
        if unit.home in force.ships and force.ships[unit.home].wreck is not None:
            force.written_off += remove_steps(force, name, unit.steps)


def _launch(
    table: Table,
    force: Force,
    home: str,
    status: AirStatus,
    rng: Random,
    like: Strike | None = None,
) -> tuple[str, ...]:
    """A full strike of bombers and one unit of escorts, or its share if others left the hex too."""
    cards, far = table.battle.units, like and like.target in table.battle.routes
    ready = [
        name
        for name, unit in force.air.items()
        if unit.home == home and unit.status == "ready" and (cards[name].long_range or not far)
    ]
    rng.shuffle(ready)
    shares = len([s for s in force.strikes if s.origin == like.origin]) if like else 1
    most = max(1, min(launch_rating(table.battle, home), len(ready)) // shares)
    fighters = [name for name in ready if cards[name].role == "fighter"]
    bombers = [name for name in ready if name not in fighters]
    units = (*bombers[:1], *fighters[:1], *bombers[1:])[:most]
    for name in units:
        set_status(force, name, status)
    return units


def _crewed(table: Table, force: Force, strike: Strike, rng: Random) -> Strike:
    """A strike in the air, from a home in the hex that it was seen to leave if there is one."""
    battle, route = table.battle, table.battle.routes.get(strike.target)
    homes = [*dict.fromkeys([unit.home for unit in force.air.values() if unit.status == "ready"])]
    rng.shuffle(homes)
    homes.sort(key=lambda home: home_hex(battle, force, home) != strike.origin)
    kind = "shipping" if route and not route.target else strike.kind
    for home in [route.base] if route else homes:
        if units := _launch(table, force, home, "strike", rng, strike):
            return replace(strike, home=home, units=units, kind=kind)
    return strike


def _flown(table: Table, force: Force, tally: Tally, rng: Random) -> None:
    """4.3: this turn's strikes are in the landing box, and the last turn's wait for service."""
    turn, busy = table.state.turn, {strike.home for strike in force.strikes}
    for when, homes in tally.sorties:
        for home in homes if when >= turn - 1 else ():
            serviced = when < turn and ("base" if home in force.bases else "carrier") in force.chits
            if home not in busy and not serviced:
                busy.add(home)
                _launch(table, force, home, "landing" if when == turn else "unserviced", rng)


def _patrol(table: Table, force: Force, tally: Tally, rng: Random) -> None:
    state, battle = table.state, table.battle
    launched = state.phase or (state.step == "cap" and state.to_move is US and force.side is JAPAN)
    if state.night or not launched:
        return
    aloft = [
        name
        for name, unit in force.air.items()
        if battle.units[name].role == "fighter"
        and unit.status == "ready"
        and rng.random() < _ON_CAP
        and is_open(battle, force, unit.home)
    ]
    rng.shuffle(aloft)
    for n, name in enumerate(aloft):
        set_status(force, name, "landing" if n < tally.cap_engaged else "cap")
