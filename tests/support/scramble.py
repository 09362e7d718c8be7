"""A twin of a game, which differs in all that chapter 12 hides from one side and in nothing else.

Written from the rules, not from `fog`, so that the two cannot share a mistake.
"""

from msgspec.structs import replace

from kubosen.model.state import Arms, Spare, Strike, Submarine, Unit
from kubosen.model.terms import ENEMY, PRIORITIES, QUARRIES, SPEEDS, STANCES
from kubosen.rules.options.submarines import patrols_of
from kubosen.rules.table import Table
from kubosen.saves.check_state import check_state
from kubosen.umpire.umpire import Umpire


def twin_of(umpire, hidden, rng):
    """Orders that the hidden side could still undo are left out of the twin."""
    battle, viewer = umpire.battle, ENEMY[hidden]
    waiting = umpire.to_move is hidden
    shown, live = umpire.shown.copy(), (umpire.shown if waiting else umpire.table.state).copy()
    force = shown.forces[hidden]
    _deal_markers(battle, shown, force, rng)
    _deal_ships(battle, force, rng)
    _deal_aircraft(battle, force, rng)
    _deal_bases(battle, force, rng)
    _deal_submarines(battle, shown, force, rng)
    if battle.rules.options.arming:
        _deal_arms(battle, force, rng)
    live.forces[hidden] = force.copy()
    check_state(battle, shown)

    history = umpire.history.copy()
    told = set(map(id, history.logs[viewer]))
    history.events = [e for e in history.events if id(e) in told or rng.random() < 0.5]
    kept = set(map(id, history.events))
    history.logs[hidden] = [e for e in history.logs[hidden] if id(e) in kept]
    history.scoring[hidden] = tuple(e for e in history.scoring[hidden] if id(e) in kept)
    history.orders = [(s, a) for s, a in history.orders if s is viewer or rng.random() < 0.5]
    history.throws = history.throws[::2]
    history.snapshots = [replace(s, forces=s.forces | {hidden: force}) for s in history.snapshots]
    pending = [] if waiting else umpire.pending.copy()
    return Umpire(Table(battle, live, umpire.table.dice), shown, pending, history)


def _shuffled(items, rng):
    items = list(items)
    return rng.sample(items, len(items))


def _coin(rng):
    return rng.random() < 0.5


def _deal_markers(battle, state, force, rng):
    """Which uncontacted markers are real, what each is called, and its column and orders."""
    old = list(force.markers.values())
    moved = {m.label for m in old if m.id in force.acted}
    ordered = {m.label for m in old if m.id in force.ordered}
    # A marker that shares a hex with the enemy is known to be real.
    engaged = {m.hex for m in state.forces[ENEMY[force.side]].markers.values()}
    unknown = [m for m in old if not m.contact and m.hex not in engaged]
    markers = [m for m in old if m not in unknown] + [
        replace(content, label=place.label, hex=place.hex, report=place.report)
        for place, content in zip(unknown, _shuffled(unknown, rng), strict=True)
    ]
    fleets = [m for m in markers if m.ships]
    names = _shuffled((piece.id for piece in (*fleets, *force.spares)), rng)
    secret = [m for m in fleets if not m.contact]
    columns = _shuffled((piece.column for piece in (*secret, *force.spares)), rng)
    force.markers = {}
    for marker in _shuffled(markers, rng):
        if state.step == "setup":
            zone = battle.zones[force.side][battle.markers[force.side][marker.id].zone]
            marker = replace(marker, hex=rng.choice(zone))
        elif marker.ships:
            marker = replace(marker, id=names.pop(), halted=marker.halted or rng.random() < 0.1)
        if marker.ships:
            marker = replace(
                marker,
                column=marker.column if marker.contact else columns.pop(),
                stance=rng.choice(STANCES),
                priority=rng.choice(PRIORITIES),
                bombard=_coin(rng),
            )
        force.markers[marker.id] = marker
    spares = [spare.id for spare in force.spares] if state.step == "setup" else names
    force.spares = tuple(map(Spare, spares, columns))
    force.lost_dummies = tuple(_shuffled(force.lost_dummies, rng))
    if state.step == "fleet":
        force.acted = frozenset(m.id for m in force.markers.values() if m.label in moved)
    force.ordered = frozenset(m.id for m in force.markers.values() if m.label in ordered)


