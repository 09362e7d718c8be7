"""Reorganisation: carriers under one umbrella of flak and fighters, and cripples left behind."""

from collections.abc import Sequence
from itertools import combinations
from math import ceil

from kubosen.bots.admiral.council import Council
from kubosen.bots.admiral.pieces import fleet_piece
from kubosen.model.actions import Action
from kubosen.model.hexes import APART
from kubosen.model.state import Marker
from kubosen.rules.table import Refusal

_SCREEN = 3  # destroyers that a fleet keeps
_WRECKS = 3  # the rest must be worth this many times the wrecks that are scuttled for them


def plan_regrouping(council: Council) -> list[Action]:
    own = council.own
    fleets = [marker for marker in own.markers.values() if marker.ships]
    if own.acted or any(fleet.halted for fleet in fleets):
        return []
    orders: list[Action] = []
    spares, used = [spare.id for spare in own.spares], set()
    for fleet in sorted(fleets, key=lambda fleet: -_worth(council, fleet.ships)):
        slow = _laggards(council, fleet)
        if slow and not spares and _pin(council, fleet, slow):
            orders += [Action("scuttle", name) for name in slow]
            used.add(fleet.id)
        elif slow and spares and Action("split", slow[0]) in council.view.actions:
            parting = _detach(slow, spares[0])
            decks = any(council.battle.ships[name].capacity for name in slow)
            if not decks or _better(council, orders, parting):
                orders += parting
                spares.pop(0)
                used.add(fleet.id)
    for fleet in [fleet for fleet in fleets if fleet.id not in used]:
        for group in _dispersal(council, fleet)[: len(spares)]:
            orders += _detach(group, spares.pop(0))
            used.add(fleet.id)
    for first, second in combinations(sorted(fleets, key=lambda f: -_decks(council, f)), 2):
        if first.hex == second.hex and _decks(council, first) and not used & {first.id, second.id}:
            joining = _concentrate(council, first, second)
            if joining and _better(council, orders, joining):
                orders += joining
                used |= {first.id, second.id}
    return orders + _pickets(council, [f for f in fleets if f.id not in used], len(spares))


def _detach(ships: list[str], spare: str) -> list[Action]:
    return [Action("split", ships[0]), *[Action("transfer", name, spare) for name in ships[1:]]]


def _worth(council: Council, ships: Sequence[str]) -> float:
    """Their points, and those of the loads that can still steam to the beach."""
    load, own = council.almanac.aims[council.view.side].load, council.own.ships
    loads = sum([own[name].loads for name in ships if _pace(council, name)])
    return loads * load + sum([council.battle.ships[name].kind.value for name in ships])


def _pin(council: Council, fleet: Marker, slow: list[str]) -> bool:
    """Whether wrecks hold up ships that are worth far more."""
    rest = [name for name in fleet.ships if name not in slow]
    stopped = council.view.turn < council.setting.end and not any(_pace(council, s) for s in slow)
    return stopped and _WRECKS * _worth(council, slow) <= _worth(council, rest)


def _dispersal(council: Council, fleet: Marker) -> list[list[str]]:
    """The transports to split off from a large convoy, which one raid could stop all at once."""
    view, almanac = council.view, council.almanac
    landing, units = almanac.aims[view.side].land, view.battle.units
    bombed = any(almanac.sting[name] for name in units if units[name].side is not view.side)
    if not landing or fleet.hex == landing.hex or not bombed:
        return []
    laden = [name for name in fleet.ships if council.own.ships[name].loads]
    laden = [name for name in laden if Action("split", name) in view.actions]
    parts = ceil(len(laden) / council.judgement.convoy_ships)
    return [laden[number::parts] for number in range(1, parts)]


def _pickets(council: Council, fleets: list[Marker], spares: int) -> list[Action]:
    """A destroyer searches as well as a dummy, and stays on the map when she is found."""
    view, cards, ships = council.view, council.battle.ships, council.own.ships
    roles = [
        fleet_piece(council.almanac, council.own, m, "")
        for m in view.own.markers.values()
        if m.ships
    ]
    wanted = council.judgement.pickets - [piece.role for piece in roles].count("scouts")
    days = [turn for turn in range(view.turn, council.setting.end + 1) if council.setting.day[turn]]
    if len(days) < 2 or not view.enemy.markers or all(piece.role != "carriers" for piece in roles):
        return []
    if any(piece.role == "convoy" for piece in roles):
        return []  # its stopped transports will need the spare markers
    orders = []
    for fleet in sorted(
        fleets, key=lambda f: min(APART[f.hex - s.hex] for s in view.enemy.markers)
    ):
        fit = [name for name in fleet.ships if not ships[name].damage and not ships[name].loads]
        fast = [name for name in fit if cards[name].kind.nimble and ships[name].speed == "A"]
        orders += [Action("split", name) for name in fast[_SCREEN:]]
    return [order for order in orders if order in view.actions][: max(0, min(wanted, spares))]


def _better(council: Council, orders: list[Action], more: list[Action]) -> bool:
    try:
        plans = [council.after(orders), council.after(orders + more)]
    except Refusal:
        return False
    return council.choose(plans, council.budget // 8) == 1


def _pace(council: Council, ship: str) -> int:
    pace: int = getattr(council.battle.rules.movement.hexes, council.own.ships[ship].speed)
    return pace


def _decks(council: Council, fleet: Marker) -> int:
    return sum([council.battle.ships[name].kind.launch for name in fleet.ships])


def _laggards(council: Council, fleet: Marker) -> list[str]:
    ships, landing = council.own.ships, council.almanac.aims[council.view.side].land
    laden = [name for name in fleet.ships if ships[name].loads]
    if laden and landing and landing.hex == fleet.hex:
        return []
    pace = max([_pace(council, name) for name in laden or fleet.ships])
    return [name for name in fleet.ships if ships[name].damage and _pace(council, name) < pace]


def _concentrate(council: Council, fleet: Marker, other: Marker) -> list[Action]:
    """Orders that leave `fleet` with the carriers and the best flak of both."""
    cards, side = council.battle.ships, council.view.side
    most, pace = (
        council.battle.rules.pieces.fleet_ships,
        min(_pace(council, s) for s in fleet.ships),
    )
    ships = [*fleet.ships, *[name for name in other.ships if _pace(council, name) >= pace]]
    if len(ships) == len(fleet.ships) + len(other.ships) <= most:
        return [Action("merge", other.id, fleet.id)]
    ships.sort(key=lambda name: (-cards[name].kind.launch, -cards[name].kind.flak.of(side)))
    coming = [name for name in ships[:most] if name in other.ships]
    going = [name for name in ships[most:] if name in fleet.ships]
    orders, size, other_size = [], len(fleet.ships), len(other.ships)
    while coming:
        # Neither may be emptied or overfilled on the way.
        if going and other_size < most:
            orders.append(Action("transfer", going.pop(), other.id))
            size, other_size = size - 1, other_size + 1
        if size == most or other_size == 1:
            break
        orders.append(Action("transfer", coming.pop(0), fleet.id))
        size, other_size = size + 1, other_size - 1
    return orders
