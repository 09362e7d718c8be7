"""The CAP rota. Fighters that patrol in one turn miss the next, so each deck shares them out."""

from math import ceil, fsum

from kubosen.bots.captain.plan import Plan, propose
from kubosen.bots.captain.reach import Reach, air_threats
from kubosen.bots.captain.situation import Situation
from kubosen.model.actions import Action
from kubosen.model.hexes import APART, Hex
from kubosen.rules.pieces import home_hex


def plan_patrols(now: Situation) -> Plan:
    ready: dict[str, list[Action]] = {}
    for action in now.legal("cap"):
        ready.setdefault(now.own.air[action.piece].home, []).append(action)
    if not ready:
        return propose((), "cap.night" if now.view.night else "cap.none")
    threats = air_threats(now, 1.0, 0.0), air_threats(now, 0.0, 1.0)
    orders: list[Action] = []
    for home, units in ready.items():
        orders += units[: _wanted(now, home, len(units), *threats)]
    if not orders:
        return propose((), "cap.rest")
    kept = sum(map(len, ready.values())) - len(orders)
    return propose(orders, "cap.rota" if kept else "cap.all", units=len(orders), kept=kept)


def _wanted(
    now: Situation,
    home: str,
    ready: int,
    today: list[tuple[Hex, float, Reach]],
    tomorrow: list[tuple[Hex, float, Reach]],
) -> int:
    """How many more of a home's fighter units should go up."""
    doctrine, place = now.doctrine, home_hex(now.battle, now.own, home)
    danger, later = _at(place, today), _at(place, tomorrow)
    for route in now.battle.routes.values():
        if route.hex == place and route.side is now.enemy.side:
            warned = any(threat.target == route.id for threat in now.enemy.strikes)
            danger += now.almanac.punch[route.base] * warned
            later += now.almanac.punch[route.base] * (not warned) * now.day_next / 2
    if not danger and home in now.own.bases:
        return 0
    if not danger:
        # Nothing that is plotted can reach, but any marker might be more than it seems.
        horizon = now.ask.strike_range(None, now.enemy.side) + now.ask.farthest()
        if all(APART[place - s.hex] > horizon for s in now.enemy.markers):
            return 0
    fighters = [
        unit.status
        for name, unit in now.own.air.items()
        if unit.home == home and now.battle.units[name].role == "fighter"
    ]
    aloft, resting = fighters.count("cap"), fighters.count("unserviced")
    if not now.day_next or now.ask.after_return("cap") == "ready":
        return ready
    danger = (danger + doctrine.cap_floor) * doctrine.cap_now
    later = (later + doctrine.cap_floor) * max(0.0, 1 - doctrine.cap_now)
    share = (ready + aloft + resting) * danger / (danger + later)
    return max(0, min(ready, ceil(share - 0.5) - aloft))


def _at(place: Hex, threats: list[tuple[Hex, float, Reach]]) -> float:
    return fsum(
        [
            punch * odds[hexes]
            for origin, punch, odds in threats
            if (hexes := APART[place - origin]) < len(odds)
        ]
    )
