"""Dummies double the fleets with most to hide, and the rest scout and feint on the flanks."""

from collections.abc import Callable, Sequence

from kubosen.bots.captain.almanac import FAR
from kubosen.bots.captain.groups import Group
from kubosen.bots.captain.lanes import abeam, lane
from kubosen.bots.captain.situation import Situation
from kubosen.model.actions import Action
from kubosen.model.hexes import APART, Hex, within
from kubosen.model.state import Marker

_IN_COMPANY = 4  # hexes that a dummy will go to join a fleet
_ELBOW_ROOM = 2  # hexes between feints, so that no two are read as one

Merit = Callable[[Sequence[Hex]], list[float]]  # of each of these hexes


def sail_dummies(
    now: Situation, groups: list[Group], berths: dict[str, Hex], moves: dict[str, dict[Hex, Action]]
) -> dict[str, Hex]:
    """Where each dummy goes, given where the fleets are going."""
    free = [m for m in now.own.markers.values() if m.dummy and moves[m.id]]
    chosen: dict[str, Hex] = {}

    def send(dummy: Marker, merit: Merit) -> None:
        free.remove(dummy)
        places, random = (dummy.hex, *moves[dummy.id]), now.rng.random
        merits = [each + random() for each in merit(places)]
        chosen[dummy.id] = places[merits.index(max(merits))]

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
    here = dummy.hex
    return lambda places: [
        -FAR if APART[to - here] > pace else -2.0 * abs(APART[to - berth] - apart) for to in places
    ]


def _feinting(now: Situation, dummy: Marker, taken: list[Hex]) -> Merit:
    """Where a real fleet might stand to strike, which is also near enough to search from."""
    here, doctrine = dummy.hex, now.doctrine
    quarry = max(
        now.contacts,
        key=lambda c: (c.carriers + c.loads + c.value / 10) / (_IN_COMPANY + APART[here - c.hex]),
        default=None,
    )
    goal = quarry.hex if quarry else now.almanac.front(now.view.side)
    crowd: dict[Hex, int] = {}
    for other in {place for place in taken if APART[place - here] <= _IN_COMPANY}:
        for step in within(_ELBOW_ROOM - 1):
            crowd[other + step] = crowd.get(other + step, 0) + _ELBOW_ROOM - APART[step]
    # Until it can search, each keeps a lane of its own, so that they do not sail in a pack.
    beam, far = abeam(now.almanac, now.view.side), APART[here - goal] > now.ask.search_range("air")
    own_lane = beam[goal] + lane(now.temper, dummy.id) * doctrine.frontage
    own_lane = min(max(own_lane, beam[here] - 1), beam[here] + 1)  # it edges over as it advances
    return lambda places: [
        -2.0 * abs(APART[to - goal] - doctrine.decoy_range)
        - (doctrine.decoy_lane * abs(beam[to] - own_lane) if far else 0.0)
        - (doctrine.decoy_spread * crowd[to] if to in crowd else 0.0)
        for to in places
    ]
