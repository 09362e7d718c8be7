"""8.4: what bombers need to hit."""

from kubosen.model.battle import ShipCard, UnitCard
from kubosen.model.ruleset import Ruleset, adjusted
from kubosen.model.terms import Speed, Weapon


def sky_bonus(rules: Ruleset, sky: int) -> int:
    """What the raid's die, if it was rolled, adds for dive bombers."""
    return rules.raid.sky[sky - 1] if sky else 0


def attack_number(
    rules: Ruleset, unit: UnitCard, target: ShipCard, speed: Speed, sky: int = 0
) -> tuple[int, ...]:
    """What each bomber step needs against a ship, by day. `sky` is the raid's die, if rolled."""
    raid = rules.raid
    if unit.role == "level":
        return with_quality(raid.level_stopped if speed == "E" else raid.level, unit)
    number, *rest = (raid.dive if unit.role == "dive" else raid.torpedo).of(unit.side)
    if speed == "E":
        return (adjusted(number, raid.stopped_bonus + unit.quality), *rest)
    penalty = raid.nimble_penalty * target.kind.nimble + raid.land_penalty * unit.land_based
    luck = sky_bonus(rules, sky) if unit.role == "dive" else 0
    bonus = raid.slow_bonus * (speed == "D") + luck + unit.quality
    return (adjusted(number, bonus - penalty), *rest)


def with_quality(need: tuple[int, ...], unit: UnitCard) -> tuple[int, ...]:
    """1.8."""
    return (adjusted(need[0], unit.quality), *need[1:])


def in_this_light(rules: Ruleset, night: bool, need: tuple[int, ...]) -> tuple[int, ...]:
    return (min(need[0], rules.strikes.night_hit), *need[1:]) if night else need


def weapon_of(unit: UnitCard) -> Weapon:
    """Against ships."""
    return "aerial_torpedo" if unit.role == "torpedo" else "bomb"