def _deal_ships(battle, force, rng):
    """Face-up ships swap with their own type, and the rest go wherever a marker is face down."""
    fleets = [m for m in force.markers.values() if m.ships]
    pool = _shuffled((name for m in fleets for name in m.ships), rng)
    shown = {}
    for fleet in fleets:
        shown[fleet.id] = []
        for type_ in [battle.ships[name].type for name in fleet.face_up]:
            shown[fleet.id].append(next(n for n in pool if battle.ships[n].type == type_))
            pool.remove(shown[fleet.id][-1])
    ships = {name: seen.copy() or [pool.pop()] for name, seen in shown.items()}
    most = battle.rules.pieces.fleet_ships
    for name in pool:
        roomy = [m.id for m in fleets if len(ships[m.id]) + m.blanks_up < most]
        ships[rng.choice(roomy)].append(name)
    for m in fleets:
        force.markers[m.id] = replace(m, ships=tuple(ships[m.id]), face_up=tuple(shown[m.id]))
    # Whether a fleet was contacted as the step began is public.
    now = {m.label: m for m in force.markers.values()}
    force.before = tuple(
        replace(now[m.label], hex=m.hex, contact=m.contact, face_up=(), blanks_up=0)
        for m in force.before
        if m.label in now
    )
    for name in [name for names in ships.values() for name in names]:
        card, hurt = battle.ships[name], rng.random() < 0.2
        force.ships[name] = replace(
            force.ships[name],
            damage=rng.randrange(card.entry.damage, card.kind.hull) if hurt else card.entry.damage,
            speed=rng.choice(SPEEDS[SPEEDS.index(card.speed) :]) if hurt else card.speed,
            deck_closed=hurt and card.kind.role == "carrier" and _coin(rng),
            dashed=_coin(rng),
            torpedoes_fired=_coin(rng),
            bombarded=_coin(rng),
        )


def _deal_aircraft(battle, force, rng):
    """A strike keeps its origin and target, and one of its units. All else may change."""
    leaders = {rng.choice(strike.units): strike for strike in force.strikes}
    crews = {leader: [leader] for leader in leaders}
    decks = [n for n, s in force.ships.items() if battle.ships[n].capacity and s.wreck is None]
    for name, unit in list(force.air.items()):
        card, home = battle.units[name], unit.home
        steps = rng.randint(name in leaders, unit.steps) if rng.random() < 0.3 else unit.steps
        force.written_off += unit.steps - steps
        joined = [leader for leader, strike in leaders.items() if strike.home == home]
        if not steps:
            del force.air[name]
            continue
        if name in leaders:
            status = "strike"
        elif joined and _coin(rng):
            status = "strike"
            crews[rng.choice(joined)].append(name)
        elif home in force.ships and force.ships[home].wreck is not None:
            status = "landing"
        else:
            status = rng.choice(["ready", "ready", "unserviced", "landing"])
            status = "cap" if card.role == "fighter" and _coin(rng) else status
            home = rng.choice(decks) if home in decks and rng.random() < 0.2 else home
        force.air[name] = Unit(home, steps, status)
    strikes = []
    for leader, s in _shuffled(leaders.items(), rng):
        either = s.target in battle.routes and battle.routes[s.target].target
        kind = rng.choice(["route", "shipping"]) if either else s.kind
        units, priority = tuple(crews[leader]), rng.choice(PRIORITIES)
        strikes.append(
            Strike(s.home, s.origin, s.target, units, s.turn, kind, priority, _coin(rng))
        )
    force.strikes = tuple(strikes)


def _deal_arms(battle, force, rng):
    bombers = [name for name in force.air if battle.units[name].role in ("dive", "torpedo")]
    homes = sorted({force.air[name].home for name in bombers})
    for_land, wanted, at_risk = (
        frozenset(name for name in names if _coin(rng)) for names in (bombers, homes, homes)
    )
    force.arms = Arms(for_land, wanted, at_risk=at_risk)


def _deal_bases(battle, force, rng):
    for name, base in force.bases.items():
        entry = battle.bases[name].entry
        closed = base.damage >= entry.closes_at
        damage = (entry.closes_at, entry.most_damage) if closed else (0, entry.closes_at - 1)
        force.bases[name] = replace(base, damage=rng.randint(*damage))


def _deal_submarines(battle, state, force, rng):
    """Only how many are left is public."""
    zones = [place for zone in battle.zones[force.side].values() for place in zone]
    sea = zones if state.step == "setup" else [*battle.board.sailing]
    names = sorted(rng.sample(patrols_of(battle, force.side), len(force.submarines)))
    force.submarines = tuple(Submarine(n, rng.choice(sea), rng.choice(QUARRIES)) for n in names)
    force.acted -= {*patrols_of(battle, force.side)}
