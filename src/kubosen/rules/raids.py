"""Chapter 8: gathering a phase's strikes into raids, and taking each through its stages."""

from kubosen.model.events import Approach, Raid, StrikeFailed
from kubosen.model.hexes import distance
from kubosen.model.state import Force, Strike
from kubosen.model.terms import ENEMY, Priority
from kubosen.rules import bases, contact, damage
from kubosen.rules.aircraft import set_status
from kubosen.rules.combat import combat_of
from kubosen.rules.combat.system import Target
from kubosen.rules.pieces import by_label, labelled, types_of
from kubosen.rules.position import ask
from kubosen.rules.table import Table


def fly(table: Table, force: Force) -> None:
    """Resolve the side's strikes that attack in this phase (7.2, 7.5)."""
    enemy, turn = table.state.forces[ENEMY[force.side]], table.state.turn
    arriving = force.chits[-1] == "base"
    due = [s for s in force.strikes if s.kind in ("fleet", "base") or (arriving and s.turn < turn)]
    if not due:
        return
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
        for strike in strikes:
            ask(table).strike_flown(table, force, strike, target.hex)


def target_name(table: Table, enemy: Force, strike: Strike) -> str:
    """A long-range strike finds its target on arrival. With none, this gives its route."""
    route = table.battle.routes.get(strike.target)
    if route is None:
        return strike.target
    if strike.kind == "shipping":
        for marker in by_label(enemy):
            if marker.hex == route.hex and marker.contact:
                return marker.label
    return route.target if route.target and not enemy.bases[route.target].taken else route.id


def _approach(
    table: Table, force: Force, strikes: list[Strike], target: Target
) -> dict[str, Priority]:
    """8.1: the units that find the target, each with its priority."""
    side, marker, rules, cards = force.side, target.marker, ask(table), table.battle.units
    flights: dict[str, Priority] = {}
    needs: dict[str, int] = {}
    hindrances = set[int]()
    for strike in strikes:
        if marker is None or strike.kind != "fleet":
            flights |= dict.fromkeys(strike.units, strike.priority)
            continue
        origin, hexes = strike.origin, distance(strike.origin, target.hex)
        units = [n for n in strike.units if hexes <= rules.unit_range(cards[n], origin)]
        flights |= dict.fromkeys(units, strike.priority)
        needs |= dict.fromkeys(units, rules.approach_need(origin, target.hex, bool(marker.contact)))
        if units and (hindrance := rules.hindrance(origin, target.hex)):
            hindrances.add(hindrance)
    rolls = combat_of(table.battle).approach(table, side, target.name, needs)
    for roll in rolls:
        if not roll.made:
            del flights[roll.piece]
    if rolls:
        cloud, for_land = tuple(sorted(hindrances)), len(force.arms.for_land.intersection(flights))
        when = table.now(side, "8.1")
        table.tell(Approach(*when, target.name, target.hex, tuple(rolls), cloud, for_land))
    if flights:
        return flights
    # By the strikes' reach and not their units', or the cause would tell what was in them.
    if any(rules.in_strike_range(strike.origin, target.hex, side) for strike in strikes):
        table.tell(StrikeFailed(*table.now(side, "8.1"), target.name, target.hex, "not_found"))
    else:
        table.tell(StrikeFailed(*table.now(side, "7.7"), target.name, target.hex, "out_of_reach"))
    return {}


def attack(table: Table, force: Force, flights: dict[str, Priority], target: Target) -> None:
    """A raid from the moment that its units have found the target."""
    battle, enemy, marker = table.battle, table.state.forces[ENEMY[force.side]], target.marker
    if marker and marker.dummy:
        contact.remove_dummy(table, enemy, marker, "8.1", returns=True)
    elif marker:
        contact.reveal(table, enemy, marker, "8.5")
    lost_before = force.shot_down, enemy.shot_down
    combat = combat_of(battle)
    fire = combat.raid(table, force, flights, target)
    report = Raid(
        *table.now(force.side, "8"),
        target.name,
        target.hex,
        tuple(sorted({battle.units[name].type for name in flights})),
        tuple(sorted({battle.units[name].type for name in fire.interceptors})),
        types_of(battle, marker.ships if marker else ()),
        tuple(fire.volleys),
        force.shot_down - lost_before[0],
        enemy.shot_down - lost_before[1],
        fire.sky,
        fire.sky_bonus,
    )
    table.events += [report, *fire.engaged(table, enemy.side, "8")]
    damage.take_hits(table, enemy, fire.hits, combat.judge)
    if marker is None and report.hits:
        bases.take_hits(table, enemy, target.name, report.hits)
