"""Which steps pass by themselves, with no order given.

An empty step passes at once. A lull has orders to give but no call for any, and passes after a
wait in which the player can stop it.

A person sees how soon the move comes back. So against one a step passes only if he can tell for
himself that it will: whichever markers are real, whatever can fly, and whatever the staff thinks.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Final

from kubosen.advice.standing.alerts import alert, can_search, can_strike, long_range_alert
from kubosen.advice.standing.common import Common, marker_hexes
from kubosen.fog.view import View
from kubosen.model.actions import END, Action
from kubosen.model.battle import Battle
from kubosen.model.events import DummyRemoved, LongRangeWarning, StrikeSeen
from kubosen.model.hexes import Hex
from kubosen.model.terms import Side, Step
from kubosen.rules.position import ask, ask_of_turn

_IN_ANY_STEP: Final = ("end", "orders")
_OPERATIONS: Final = ("carrier", "base")


def is_empty(view: View) -> bool:
    """Whether the side is to move, and has no order that belongs to this step."""
    can_wait = (*_IN_ANY_STEP, *[verb.name for verb in ask(view).verbs() if verb.standing])
    return bool(view.actions) and all(action.verb in can_wait for action in view.actions)


def seems_empty(common: Common) -> bool:
    """Whether the enemy knows that it is."""
    return _seems_idle(common) and not _might_hold_unseen(common)


def is_lull(view: View, plan: Sequence[Action]) -> bool:
    """Whether the staff has no orders, and no fleet could sail or be struck in plain sight."""
    if view.step in ("setup", "fleet") or list(plan) != [END]:
        return False
    in_sight = {marker.label for marker in view.enemy.markers if marker.watched}
    return not any(order.verb == "strike" and order.target in in_sight for order in view.actions)


def seems_lull(common: Common) -> bool:
    """Whether the enemy knows that no ship was just hit, or that nothing can take off."""
    if common.step == "reorganise":
        return not alert(common)
    grounded = common.night and not long_range_alert(common, "ask")
    return common.step in _OPERATIONS and (grounded or _seems_idle(common))


def _seems_idle(common: Common) -> bool:
    might_act = _MIGHT_ACT.get(common.step)
    return might_act is not None and not might_act(common)


def _might_hold_unseen(common: Common) -> bool:
    """Bombers that flew with nothing to show for it, as scouts do, may be left unserviced too."""
    if common.step not in _OPERATIONS or all(map(common.battle.is_night, range(1, common.turn))):
        return False
    return common.step in _flown_unseen(common.battle, common.own.side)


@lru_cache(maxsize=64)
def _flown_unseen(battle: Battle, side: Side) -> set[Step]:
    """The Operations that may have to service a unit that an optional rule's order sent up."""
    named = {order.piece for verb in ask_of_turn(battle).verbs() for order in verb.every(side)}
    units = [battle.units[name] for name in named & battle.units.keys()]
    steps: set[Step] = {"carrier"} if any(not unit.land_based for unit in units) else set()
    # A carrier's aircraft may have come down ashore.
    return steps | {"base"} if units and battle.airfields[side] else steps


def _has_done(common: Common, *kinds: type) -> bool:
    return any(type(event) in kinds and event.side is common.own.side for event in common.events)


def _has_aircraft(common: Common) -> bool:
    return any(card.side is common.own.side for card in common.battle.units.values())


def _might_launch_cap(common: Common) -> bool:
    return not common.night and _has_aircraft(common)


def _might_search(common: Common) -> bool:
    if common.night and _has_done(common, DummyRemoved):
        return True  # it may come back
    return can_search(common)


def _might_operate(common: Common, homes: list[Hex]) -> bool:
    if _has_done(common, StrikeSeen, LongRangeWarning):
        return True  # bombers that have flown may be left unserviced
    return can_strike(common, homes)


def _might_operate_carriers(common: Common) -> bool:
    own, ships = common.own, common.battle.ships.values()
    decks = any(ship.side is own.side and ship.capacity for ship in ships)
    return decks and _might_operate(common, marker_hexes(own))


def _might_operate_bases(common: Common) -> bool:
    if any(route.side is common.own.side for route in common.battle.routes.values()):
        return True
    return bool(common.own.airfields) and _might_operate(common, common.airfields(common.own))


# In any other step there may always be something to do.
_MIGHT_ACT: Final[dict[Step, Callable[[Common], bool]]] = {
    "cap": _might_launch_cap,
    "search": _might_search,
    "carrier": _might_operate_carriers,
    "base": _might_operate_bases,
}
