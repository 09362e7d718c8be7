"""Guessing the enemy's aircraft: which are left, and where they are."""

from random import Random
from typing import Final

from msgspec.structs import replace

from kubosen.belief.traces import Traces
from kubosen.model.state import Arms, Force, Strike
from kubosen.model.terms import CHITS, DIE_FACES, JAPAN, US, AirStatus, Chit
from kubosen.rules.aircraft import service, set_status
from kubosen.rules.damage import remove_steps
from kubosen.rules.options import arming
from kubosen.rules.pieces import home_hex, is_open, launch_rating
from kubosen.rules.position import ask, ask_of_turn
from kubosen.rules.strikes import launches_left
from kubosen.rules.table import Table

# A fighter that flies CAP sits out the next turn, so about half can be up at a time.
_ON_CAP: Final = 0.5
_JOINS_IN: Final = 0.9  # the chance that another carrier in a strike's hex launched too


def draw_aircraft(table: Table, force: Force, traces: Traces, rng: Random) -> None:
    _lose(table, force, traces, rng)
    # 4.3, turn by turn: a launch that follows another has only what that one left behind.
    now = table.state.turn
    for turn in range(min([now, *[sortie.turn for sortie in traces.sorties]]), now):
        _flown(table, force, traces, turn, rng)
        _service(table, force, CHITS)
        after_return = ask_of_turn(table.battle, turn).after_return
        for name, unit in force.air.items():
            set_status(force, name, after_return(unit.status))
    seen, force.strikes = force.strikes, ()
    # Long-range strikes first, since few units can fly them and any can fly the others.
    for strike in sorted(seen, key=lambda strike: strike.target not in table.battle.routes):
        ways = [other.origin for other in seen].count(strike.origin)
        force.strikes += (_crewed(table, force, strike, ways, rng),)
    _flown(table, force, traces, now, rng)
    _patrol(table, force, traces, rng)
    # Servicing comes at the end of a step.
    _service(table, force, force.chits[:-1] if table.state.to_move is force.side else force.chits)
    if table.rules.options.arming:
        _arm(table, force)


def _arm(table: Table, force: Force) -> None:
    """14.4: a home whose strike is bound for an airfield has armed for land, and no other has."""
    homes = frozenset([s.home for s in force.strikes if s.units and s.kind in ("base", "route")])
    able = [n for n in force.air if table.battle.units[n].role in arming.ROLES]
    force.arms = Arms(frozenset([n for n in able if force.air[n].home in homes]), homes)


def _lose(table: Table, force: Force, traces: Traces, rng: Random) -> None:
    cards, air = table.battle.units, force.air
    for loss in traces.air_losses:
        units = [name for name in air if cards[name].type == loss.type]
        likely = [name for name in units if air[name].home in loss.homes]
        for _ in range(loss.steps):
            if left := [name for name in likely if name in air] or [n for n in units if n in air]:
                remove_steps(force, rng.choice(left), 1)
    ground_loss = table.rules.bases.ground_loss
    for base, hits in traces.base_hits.items():
        for _ in range(sum([rng.randrange(DIE_FACES) < ground_loss for _ in range(hits)])):
            if parked := [name for name, unit in air.items() if unit.home == base]:
                force.written_off += remove_steps(force, rng.choice(parked), 1)
    gone = {name for name, ship in force.ships.items() if ship.wreck is not None}
    gone |= {name for name, base in force.bases.items() if base.taken}
    for name, unit in list(air.items()):
        if unit.home in gone:
            force.written_off += remove_steps(force, name, unit.steps)


def _launch(
    table: Table, force: Force, home: str, status: AirStatus, most: int, rng: Random, far: bool
) -> tuple[str, ...]:
    """A full strike: its bombers, and as often as not a unit of escorts in place of one."""
    cards = table.battle.units
    ready = [
        name
        for name, unit in force.air.items()
        if unit.home == home and unit.status == "ready" and (cards[name].long_range or not far)
    ]
    rng.shuffle(ready)
    bombers = [name for name in ready if cards[name].role != "fighter"]
    escorted = not bombers or (most > 1 and rng.random() < 0.5)
    units = (*[name for name in ready if name not in bombers][:escorted], *bombers)[:most]
    for name in units:
        set_status(force, name, status)
    return units


