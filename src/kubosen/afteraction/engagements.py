"""Each attack of a game, joined to who made it and to what it did."""

from collections import Counter

from msgspec import Struct, field

from kubosen.afteraction.phases import Phase
from kubosen.model import events as e
from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex
from kubosen.model.terms import ENEMY, Side
from kubosen.rules.options.arming import ROLES
from kubosen.rules.questions import Area

Attack = e.Raid | e.StrikeFailed | e.SurfaceBattle | e.Bombardment | e.SubmarineAttack


class Engagement(Struct):
    phase: Phase
    attack: Attack
    homes: list[str] = field(default_factory=list)  # of the aircraft sent
    origins: list[Hex] = field(default_factory=list)
    aircraft: int = 0
    found: int = 0  # of those, how many found the target
    sunk: list[str] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)
    harm: float = 0  # the worth of the hulls destroyed
    fires: list[str] = field(default_factory=list)
    closed: bool = False  # a runway
    astray: int = 0  # aircraft lost on the way home
    misarmed: bool = False  # some bombers were armed for the other kind of target
    cloud: Area | None = None  # over a fleet or dummy that aircraft went for


def engagements_of(battle: Battle, phases: list[Phase]) -> list[Engagement]:
    found: list[Engagement] = []
    damage = Counter({name: card.entry.damage for name, card in battle.ships.items()})
    for phase in phases:
        last = None
        for event in phase.events:
            if isinstance(event, Attack):
                last = Engagement(phase, event)
                found.append(last)
                if isinstance(event, e.Raid | e.StrikeFailed) and event.side:
                    _add_flights(battle, last, event.side, event.target)
            elif last:
                _add_outcome(battle, last, event, damage)
    return found


def _add_flights(battle: Battle, raid: Engagement, side: Side, target: str) -> None:
    phase = raid.phase
    before, after = phase.before.forces[side], phase.after.forces[side]
    flights, missed = [], set[str]()
    for event in phase.events:
        if event.side is not side or getattr(event, "target", "") != target:
            continue
        if isinstance(event, e.StrikeSent) and target not in battle.routes:
            flights.append((event.home, event.units))
        elif isinstance(event, e.StrikeSeen):
            raid.origins.append(event.origin)
        elif isinstance(event, e.Approach):
            missed |= {roll.piece for roll in event.rolls if not roll.made}
    for strike in before.strikes:
        route = battle.routes.get(strike.target)
        if route and route.hex == raid.attack.hex and strike not in after.strikes:
            # One sent against shipping attacks the base only if it finds none.
            at_ships = strike.kind == "shipping" and _ships_raided(battle, phase, side, route.hex)
            if at_ships == (target not in battle.bases and target not in battle.routes):
                flights.append((strike.home, strike.units))
                raid.origins.append(strike.origin)
    raid.homes = list(dict.fromkeys(home for home, _ in flights))
    each = battle.rules.pieces.step_aircraft
    sent = {n: before.air[n].steps * each for _, units in flights for n in units if n in before.air}
    raid.aircraft = sum(sent.values())
    raid.found = sum(count for name, count in sent.items() if name not in missed)
    ashore = target in battle.bases
    bombers = [n for _, units in flights for n in units if battle.units[n].role in ROLES]
    misarmed = any((name in before.arms.for_land) != ashore for name in bombers)
    raid.misarmed = battle.rules.options.arming and misarmed
    if phase.marker(ENEMY[side], target):
        raid.cloud = phase.cloud(battle, raid.attack.hex)


def _ships_raided(battle: Battle, phase: Phase, side: Side, place: Hex) -> bool:
    raids = [event for event in phase.events if isinstance(event, e.Raid)]
    return any(r.side is side and r.hex == place and r.target not in battle.bases for r in raids)


def _add_outcome(battle: Battle, fight: Engagement, event: e.Event, damage: Counter[str]) -> None:
    if isinstance(event, e.Sunk | e.Damaged):
        name, kind = event.ship, battle.ships[event.ship].kind
        now = event.damage if isinstance(event, e.Damaged) else kind.hull
        if now <= damage[name]:  # her armour held
            return
        fight.harm += kind.value * (now - damage[name]) / kind.hull
        damage[name] = now
        fight.damaged = [ship for ship in fight.damaged if ship != name]
        (fight.sunk if isinstance(event, e.Sunk) else fight.damaged).append(name)
    elif isinstance(event, e.Checked) and event.purpose == "fire" and event.made:
        if event.piece in battle.ships and event.piece not in fight.fires:
            fight.fires.append(event.piece)
    elif isinstance(event, e.Runway):
        fight.closed = event.closed
    elif isinstance(event, e.AirLost) and event.cause == "astray":
        fight.astray += event.steps * battle.rules.pieces.step_aircraft
