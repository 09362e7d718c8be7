"""Counting the chits: how likely a strike is at each range, before the target next moves."""

from functools import lru_cache
from math import fsum

from kubosen.bots.captain.almanac import almanac_of
from kubosen.bots.captain.doctrine import WARSHIP_SPEED
from kubosen.bots.captain.situation import Situation
from kubosen.model.battle import UnitCard
from kubosen.model.hexes import Hex
from kubosen.model.terms import Side
from kubosen.rules.dice import chance
from kubosen.rules.questions import Questions

# The chance that one of a side's chits is drawn before another.
_EVEN = 0.5
_STEP = 0.5  # what a step of aircraft is worth, against its attack on a good target

# A strike's chance by range. Ranges beyond its end have none.
Reach = tuple[float, ...]


def shares_of(now: Situation, side: Side, base: str = "") -> Reach:
    """The share of its strike's worth that a base, or else a side's carriers, has at each range."""
    return shares_by_range(now.open_sea, side, base)


@lru_cache(maxsize=1024)
def shares_by_range(rules: Questions, side: Side, base: str = "") -> Reach:
    battle = rules.battle
    sting, origin = almanac_of(battle).sting, battle.bases[base].hex if base else None
    units = [u for u in battle.units.values() if u.side is side and sting[u.id]]
    units = [u for u in units if (u.home == base if base else not u.land_based)]

    def kept(unit: UnitCard, hexes: int) -> float:
        risk = chance(rules.homing_risk(unit, origin, hexes))
        return (hexes <= rules.unit_range(unit, origin)) * (1 - _STEP * risk)

    whole = fsum([sting[u.id] * u.steps for u in units])
    return tuple(
        fsum([sting[u.id] * u.steps * kept(u, hexes) for u in units]) / whole if units else 1.0
        for hexes in range(rules.strike_range(origin, side) + 1)
    )


@lru_cache(maxsize=4096)
def reach(
    rules: Questions, shares: Reach, today: float, tomorrow: float, pace: int, moves_today: bool
) -> Reach:
    """For aircraft whose home sails `pace` hexes a turn, with a weight for each turn's strike."""
    most = len(shares) - 1

    def finds(hexes: int) -> float:
        hexes = max(0, hexes)
        return chance(rules.approach_need_at(hexes, True)) * shares[hexes] if hexes <= most else 0.0

    def after_perhaps_moving(hexes: int, sail: int) -> float:
        return _EVEN * finds(hexes) + _EVEN * finds(hexes - sail)

    head_start = pace if moves_today else 0
    return tuple(
        today * after_perhaps_moving(hexes, head_start)
        + tomorrow * after_perhaps_moving(hexes - head_start, pace)
        for hexes in range(most + head_start + pace + 1)
    )


def air_threats(now: Situation, today: float, tomorrow: float) -> list[tuple[Hex, float, Reach]]:
    """Each source of enemy strikes: its hex, the damage that it can do, and its reach."""
    almanac, drawn, day = now.almanac, now.enemy.chits, not now.view.night
    tomorrow *= now.day_next
    pace, through = now.ask.pace(WARSHIP_SPEED), now.doctrine.gets_through
    by_sea = today * (day and "carrier" not in drawn)
    ashore, afloat = today * (day and "base" not in drawn), shares_of(now, now.enemy.side)
    threats = []
    for c in now.contacts if by_sea or tomorrow else ():
        if c.punch > 0.2:
            # A strike misses the turn after it flies.
            fresh = round(1 - now.doctrine.spent * c.spent, 1)
            ago = now.view.turn - c.flew
            weights = by_sea * (fresh if ago == 1 else 1), tomorrow * (fresh if ago == 0 else 1)
            odds = reach(now.open_sea, afloat, *weights, pace, "fleet" not in drawn)
            threats.append((c.hex, c.punch * through, odds))
    for name, field in now.enemy.airfields.items() if ashore or tomorrow else ():
        if not field.closed and almanac.punch[name]:
            place = now.battle.bases[name].hex
            odds = reach(
                now.open_sea, shares_of(now, now.enemy.side, name), ashore, tomorrow, 0, False
            )
            threats.append((place, almanac.punch[name] * through, odds))
    return threats
