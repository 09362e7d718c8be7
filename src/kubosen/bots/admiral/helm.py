"""How pieces steer in a wargame. An order holds from turn to turn, and is all that a plan says."""

from functools import lru_cache
from typing import Final

from kubosen.bots.admiral.pieces import Role
from kubosen.bots.captain.almanac import Almanac
from kubosen.model.hexes import APART, Hex
from kubosen.model.terms import ENEMY, Side

ANY_RANGE: Final = 999
_CLEAR_OF_GUNS = 5
_GUN_SHY = 2.5

# The first that makes sense in a battle is the usual one.
_ORDERS: Final[dict[Role, tuple[str, ...]]] = {
    "airfield": (),
    "scouts": ("wait",),
    # duel: close when the chits favour it. close: whatever they say. shun: stay out of reach.
    "carriers": ("duel", "close", "shun", "cover", "join", "retire"),
    "convoy": ("land", "retire"),
    "gunships": ("escort", "bombard", "guard", "station", "screen", "hunt", "lurk", "retire"),
    "stragglers": ("retire", "station", "wait"),
}


@lru_cache(maxsize=64)
def orders_for(almanac: Almanac, side: Side, role: Role) -> tuple[str, ...]:
    aims, theirs = almanac.aims[side], almanac.aims[ENEMY[side]]
    sensible = {
        "escort": aims.land,
        "cover": aims.land,
        "bombard": aims.close,
        "guard": theirs.land or theirs.close,
        "station": aims.station,
    }
    return tuple([order for order in _ORDERS[role] if sensible.get(order, True)])


@lru_cache(maxsize=1 << 14)
def _berths(almanac: Almanac, start: Hex, pace: int) -> tuple[Hex, ...]:
    sailing, found = almanac.battle.board.sailing, {start: None}
    for _ in range(pace):
        found |= dict.fromkeys([there for here in found for there in sailing[here]])
    return tuple(found)


def within_sail(almanac: Almanac, start: Hex, pace: int, goal: Hex) -> bool:
    return APART[start - goal] <= pace and goal in _berths(almanac, start, pace)


@lru_cache(maxsize=1 << 16)
def steer(
    almanac: Almanac,
    start: Hex,
    pace: int,
    goal: Hex,
    radius: int = 0,
    rival: Hex = 0,
    least: int = 0,
    most: int = ANY_RANGE,
    guns: Hex = 0,
) -> Hex:
    """Toward the goal, but first to between `least` and `most` of a rival and clear of guns."""
    voyages = almanac.way_to(goal)
    best, choice = 1e9, start
    for place in _berths(almanac, start, pace):
        cost = float(max(voyages[place], radius)) + 0.01 * APART[place - goal] * (not radius)
        if rival:
            hexes = APART[place - rival]
            cost += 3 * (least - hexes if hexes < least else hexes - most if hexes > most else 0)
        if guns and (hexes := APART[place - guns]) < _CLEAR_OF_GUNS:
            cost += _GUN_SHY * (_CLEAR_OF_GUNS - hexes) ** 2
        if cost < best:
            best, choice = cost, place
    return choice
