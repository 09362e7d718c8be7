"""Chapter 8: gathering a phase's strikes into raids, and taking each through its stages."""

from msgspec import Struct

from kubosen.model.events import Approach, Interception, Raid, Roll, StrikeFailed
from kubosen.model.hexes import Hex, distance
from kubosen.model.ruleset import Ruleset, read_band
from kubosen.model.state import Force, Marker, Strike
from kubosen.model.terms import ENEMY, Priority
from kubosen.rules import bases, contact, damage
from kubosen.rules.air_combat import AirBattle
from kubosen.rules.aircraft import set_status
from kubosen.rules.bombing import bomb_base, bomb_ships
from kubosen.rules.pieces import by_label, firepower, home_hex, labelled, types_of
from kubosen.rules.table import Table


class Target(Struct, frozen=True):
    name: str  # a label or a base
    hex: Hex
    marker: Marker | None
    ships: tuple[str, ...] = ()  # for a recorded strike, those that it is known to have attacked


def approach_number(rules: Ruleset, hexes: int, contacted: bool) -> int:
    number = read_band(rules.raid.approach, hexes)
    return number if contacted else max(0, number - rules.raid.blind_penalty)


def fly(table: Table, force: Force) -> None:
    """Resolve the side's strikes that attack in this phase (7.2, 7.5)."""
    enemy, turn = table.state.forces[ENEMY[force.side]], table.state.turn
    arriving = force.chits[-1] == "base"
    due = [s for s in force.strikes if s.kind in ("fleet", "base") or (arriving and s.turn < turn)]
    force.strikes = tuple([s for s in force.strikes if s not in due])
    raids: dict[str, list[Strike]] = {}
    for strike in due:
        for name in strike.units:
            set_status(force, name, "landing")
        raids.setdefault(target_name(table, enemy, strike), []).append(strike)
    for name, strikes in raids.items():
        if route := table.battle.routes.get(name):
            table.tell(StrikeFailed(*table.now(force.side, "7.6"), name, route.hex, "no_target"))
            continue
        marker = labelled(enemy, name)
        target = Target(name, marker.hex if marker else table.battle.bases[name].hex, marker)
        if flights := _approach(table, force, strikes, target):
            attack(table, force, flights, target)


def target_name(table: Table, enemy: Force, strike: Strike) -> str:
    """A long-range strike finds its target on arrival. With none, this gives its route."""
    route = table.battle.routes.get(strike.target)
    if route is None:
        return strike.target
    if strike.kind == "shipping":
        for marker in by_label(enemy):
            if marker.hex == route.hex and marker.contact:
                return marker.label
    return route.target or route.id


def _approach(
    table: Table, force: Force, strikes: list[Strike], target: Target
) -> dict[str, Priority]:
    """8.1: the units that find the target, each with its priority."""
    side, marker = force.side, target.marker
    flights: dict[str, Priority] = {}
    rolls = []
    for strike in strikes:
        hexes = distance(strike.origin, target.hex)
        if marker is None or strike.kind != "fleet":
            flights |= dict.fromkeys(strike.units, strike.priority)
        elif hexes <= table.rules.strikes.range:
            need = approach_number(table.rules, hexes, bool(marker.contact))
            for name in strike.units:
                rolls.append(Roll(name, table.cup(side, "approach", target.name).roll(need), need))
                if rolls[-1].roll <= need:
                    flights[name] = strike.priority
    if rolls:
        table.tell(Approach(*table.now(side, "8.1"), target.name, target.hex, tuple(rolls)))
    if rolls and not flights:
        table.tell(StrikeFailed(*table.now(side, "8.1"), target.name, target.hex, "not_found"))
    elif not flights:
        table.tell(StrikeFailed(*table.now(side, "7.7"), target.name, target.hex, "out_of_reach"))
    return flights


def attack(table: Table, force: Force, flights: dict[str, Priority], target: Target) -> None:
    """A raid from the moment that its units have found the target."""
    battle, enemy, marker = table.battle, table.state.forces[ENEMY[force.side]], target.marker
    if marker and marker.ships:
        contact.reveal(table, enemy, marker, "8.5")
    elif marker:
        contact.remove_dummy(table, enemy, marker, "8.1", returns=True)
    interceptors = _intercept(table, enemy, target, len(flights))
    air = AirBattle(table, force, enemy, target.name, list(flights))
    air.dogfight(interceptors)
    after_drop = air.flak(_flak_points(table, enemy, target))
    ship_hits, base_hits = [], 0
    if marker is None:
        base_hits = bomb_base(table, air, target.name)
    elif marker.ships:
        ship_hits = bomb_ships(table, air, flights, target.ships or marker.ships)
    air.lose_bombers(after_drop)
    table.tell(
        Raid(
            *table.now(force.side, "8"),
            target.name,
            target.hex,
            tuple(sorted({battle.units[name].type for name in flights})),
            tuple(sorted({battle.units[name].type for name in interceptors})),
            types_of(battle, marker.ships if marker else ()),
            tuple(air.volleys),
            air.lost[force.side],
            air.lost[enemy.side],
            air.sky,
        )
    )
    damage.take_hits(table, enemy, ship_hits)
    if base_hits:
        bases.take_hits(table, enemy, target.name, base_hits)


def _intercept(table: Table, enemy: Force, target: Target, raiders: int) -> list[str]:
    """8.1: the CAP units that engage. They go to the landing box, and the rest stay up."""
    rules = table.rules.raid
    own = target.marker.ships if target.marker else (target.name,)
    aloft = [
        name
        for name, unit in enemy.air.items()
        if unit.status == "cap" and home_hex(table.battle, enemy, unit.home) == target.hex
    ]
    engaged: list[str] = []
    rolls = []
    for name in sorted(aloft, key=lambda name: enemy.air[name].home not in own):
        if len(engaged) >= raiders * rules.interceptors_per_unit:
            break
        need = rules.intercept_own if enemy.air[name].home in own else rules.intercept_other
        roll = table.cup(enemy.side, "interception", target.name).roll(need)
        rolls.append(Roll(name, roll, need))
        if roll <= need:
            engaged.append(name)
            set_status(enemy, name, "landing")
    if rolls:
        when = table.now(enemy.side, "8.1")
        table.tell(Interception(*when, target.name, target.hex, tuple(rolls)))
    return engaged


def _flak_points(table: Table, enemy: Force, target: Target) -> int:
    if target.marker is None:
        return table.battle.bases[target.name].entry.flak
    cards = [table.battle.ships[name] for name in target.marker.ships]
    return sum(
        [firepower(table.rules, c, enemy.ships[c.id], c.kind.flak.of(c.side)) for c in cards]
    )
