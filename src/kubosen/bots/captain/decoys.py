"""Dummies sail as fleets do: each keeps company with a real one, at its pace."""

from kubosen.bots.captain.groups import Group
from kubosen.bots.captain.situation import Situation
from kubosen.model.actions import Action
from kubosen.model.hexes import APART, Hex

_CROWDED = 3  # hexes that a dummy will go out of its way to find a fleet with no double


def sail_dummies(
    now: Situation, groups: list[Group], berths: dict[str, Hex], moves: dict[str, dict[Hex, Action]]
) -> dict[str, Hex]:
    """Where each dummy goes, given where the fleets are going."""
    doctrine, random = now.doctrine, now.rng.random
    leaders = [group for group in groups if group.role != "stragglers"] or groups
    doubles = {g.marker.id: 0 if g.role in ("convoy", "carriers") else 1 for g in leaders}
    chosen: dict[str, Hex] = {}
    for dummy in [marker for marker in now.own.markers.values() if marker.dummy]:
        if not moves[dummy.id] or not leaders:
            continue
        here = dummy.hex
        leader = min(
            leaders, key=lambda g: APART[here - g.marker.hex] + _CROWDED * doubles[g.marker.id]
        )
        doubles[leader.marker.id] += 1
        berth, start = berths[leader.marker.id], leader.marker.hex
        joins = not leader.marker.contact and random() < doctrine.decoy_shuffle
        station = 0 if joins else 1 + (random() < 0.5)
        pace = max(1, leader.pace) if APART[here - start] <= _CROWDED else now.ask.dummy_pace(here)
        enemy = min(now.enemy.markers, key=lambda s: APART[here - s.hex], default=None)
        toward = enemy.hex if enemy else berth
        scouting = doctrine.decoy_scouting * random()
        best = -1e9
        for place in (here, *moves[dummy.id]):
            if APART[place - here] <= pace:
                score = random() - abs(APART[place - berth] - station)
                score -= scouting * max(doctrine.standoff, APART[place - toward])
                if score > best:
                    best, chosen[dummy.id] = score, place
    return chosen