def _crewed(table: Table, force: Force, strike: Strike, ways: int, rng: Random) -> Strike:
    """A strike in the air, one of `ways` from its hex. It is from a home there, if there is one."""
    battle, route = table.battle, table.battle.routes.get(strike.target)
    # It flew, so if none is ready there, one that was guessed to be spent was not.
    there = [
        name
        for name, unit in force.air.items()
        if home_hex(battle, force, unit.home) == strike.origin
        and unit.status != "strike"
        and (battle.units[name].long_range or not route)
    ]
    if there and all(force.air[name].status != "ready" for name in there):
        set_status(force, there[0], "ready")
    homes = [*dict.fromkeys([unit.home for unit in force.air.values() if unit.status == "ready"])]
    rng.shuffle(homes)
    homes.sort(key=lambda home: home_hex(battle, force, home) != strike.origin)
    kind = "shipping" if route and not route.target else strike.kind
    for home in [route.base] if route else homes:
        able = [name for name in there if force.air[name].status == "ready"]
        # Carriers in one hex each have their own, but a base shares out its aircraft.
        most = launches_left(table, force, home)
        most = min(launch_rating(battle, home), len(able)) // ways if route else most
        if units := _launch(table, force, home, "strike", max(1, most), rng, route is not None):
            return replace(strike, home=home, units=units, kind=kind)
    return strike


def _flown(table: Table, force: Force, traces: Traces, turn: int, rng: Random) -> None:
    """The launches seen in a turn join a strike that is in the air, or are in the landing box."""
    battle = table.battle
    aloft = force.strikes if turn == table.state.turn else ()
    for sortie in traces.sorties:
        if sortie.turn + sortie.long_range != turn:
            continue
        ships = [s for m in force.markers.values() if m.label in sortie.labels for s in m.ships]
        decks = [name for name in ships if launch_rating(battle, name)]
        rng.shuffle(decks)
        homes = decks[:1] + [name for name in decks[1:] if rng.random() < _JOINS_IN]
        leaders = [s for s in aloft if s.home in decks]
        used = sum([len(strike.units) for strike in leaders])
        for home in [sortie.base] if sortie.base else homes:
            if any(strike.home == home for strike in aloft):
                continue
            most = launch_rating(battle, home)
            if not sortie.base:
                most = max(
                    0, min(most, ask_of_turn(battle, turn).shared_launch(used + most) - used)
                )
            status: AirStatus = "strike" if leaders else "landing"
            units = _launch(table, force, home, status, most, rng, sortie.long_range)
            used += len(units)
            if leaders and units:
                force.strikes += (replace(leaders[0], home=home, units=units),)


def _service(table: Table, force: Force, chits: tuple[Chit, ...]) -> None:
    for chit in chits:
        if chit in ("carrier", "base"):
            service(Table(table.battle, replace(table.state, step=chit), table.dice), force)


def _patrol(table: Table, force: Force, traces: Traces, rng: Random) -> None:
    """Half the fighters have this turn's CAP, and the other half had the last turn's."""
    state, battle = table.state, table.battle
    launched = state.phase or (state.step == "cap" and state.to_move is US and force.side is JAPAN)
    flew = state.turn > 1 and not battle.is_night(state.turn - 1)
    fighters = [
        name
        for name, unit in force.air.items()
        if battle.units[name].role == "fighter"
        and unit.status == "ready"
        and is_open(battle, force, unit.home)
        and unit.home not in battle.off_map
    ]
    rng.shuffle(fighters)
    fought = traces.engaged.copy()
    for name in fighters:
        if rng.random() >= _ON_CAP:
            if flew:
                set_status(force, name, ask(table).after_return("cap"))
        elif launched and not state.night:
            place = home_hex(battle, force, force.air[name].home) if traces.engaged else 0
            fought[place] = fought.get(place, 0) - 1
            set_status(force, name, "landing" if fought[place] >= 0 else "cap")
