"""Each home arms for land if the runways in its reach are worth more than the ships that may be."""

from functools import lru_cache
from math import fsum

from msgspec.structs import replace

from kubosen.bots.captain.almanac import Almanac
from kubosen.bots.captain.doctrine import WARSHIP_SPEED
from kubosen.bots.captain.prizes import prize, runway_worth
from kubosen.bots.captain.situation import Situation
from kubosen.model.actions import Action
from kubosen.model.hexes import APART
from kubosen.model.state import Arms
from kubosen.rules.dice import chance
from kubosen.rules.pieces import home_hex
from kubosen.rules.position import ask_of_turn
from kubosen.rules.setup import fresh_force

_SETTLED = 1.3  # in favour of the arms that a home has, since a change puts it at risk
_NOTICE = 2  # turns in which ships may close before the arms can be changed back and flown
_AT_ROUTES_END = 0.25  # the chance that ships near a route's end are there and contacted in time


def plan_arming(now: Situation) -> list[Action]:
    if not now.rules.options.arming:
        return []
    return [order for order in now.legal("arm") if _is_better(now, order)]


def _is_better(now: Situation, order: Action) -> bool:
    runway, ships = _targets(now, order.piece)
    if not runway:
        return order.target == "ships"
    each = [_change(now.almanac, n) for n, unit in now.own.air.items() if unit.home == order.piece]
    gain = runway * fsum([hits for hits, _ in each])
    loss = now.doctrine.ships_first * ships * fsum([harm for _, harm in each])
    return gain > _SETTLED * loss if order.target == "land" else loss > _SETTLED * gain


@lru_cache(maxsize=2048)
def _change(almanac: Almanac, name: str) -> tuple[float, float]:
    """What a step armed for land gains in hits on a runway, and loses in harm to ships."""
    rules, card = ask_of_turn(almanac.battle), almanac.battle.units[name]
    if card.role not in ("dive", "torpedo"):
        return 0.0, 0.0
    usual = fresh_force(almanac.battle, card.side)
    armed = replace(usual, arms=Arms(frozenset([name])))
    hits = chance(rules.runway_need(armed, name)) - chance(rules.runway_need(usual, name))
    return hits, almanac.sting[name] - almanac.sting_of(rules.bomber(armed, name))


def _targets(now: Situation, home: str) -> tuple[float, float]:
    """The worth of a hit on the best runway, and on the best ships, that it may soon strike."""
    battle, here = now.battle, home_hex(now.battle, now.own, home)
    move, reach = now.ask.pace(WARSHIP_SPEED), now.strike_range(here)
    sails = move * (home in now.own.ships)
    near = home not in battle.off_map
    routes = [route for route in battle.routes.values() if route.base == home]
    fields = [f for f in now.enemy.airfields if APART[battle.bases[f].hex - here] <= reach + sails]
    fields = fields * near + [route.target for route in routes if route.target]
    runway = max([runway_worth(now, name) for name in fields], default=0.0)
    if not runway or now.view.step == "setup":
        return runway * bool(routes), 0.0
    rates = [0.0]
    for contact in now.contacts:
        if near and APART[contact.hex - here] <= reach + _NOTICE * (sails + move):
            rates.append(prize(now, contact).rate)
        elif any(APART[contact.hex - route.hex] <= move for route in routes):
            rates.append(prize(now, contact).rate * _AT_ROUTES_END)
    return runway, max(rates)
