"""What one fleet stands to lose and to gain, in points, wherever it sails."""

from collections.abc import Callable
from math import fsum

from kubosen.bots.captain.groups import Group
from kubosen.bots.captain.prizes import prize, rates_of, runway_worth
from kubosen.bots.captain.reach import reach, shares_of
from kubosen.bots.captain.shelter import arriving
from kubosen.bots.captain.situation import Situation
from kubosen.model.hexes import APART, Hex
from kubosen.rules.dice import chance


def exposure(now: Situation, group: Group, groups: list[Group]) -> float:
    """Points that the fleet expects to lose for each point of air damage in reach."""
    doctrine = now.doctrine
    rates = rates_of(now.almanac, now.view.side)
    if group.role == "convoy":
        rate = rates.transport + now.aims.load / rates.hull_per_load
        return rate * doctrine.wounded * doctrine.exposure_convoy
    if group.carriers:
        share = group.carriers / fsum([other.carriers for other in groups])
        rate = rates.carrier * doctrine.wounded * doctrine.carriers_first
        return rate * max(share, doctrine.exposure_carrier)
    return rates.warship * rates.prized * doctrine.wounded * doctrine.exposure_gunships


def masked(now: Situation, group: Group) -> float:
    """The share of its exposure that is left to a fleet by being unseen, and by its doubles."""
    marker, doctrine = group.marker, now.doctrine
    if marker.contact:
        return 1.0
    doubles = sum([m.dummy and APART[m.hex - marker.hex] <= 1 for m in now.own.markers.values()])
    searched = not now.view.night and "search" in now.enemy.chits
    found = doctrine.unmasked / (1 + searched)
    return (found + (1 - found) / (1 + doubles)) * ((1 + doctrine.unseen) / 2 if searched else 1)


def shyness(now: Situation, group: Group) -> float:
    """The same for each point of gunfire that it cannot answer."""
    doctrine = now.doctrine
    rate = rates_of(now.almanac, now.view.side).warship * doctrine.wounded
    if group.role == "convoy":
        cargo = group.loads * now.aims.load
        # Troops that turn back are as good as lost, so only the ships count.
        return rate * doctrine.gun_shyness * group.value / (1 + group.value + 2 * cargo)
    return rate * doctrine.gun_shyness * (1 + 2 * group.carriers / (group.value + 1))


def incoming(now: Situation, group: Group) -> list[tuple[Hex, float, float]]:
    """Strikes aimed at the fleet: origin, cost, and the chance of catching it if it runs (7.7)."""
    label = group.marker.label
    origins = [threat.origin for threat in now.enemy.strikes if threat.target == label]
    if not origins:
        return []
    punches = [(c.hex, c.punch) for c in now.contacts]
    punches += [(now.battle.bases[b].hex, now.almanac.punch[b]) for b in now.enemy.airfields]
    rates = rates_of(now.almanac, now.view.side)
    rate = rates.carrier if group.carriers else rates.warship
    rate *= now.doctrine.gets_through
    here, contacted = group.marker.hex, bool(group.marker.contact)
    return [
        (
            origin,
            rate * fsum([punch for at, punch in punches if at == origin]),
            chance(now.ask.air_encounter_need(origin, here, contacted, now.enemy.side)),
        )
        for origin in origins
    ]


def offence(now: Situation, group: Group) -> Callable[[Hex, float], float]:
    """The worth of the fleet's next strike from each hex, if it can launch this share of it."""
    doctrine = now.doctrine
    today = not now.view.night and "carrier" not in now.own.chits
    weight = doctrine.boldness * doctrine.gets_through
    shares = shares_of(now, now.view.side)
    this_turn = reach(now.open_sea, shares, 1.0, 0.0, 0, False)
    next_turn = reach(now.open_sea, shares, 0.0, doctrine.tomorrow, group.pace, False)
    odds = [group.punch_next * now.day_next * weight * finds for finds in next_turn]
    for hexes, finds in enumerate(this_turn if today else ()):
        odds[hexes] += group.punch * weight * finds
    horizon = len(odds) + now.ask.farthest(group.marker.hex)
    blind = doctrine.unseen if today and "search" in now.own.chits else 1.0
    rates: dict[Hex, list[float]] = {}
    for c in now.contacts if odds[0] else ():
        if APART[c.hex - group.marker.hex] < horizon:
            rates.setdefault(c.hex, []).append(prize(now, c).rate * (1.0 if c.contact else blind))
    # Search may yet show which marker of a stack is the one.
    marks = [
        (place, max(each) + doctrine.unmasked * (fsum(each) - max(each)))
        for place, each in rates.items()
    ]
    marks += [
        (
            now.battle.bases[name].hex,
            runway_worth(now, name) * now.almanac.combat.runway_hits(night=False),
        )
        for name in now.enemy.airfields
        if odds[0]
    ]
    marks = sorted(marks, key=lambda mark: -mark[1])[:4]
    haven, sailing, beyond = now.aims.haven, now.battle.board.sailing, len(odds)
    cloudy = today and now.view.weather is not None

    def worth(place: Hex, share: float) -> float:
        best = 0.0
        for there, rate in marks:
            hexes = APART[place - there]
            if hexes < beyond and rate * odds[hexes] > best:
                seen = arriving(now.ask, now.ask.hindrance(place, there)) if cloudy else 1.0
                best = max(best, rate * odds[hexes] * seen)
        best = best * share + doctrine.sea_room * len(sailing[place])
        return best - doctrine.homeward * APART[place - haven]

    return worth
