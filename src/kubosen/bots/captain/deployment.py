"""Set-up. Fleets and dummies are placed by one rule, so that position tells the enemy nothing."""

from kubosen.bots.captain.plan import Plan, propose
from kubosen.bots.captain.situation import Situation
from kubosen.model.actions import Action

_SCATTER = 3.0  # hexes of chance in the choice


def plan_deployment(now: Situation) -> Plan:
    battle, side, random = now.battle, now.view.side, now.rng.random
    voyages = now.almanac.voyages(now.almanac.front(now.view.side))
    orders = []
    for marker in now.own.markers.values():
        zone = battle.zones[side][battle.markers[side][marker.id].zone]
        place = min(zone, key=lambda place: voyages[place] + _SCATTER * random())
        if marker.id not in now.own.acted and place != marker.hex:
            orders.append(Action("place", marker.id, battle.board.numbers[place]))
    return propose(orders, "deploy")
