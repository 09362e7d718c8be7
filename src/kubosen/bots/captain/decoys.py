"""Dummies double the fleets with most to hide, and the rest scout and feint on the flanks."""

from collections.abc import Callable

from kubosen.bots.captain.almanac import FAR
from kubosen.bots.captain.groups import Group
from kubosen.bots.captain.situation import Situation
from kubosen.model.actions import Action
from kubosen.model.hexes import APART, Hex
from kubosen.model.state import Marker

_IN_COMPANY = 4  # hexes that a dummy will go to join a fleet
_ELBOW_ROOM = 2  # hexes between feints, so that no two are read as one

Merit = Callable[[Hex], float]


def sail_dummies(
    now: Situation, groups: list[Group], berths: dict[str, Hex], moves: dict[str, dict[Hex, Action]]
) -> dict[str, Hex]:
    """Where each dummy goes, given where the fleets are going."""
    free = [m for m in now.own.markers.values() if m.dummy and moves[m.id]]
    chosen: dict[str, Hex] = {}

    def send(dummy: Marker, merit: Merit) -> None:
        free.remove(dummy)
        random = now.rng.random
        chosen[dummy.id] = max((dummy.hex, *moves[dummy.id]), key=lambda to: merit(to) + random())

    wards = [group for group in groups if group.role in ("carriers", "convoy")] or groups
    wards = sorted(wards, key=lambda group: -group.carriers - group.loads)
    for group in wards * now.doctrine.decoy_doubles:
        berth = berths[group.marker.id]
        if [*chosen.values()].count(berth) >= now.doctrine.decoy_doubles:
            continue
        dummy = min(free, key=lambda m: APART[m.hex - berth], default=None)
        if dummy and APART[dummy.hex - berth] <= _IN_COMPANY:
            send(dummy, _doubling(now, dummy, group, berth))
    for dummy in free.copy():
        send(dummy, _feinting(now, dummy, [*chosen.values(), *berths.values()]))
    return chosen


def _doubling(now: Situation, dummy: Marker, group: Group, berth: Hex) -> Merit:
    """In her hex the labels are dealt again. Now and then it parts from her, as she might have."""
    apart = not group.marker.contact and now.rng.random() < now.doctrine.decoy_parting
    # Once it is in company it keeps her pace, or its speed would tell them apart.
    pace = max(1, group.pace) if APART[dummy.hex - group.marker.hex] <= 1 else FAR

    def merit(place: Hex) -> float:
        return -2.0 * abs(APART[place - berth] - apart) - FAR * (APART[place - dummy.hex] > pace)

    return merit


def _feinting(now: Situation, dummy: Marker, taken: list[Hex]) -> Merit:
    """Where a real fleet might stand to strike, which is also near enough to search from."""
    here, doctrine = dummy.hex, now.doctrine
    quarry = max(
        now.contacts,
        key=lambda c: (c.carriers + c.loads + c.value / 10) / (_IN_COMPANY + APART[here - c.hex]),
        default=None,
    )
    goal = quarry.hex if quarry else now.almanac.front(now.view.side)
    near = {place for place in taken if APART[place - here] <= _IN_COMPANY}

    def merit(place: Hex) -> float:
        crowd = sum([max(0, _ELBOW_ROOM - APART[place - other]) for other in near])
        return (
            -2.0 * abs(APART[place - goal] - doctrine.decoy_range) - doctrine.decoy_spread * crowd
        )

    return merit
