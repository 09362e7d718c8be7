"""Which steps pass by themselves, with no order given.

An empty step passes at once. A lull has orders to give but no call for any, and passes after a
wait in which the player can stop it.

A person sees how soon the move comes back. So against one a step passes only if he can tell for
himself that it will: whichever markers are real, whatever can fly, and whatever the staff thinks.
"""

from collections.abc import Callable, Sequence
from typing import Final

from kubosen.advice.standing.alerts import alert, can_search, long_range_alert
from kubosen.advice.standing.common import Common, marker_hexes
from kubosen.fog.view import View
from kubosen.model.actions import END, Action
from kubosen.model.events import DummyRemoved, LongRangeWarning, StrikeSeen
from kubosen.model.hexes import Hex
from kubosen.model.terms import Step
from kubosen.rules.position import ask

_IN_ANY_STEP: Final = ("end", "orders")


def is_empty(view: View) -> bool:
    """Whether the side is to move, and has no order that belongs to this step."""
    can_wait = (*_IN_ANY_STEP, *[verb.name for verb in ask(view).verbs() if verb.standing])
    return bool(view.actions) and all(action.verb in can_wait for action in view.actions)


def seems_empty(common: Common) -> bool:
    """Whether the enemy knows that it is."""
    might_act = _MIGHT_ACT.get(common.step)
    return might_act is not None and not might_act(common)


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
    return grounded and common.step in ("carrier", "base")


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
    rules = ask(common)
    targets = [m.hex for m in common.enemy.markers if rules.may_target(bool(m.contact))]
    targets += common.airfields(common.enemy)
    side = common.own.side
    return not common.night and any(
        rules.in_strike_range(h, t, side) for h in homes for t in targets
    )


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
