"""8.4: the bombers attack."""

from kubosen.model.battle import ShipCard, UnitCard
from kubosen.model.events import Volley
from kubosen.model.ruleset import Ruleset, adjusted
from kubosen.model.terms import Priority, Speed, Weapon
from kubosen.rules.combat.dice.air_combat import AirBattle
from kubosen.rules.damage import Hit
from kubosen.rules.table import Table
from kubosen.rules.targets import Aim


def sky_bonus(rules: Ruleset, sky: int) -> int:
    """What the raid's die, if it was rolled, adds for dive bombers."""
    return rules.raid.sky[sky - 1] if sky else 0


def attack_number(
    rules: Ruleset, unit: UnitCard, target: ShipCard, speed: Speed, sky: int = 0
) -> tuple[int, ...]:
    """What each bomber step needs against a ship, by day. `sky` is the raid's die, if rolled."""
    raid = rules.raid
    if unit.role == "level":
        return raid.level_stopped if speed == "E" else raid.level
    number, *rest = (raid.dive if unit.role == "dive" else raid.torpedo).of(unit.side)
    if speed == "E":
        return (adjusted(number, raid.stopped_bonus), *rest)
    penalty = raid.nimble_penalty * target.kind.nimble + raid.land_penalty * unit.land_based
    luck = sky_bonus(rules, sky) if unit.role == "dive" else 0
    return (adjusted(number, raid.slow_bonus * (speed == "D") + luck - penalty), *rest)


def _doubles(volley: Volley, most: int) -> int:
    """The hits whose first die was at or under `most`."""
    firsts = volley.rolls[0]
    for rolls, need in zip(volley.rolls, volley.need, strict=True):
        firsts = tuple([first for first, roll in zip(firsts, rolls, strict=True) if roll <= need])
    return len([first for first in firsts if first <= most])


def in_this_light(rules: Ruleset, night: bool, need: tuple[int, ...]) -> tuple[int, ...]:
    return (min(need[0], rules.strikes.night_hit), *need[1:]) if night else need


def weapon_of(unit: UnitCard) -> Weapon:
    """Against ships."""
    return "aerial_torpedo" if unit.role == "torpedo" else "bomb"


def bomb_ships(
    table: Table, air: AirBattle, flights: dict[str, Priority], fleet: tuple[str, ...]
) -> list[Hit]:
    battle, force, enemy = table.battle, air.attacker, air.defender
    aim = Aim(table, enemy, fleet)
    if any(battle.units[name].role == "dive" for name in air.bombers):
        air.sky = table.cup(force.side, "sky", air.target).roll()
    scored = []
    for name in air.bombers:
        unit = battle.units[name]
        weapon = weapon_of(unit)
        card = aim.next_mark(flights[name], weapon)
        speed = enemy.ships[card.id].speed
        need = in_this_light(
            table.rules, table.night, attack_number(table.rules, unit, card, speed, air.sky)
        )
        air.marks[len(air.volleys)] = card.id
        between = unit.type, card.type
        hits = air.fire("attack", force, between, force.air[name].steps, need, weapon)
        if speed == "E" and unit.role != "level" and not table.state.night:
            rolls = air.volleys[-1].rolls
            hits += _doubles(air.volleys[-1], table.rules.raid.stopped_double)
            air.volleys[-1] = Volley("attack", force.side, *between, weapon, need, rolls, hits)
        scored += [Hit(card.id, weapon)] * hits
        aim.hit(card, weapon, hits)
    return scored


def bomb_base(table: Table, air: AirBattle, base: str) -> None:
    force = air.attacker
    need = in_this_light(table.rules, table.night, (table.rules.raid.against_base,))
    for name in air.bombers:
        between = (table.battle.units[name].type, base)
        air.fire("attack", force, between, force.air[name].steps, need, "bomb")
