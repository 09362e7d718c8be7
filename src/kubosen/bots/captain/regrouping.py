"""Reorganisation: cripples leave the fleets that they slow."""

from kubosen.bots.captain.doctrine import CONVOY_SPEED
from kubosen.bots.captain.plan import Plan, propose
from kubosen.bots.captain.situation import Situation
from kubosen.model.actions import Action
from kubosen.model.state import Marker


def plan_regrouping(now: Situation) -> Plan:
    own = now.own
    spares = [spare.id for spare in own.spares]
    orders: list[Action] = []
    for fleet in own.fleets():
        laggards = [] if fleet.parent else _laggards(now, fleet)
        if not laggards:
            continue
        split = Action("split", laggards[0])
        begun = [m.id for m in own.markers.values() if m.parent == fleet.id and _slow(now, m)]
        if begun and not fleet.halted:
            joins = [Action("transfer", name, begun[0]) for name in laggards]
            room = now.rules.pieces.fleet_ships - len(own.markers[begun[0]].ships)
            orders += [join for join in joins[:room] if join in now.view.actions]
        elif spares and split in now.view.actions:
            taker = spares.pop(0)
            orders += [split, *(Action("transfer", name, taker) for name in laggards[1:])]
        elif not spares and _worth_scuttling(now, fleet, laggards):
            orders += [Action("scuttle", name) for name in laggards]
    if not orders:
        return propose((), "regroup.none")
    reason = "regroup.scuttle" if orders[0].verb == "scuttle" else "regroup.detach"
    return propose(orders, reason, ship=now.name(orders[0].piece))


def _pace(now: Situation, ship: str) -> int:
    return now.ask.pace(now.own.ships[ship].speed)


def _slow(now: Situation, fleet: Marker) -> bool:
    return all(now.own.ships[name].speed >= CONVOY_SPEED for name in fleet.ships)


def _laggards(now: Situation, fleet: Marker) -> list[str]:
    """Damaged ships that are slower than the ones that the fleet is there for."""
    ships, cards = now.own.ships, now.battle.ships
    slow = [
        name for name in fleet.ships if ships[name].damage and ships[name].speed >= CONVOY_SPEED
    ]
    if not slow:
        return []
    landing = now.aims.land
    laden = [name for name in fleet.ships if ships[name].loads]
    if laden and landing and fleet.hex == landing.hex:
        return []
    # A lone carrier keeps her escorts for as long as she can steam.
    carriers = [n for n in fleet.ships if cards[n].kind.role == "carrier" and _pace(now, n)]
    pace = max([_pace(now, name) for name in laden or carriers or fleet.ships])
    laggards = [name for name in slow if _pace(now, name) < pace and name not in now.own.acted]
    return sorted(laggards, key=lambda name: -cards[name].kind.value)


def _worth_scuttling(now: Situation, fleet: Marker, laggards: list[str]) -> bool:
    """With no marker to leave them under, small wrecks must not pin a fleet that has work to do."""
    ships, cards = now.own.ships, now.battle.ships

    def worth(name: str) -> int:
        return cards[name].kind.value + ships[name].loads * now.aims.load

    rest = sum(worth(name) for name in fleet.ships if name not in laggards)
    stopped = not any(_pace(now, name) for name in laggards)
    return stopped and now.turns_left > 1 and 5 * sum(map(worth, laggards)) <= rest
