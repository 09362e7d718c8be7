"""Counting the chits: how likely a strike is at each range, before the target next moves."""

from functools import lru_cache

from kubosen.bots.captain.doctrine import WARSHIP_SPEED
from kubosen.bots.captain.situation import Situation
from kubosen.model.hexes import Hex
from kubosen.rules.dice import chance
from kubosen.rules.questions import Questions

# The chance that one of a side's chits is drawn before another.
_EVEN = 0.5

# A strike's chance by range. Ranges beyond its end have none.
Reach = tuple[float, ...]


@lru_cache(maxsize=4096)
def reach(
    rules: Questions, most: int, today: float, tomorrow: float, pace: int, moves_today: bool
) -> Reach:
    """For a range of `most` from a home that sails `pace`, with a weight for each turn's strike."""

    def finds(hexes: int) -> float:
        return chance(rules.approach_need_at(max(0, hexes), True)) if hexes <= most else 0.0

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
    ashore, most = today * (day and "base" not in drawn), now.ask.strike_range(None, now.enemy.side)
    threats = []
    for c in now.contacts if by_sea or tomorrow else ():
        if c.punch > 0.2:
            # A strike misses the turn after it flies.
            fresh = round(1 - now.doctrine.spent * c.spent, 1)
            ago = now.view.turn - c.flew
            weights = by_sea * (fresh if ago == 1 else 1), tomorrow * (fresh if ago == 0 else 1)
            odds = reach(now.ask, most, *weights, pace, "fleet" not in drawn)
            threats.append((c.hex, c.punch * through, odds))
    for name, field in now.enemy.airfields.items() if ashore or tomorrow else ():
        if not field.closed and almanac.punch[name]:
            place = now.battle.bases[name].hex
            most = now.ask.strike_range(place, now.enemy.side)
            odds = reach(now.ask, most, ashore, tomorrow, 0, False)
            threats.append((place, almanac.punch[name] * through, odds))
    return threats
