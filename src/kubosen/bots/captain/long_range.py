"""Long-range strikes, which must be sent a turn before the target is there."""

from math import fsum

from kubosen.bots.captain.doctrine import CONVOY_SPEED
from kubosen.bots.captain.prizes import prize
from kubosen.bots.captain.raids import gain, package, runway_mark
from kubosen.bots.captain.situation import Situation
from kubosen.model.actions import Action
from kubosen.model.battle import Route
from kubosen.model.hexes import distance
from kubosen.rules.strikes import launches_left

_THERE = 0.5  # the chance that a convoy is where it is expected, and contacted


def plan_long_range(now: Situation, busy: set[str]) -> list[Action]:
    """Orders for the bases that are not `busy` with a strike nearby."""
    air, sting = now.own.air, now.almanac.sting
    legal = now.legal("send") if now.turns_left else []
    orders: list[Action] = []
    for base in sorted({air[send.piece].home for send in legal} - busy):
        sends = [send for send in legal if air[send.piece].home == base]
        ready, room = list({s.piece: None for s in sends}), launches_left(now.table, now.own, base)
        bombers = package(now, ready, room, opposed=False)
        # They go together or not at all.
        group = sum([unit.home == base and sting[name] > 0 for name, unit in air.items()])
        if not bombers or len(bombers) < now.doctrine.long_range_share * min(room, group):
            continue
        worth, route, aim = max(
            (_worth(now, now.battle.routes[route], aim, bombers), route, aim)
            for route, aim in {(send.target, send.option) for send in sends}
        )
        if worth > 0:
            opposed = now.day_next and bool(now.battle.routes[route].target)
            orders += [Action("send", u, route, aim) for u in package(now, ready, room, opposed)]
            begun = any((s.target, s.turn) == (route, now.view.turn) for s in now.own.strikes)
            if aim == "shipping" and not begun:
                orders.append(Action("aim", base, route, "transports"))
    return orders


def _worth(now: Situation, route: Route, aim: str, bombers: list[str]) -> float:
    runway = 0.0
    if route.target:
        runway = gain(now, runway_mark(now, route.target, not now.day_next), route.hex, bombers)
    if aim == "base":
        return runway
    ships = _shipping(now, route) if now.day_next else 0.0
    punch = fsum([now.own.air[name].steps * now.sting[name] for name in bombers])
    # With no ships there, it bombs the airfield instead.
    return _THERE * (ships * punch * now.doctrine.gets_through + runway) if ships else 0.0


def _shipping(now: Situation, route: Route) -> float:
    """The worth of a hit on what should be at the route's end: a convoy, or a fleet on station."""
    pace, landing = now.ask.pace(CONVOY_SPEED, route.hex), now.enemy_aims.land
    if all(distance(marker.hex, route.hex) > 2 * pace for marker in now.enemy.markers):
        return 0.0
    best = 0.0
    for contact in now.contacts:
        hexes = distance(contact.hex, route.hex)
        if landing and contact.loads >= 1:
            voyages = now.almanac.voyages(landing.hex)
            moves = 1 if "fleet" in now.enemy.chits else 2
            on_course = voyages[contact.hex] - voyages[route.hex] == hexes
            there = on_course and hexes <= moves * pace and (hexes or route.hex == landing.hex)
        else:
            there = not hexes and contact.contact > 0
        if there:
            best = max(best, prize(now, contact).rate)
    return best
