"""What calls for a player's own decision, in each kind of step. Each reason is a catalogue key."""

from collections.abc import Callable
from typing import Final

from kubosen.advice.standing.common import Common, in_reach, marker_hexes
from kubosen.advice.standing.orders import Lookout, Policy
from kubosen.model.events import (
    Contacted,
    Event,
    Raid,
    Reported,
    StrikeSeen,
    SubmarineAttack,
    SurfaceBattle,
    Surfaced,
)
from kubosen.model.hexes import Hex
from kubosen.model.terms import Side, Step
from kubosen.rules.position import ask


def _longest(common: Common, reach: Callable[[Hex | None], int]) -> int:
    """From wherever a marker stands, so that a rule which goes by hex never hides an alert."""
    places = marker_hexes(common.own) + marker_hexes(common.enemy)
    return max([reach(here) for here in (None, *places)])


def _strike_range(common: Common) -> int:
    return _longest(common, ask(common).strike_range)


def _farthest(common: Common) -> int:
    return _longest(common, ask(common).farthest)


def _reaches(common: Common, side: Side, origins: list[Hex], targets: list[Hex]) -> bool:
    rules = ask(common)
    return any(rules.in_strike_range(o, t, side) for o in origins for t in targets)


def _hit_own_ships(common: Common, event: Event) -> bool:
    enemy = common.enemy.side
    if isinstance(event, Raid | SubmarineAttack) and event.side is enemy and event.ships:
        return event.hits > 0
    if isinstance(event, SurfaceBattle):
        return event.hits[enemy] > 0
    return False


def _reorganise(common: Common) -> str:
    last_turn = [event for event in common.events if event.turn == common.turn - 1]
    return "ships_hit" if any(_hit_own_ships(common, event) for event in last_turn) else ""


def _cap(common: Common) -> str:
    if common.night:
        return ""
    homes = marker_hexes(common.own) + common.airfields(common.own)
    # Either side may close the range before the strike is launched.
    markers = in_reach(marker_hexes(common.enemy), homes, _strike_range(common) + _farthest(common))
    fields = _reaches(
        common, common.enemy.side, common.airfields(common.enemy, open_only=True), homes
    )
    return "raid_possible" if markers or fields or common.enemy.strikes else ""


def can_search(common: Common) -> bool:
    """Whether any of the side's markers or bases reaches an enemy marker."""
    rules, side, targets = ask(common), common.own.side, marker_hexes(common.enemy)
    bases = [base for base in common.battle.bases.values() if base.side is side]
    return any(
        rules.can_search(method, here, there, side)
        for method in ("fleet", "air")
        for here in marker_hexes(common.own)
        for there in targets
    ) or any(rules.can_search("air", base.hex, there, base) for base in bases for there in targets)


def _search(common: Common) -> str:
    return "search_range" if can_search(common) else ""


def _fleet(common: Common) -> str:
    own, hexes = marker_hexes(common.own), _strike_range(common)
    near = in_reach(marker_hexes(common.enemy), own, hexes)
    labels = {marker.label for marker in common.own.markers}
    if any(threat.target in labels for threat in common.enemy.strikes):
        return "attacked"
    return "enemy_near" if near else "submarine" if common.enemy.fixes else ""


def can_strike(common: Common, origins: list[Hex]) -> bool:
    rules = ask(common)
    markers = [m.hex for m in common.enemy.markers if rules.may_target(bool(m.contact))]
    targets = markers + common.airfields(common.enemy)
    return not common.night and _reaches(common, common.own.side, origins, targets)


def _carrier(common: Common) -> str:
    return "strike_range" if can_strike(common, marker_hexes(common.own)) else ""


def _base(common: Common) -> str:
    fields = common.airfields(common.own, open_only=True)
    return "strike_range" if can_strike(common, fields) else ""


_ALERTS: Final[dict[Step, Callable[[Common], str]]] = {
    "setup": lambda _common: "always",
    "reorganise": _reorganise,
    "cap": _cap,
    "search": _search,
    "fleet": _fleet,
    "carrier": _carrier,
    "base": _base,
}


def alert(common: Common) -> str:
    """Why this step calls for the player, or nothing."""
    return _ALERTS[common.step](common)


def long_range_alert(common: Common, policy: Policy) -> str:
    """Why a long-range route calls for a player with this policy, or nothing."""
    closed = [name for name, field in common.own.airfields.items() if field.closed]
    routes = [route for route in common.battle.routes.values() if route.side is common.own.side]
    ends = [route.hex for route in routes if route.base not in closed]
    if common.step != "base" or not ends or policy == "staff":
        return ""
    if policy == "ask":
        return "long_range"
    return "route_end" if in_reach(marker_hexes(common.enemy), ends, _farthest(common)) else ""


def look_out(common: Common) -> Lookout:
    hexes = _strike_range(common)
    near = in_reach(marker_hexes(common.enemy), marker_hexes(common.own), hexes)
    sides = (common.own, common.enemy)
    contacts = [f"{side.side} {m.label}" for side in sides for m in side.markers if m.contact]
    return Lookout(len(common.events), tuple(contacts), len(near), min(near, default=hexes + 1))


def news(common: Common, before: Lookout) -> str:
    """What has been sighted since, or nothing."""
    enemy, events = common.enemy.side, common.events[before.events :]
    fields = common.own.airfields
    for event in events:
        struck = (
            isinstance(event, StrikeSeen | Raid | SubmarineAttack) and event.target not in fields
        )
        if (struck and event.side is enemy) or isinstance(event, SurfaceBattle):
            return "attacked"
    for event in events:
        if isinstance(event, Contacted) and f"{event.side} {event.label}" not in before.contacts:
            return "contact" if event.side is enemy else "found"
        if isinstance(event, Reported):
            return "contact" if event.side is enemy else "found"
    if any(isinstance(event, Surfaced) and event.side is enemy for event in events):
        return "submarine"
    now = look_out(common)
    return "closing" if now.near > before.near or now.gap < before.gap else ""
