"""Set-up. Fleets and dummies are placed by one rule, so that position tells the enemy nothing."""

from kubosen.bots.captain.plan import Plan, propose
from kubosen.bots.captain.situation import Situation
from kubosen.model.actions import Action
from kubosen.model.hexes import Hex

_SCATTER = 3.0  # hexes of chance in the choice


def plan_deployment(now: Situation) -> Plan:
    battle, side, random = now.battle, now.view.side, now.rng.random
    voyages = now.almanac.voyages(_front(now))
    orders = []
    for marker in now.own.markers.values():
        zone = battle.zones[side][battle.markers[side][marker.id].zone]
        place = min(zone, key=lambda place: voyages[place] + _SCATTER * random())
        if marker.id not in now.own.acted and place != marker.hex:
            orders.append(Action("place", marker.id, battle.board.numbers[place]))
    return propose(orders, "deploy")


def _front(now: Situation) -> Hex:
    """What the battle is about."""
    for aims in (now.aims, now.enemy_aims):
        for goal in (aims.land, aims.station, *aims.close.values()):
            if goal:
                return goal.hex
    return next(iter(now.battle.zones[now.enemy.side].values()))[0]
