"""Submarines: laying one's own patrols in the enemy's way, and keeping clear of his."""

from collections.abc import Callable
from math import fsum

from msgspec.structs import replace

from kubosen.bots.captain.groups import Group
from kubosen.bots.captain.plan import Plan
from kubosen.bots.captain.prizes import load_worth, rates_of
from kubosen.bots.captain.situation import Situation
from kubosen.model.actions import Action
from kubosen.model.battle import piece_id
from kubosen.model.hexes import APART, Hex
from kubosen.model.terms import Quarry

_PREY = 4  # markers that a patrol thinks about
_NEAR = 3  # hexes within which a better prize is worth holding fire for
_LIKELY = 0.4  # of a load, that a marker must be thought to hold to be taken for a convoy
_SHARED = 0.5  # of a marker's worth, that is left when another patrol is after it
_WHIM, _SCATTER = 0.05, 1.0  # of chance in a hex's merit: in a move, and at set-up
# The chance that a patrol reaches a fleet, by the hexes that it must make to get it in reach.
_CLOSING = (0.7, 0.4)


def with_submarines(now: Situation, plan: Plan) -> Plan:
    if not (orders := submarine_orders(now)):
        return plan
    alone = len(plan.orders) == 1
    reason = "staff.submarines" if alone else plan.reason
    return replace(plan, orders=(*orders, *plan.orders), reason=reason)


def submarine_orders(now: Situation) -> list[Action]:
    if not now.own.submarines:
        return []
    hexes, choices = now.battle.board.hexes, dict[str, dict[Hex, Action]]()
    for action in now.legal("patrol"):
        choices.setdefault(action.piece, {})[hexes[action.target]] = action
    if not choices:
        return []
    prey, hunts, orders = _prey(now) if now.view.phase else _ambushes(now), now.legal("hunt"), []
    for patrol in [patrol for patrol in now.own.submarines if patrol.id in choices]:
        berth = _berth(now, [patrol.hex, *choices[patrol.id]], prey)
        if berth != patrol.hex:
            orders.append(choices[patrol.id][berth])
        prey = {at: w * (_SHARED if APART[berth - at] <= 1 else 1) for at, w in prey.items()}
        if (hunt := Action("hunt", patrol.id, _quarry(now, berth))) in hunts:
            orders.append(hunt)
    return orders


def _berth(now: Situation, places: list[Hex], prey: dict[Hex, float]) -> Hex:
    whim = _WHIM if now.view.phase else _SCATTER

    def merit(place: Hex) -> float:
        worth = fsum([each / (1 + APART[place - at] ** 2 / 2) for at, each in prey.items()])
        return worth * (1 + whim * now.rng.random())

    return max(places, key=merit)


def _onward(now: Situation, place: Hex, goal: Hex, hexes: int) -> Hex:
    voyages, sailing = now.almanac.voyages(goal), now.battle.board.sailing
    for _ in range(hexes):
        place = min((place, *sailing[place]), key=voyages.__getitem__)
    return place


def _ambushes(now: Situation) -> dict[Hex, float]:
    """Where each enemy fleet may be late in its approach, and what it is worth there."""
    battle, enemy, aims, prey = now.battle, now.enemy.side, now.enemy_aims, dict[Hex, float]()
    for card in battle.markers[enemy].values():
        if not card.fleet:
            continue
        ships = [battle.ships[piece_id(ship.name)] for ship in card.fleet.ships]
        loads = sum([ship.entry.loads for ship in ships])
        decks = sum([ship.kind.value for ship in ships if ship.kind.role == "carrier"])
        aim = (aims.land if loads else None) or aims.station
        goal = aim.hex if aim else now.almanac.front(enemy)
        zone = battle.zones[enemy][card.zone]
        start = zone[len(zone) // 2]
        short = now.ask.strike_range() - 1 if decks and not aims.station else _NEAR - 1
        place = _onward(now, start, goal, max(1, now.almanac.voyages(goal)[start] - short))
        worth = decks + loads * aims.load / 2 + sum([ship.kind.value for ship in ships]) / 10
        prey[place] = prey.get(place, 0.0) + worth
    return prey


def _prey(now: Situation) -> dict[Hex, float]:
    """Where the best enemy markers may end their next move, and what each is worth."""
    prey, beach = dict[Hex, float](), now.enemy_aims.land
    for c in now.contacts:
        place = _onward(now, c.hex, beach.hex, 1) if beach and c.loads >= 1 else c.hex
        worth = c.carriers + c.loads * load_worth(now, c) / 2 + c.value / 10
        prey[place] = prey.get(place, 0.0) + worth
    patrols = [patrol.hex for patrol in now.own.submarines]

    def promise(place: Hex) -> float:
        return prey[place] / (1 + min([APART[place - at] for at in patrols]))

    return {place: prey[place] for place in sorted(prey, key=promise)[-_PREY:]}


def _quarry(now: Situation, berth: Hex) -> Quarry:
    """An attack risks the patrol, so it waits for carriers that are near."""
    if not now.view.phase or not now.turns_left:
        return "any"
    carrier = rates_of(now.almanac, now.enemy.side).carrier * now.rules.damage.torpedo.of(
        now.own.side
    )
    near = [c for c in now.contacts if APART[c.hex - berth] <= _NEAR]
    convoy = any(c.loads > _LIKELY for c in near)
    return "carriers" if not convoy and any(c.carriers > carrier for c in near) else "any"


def submarine_risk(now: Situation, group: Group) -> Callable[[Hex], float]:
    """The points that the patrols which have shown themselves may take from a fleet in each hex."""
    rates, rules = rates_of(now.almanac, now.view.side), now.rules.submarines
    rate = rates.warship
    if group.carriers:
        rate = rates.carrier * now.doctrine.carriers_first
    elif group.loads:
        rate = rates.transport + now.aims.load / rates.hull_per_load
    stake = rate * now.doctrine.wounded * now.ask.submarine_toll(now.own, group.marker)

    def risk(place: Hex) -> float:
        gaps = [max(0, APART[place - fix.hex] - rules.reach) for fix in now.enemy.fixes]
        return stake * max([_CLOSING[gap > 0] * (gap <= rules.move) for gap in gaps])

    return risk
