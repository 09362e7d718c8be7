"""Long-range strikes, which must be sent a turn before the target is there."""

from kubosen.bots.captain.prizes import prize, runway_worth
from kubosen.bots.captain.situation import Situation
from kubosen.model.actions import Action
from kubosen.model.battle import Route
from kubosen.model.hexes import distance
from kubosen.rules.strikes import launches_left

_STAYS = 0.5  # the chance that a fleet is where it is expected, and contacted
_WORTH_SENDING = 0.2


def plan_long_range(now: Situation, busy: set[str]) -> list[Action]:
    """Orders for the bases that are not `busy` with a strike nearby."""
    options: dict[str, dict[tuple[str, str], list[Action]]] = {}
    for action in now.legal("send") if now.turns_left else ():
        base = now.battle.routes[action.target].base
        if base not in busy:
            options.setdefault(base, {}).setdefault((action.target, action.option), []).append(
                action
            )
    orders: list[Action] = []
    for base, aims in options.items():
        worth, aim = max((_worth(now, now.battle.routes[aim[0]], aim[1]), aim) for aim in aims)
        if worth >= _WORTH_SENDING:
            orders += _package(now, base, aims[aim])
    return orders


def _worth(now: Situation, route: Route, aim: str) -> float:
    runway = runway_worth(now, route.target) if route.target else 0.0
    if aim == "base":
        return runway
    landing = now.enemy_aims.land
    voyages = now.almanac.voyages(landing.hex if landing else route.hex)
    ships = 0.0
    for contact in now.contacts:
        hexes = distance(contact.hex, route.hex)
        if hexes <= now.rules.movement.hexes.B and voyages[route.hex] <= voyages[contact.hex]:
            ships = max(ships, prize(now, contact).rate * _STAYS / max(1, hexes))
    # With no ships there, it bombs the airfield instead.
    return ships + runway * (1 - _STAYS) if ships else 0.0


def _package(now: Situation, base: str, sends: list[Action]) -> list[Action]:
    """The bombers go together or not at all, with fighters if they will meet any."""
    air, sting = now.own.air, now.almanac.sting
    room, route = launches_left(now.table, now.own, base), now.battle.routes[sends[0].target]
    sends = sorted(sends, key=lambda send: -(sting[send.piece] + 0.01) * air[send.piece].steps)
    bombers = [send for send in sends if sting[send.piece]][:room]
    fighters = [send for send in sends if not sting[send.piece]]
    group = sum([unit.home == base and sting[name] > 0 for name, unit in air.items()])
    if not bombers or len(bombers) < now.doctrine.long_range_share * min(room, group):
        return []
    if not (now.day_next and route.target):
        return bombers
    escort = fighters[: max(room - len(bombers), room >= now.doctrine.escort_from)]
    return bombers[: room - len(escort)] + escort
