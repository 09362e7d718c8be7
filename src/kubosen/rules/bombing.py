"""8.4: the bombers attack."""

from collections import Counter

from msgspec.structs import replace

from kubosen.model.battle import ShipCard
from kubosen.model.ruleset import Ruleset
from kubosen.model.state import Marker
from kubosen.model.terms import AirRole, Priority, Side, Speed, Weapon
from kubosen.rules import targets
from kubosen.rules.air_combat import AirBattle
from kubosen.rules.damage import Hit
from kubosen.rules.table import Table


def attack_number(
    rules: Ruleset, side: Side, role: AirRole, target: ShipCard, speed: Speed
) -> tuple[int, ...]:
    """What each bomber step needs against a ship, by day."""
    raid = rules.raid
    if role == "level":
        return raid.level_stopped if speed == "E" else raid.level
    number, *rest = (raid.dive if role == "dive" else raid.torpedo).of(side)
    number += raid.stopped_bonus if speed == "E" else raid.slow_bonus if speed == "D" else 0
    if target.kind.nimble:
        number = max(min(number, 1), number - raid.nimble_penalty)
    return (number, *rest)


def _in_this_light(table: Table, need: tuple[int, ...]) -> tuple[int, ...]:
    return (min(need[0], table.rules.strikes.night_hit), *need[1:]) if table.state.night else need


def bomb_ships(
    table: Table, air: AirBattle, flights: dict[str, Priority], fleet: Marker
) -> list[Hit]:
    battle, force, enemy = table.battle, air.attacker, air.defender
    sent: Counter[Priority] = Counter()
    scored = []
    for name in air.bombers:
        unit, priority = battle.units[name], flights[name]
        ships = targets.pick(table, enemy, fleet.ships, priority)
        card = battle.ships[ships[sent[priority] % len(ships)]]
        sent[priority] += 1
        speed = enemy.ships[card.id].speed
        need = _in_this_light(table, attack_number(table.rules, force.side, unit.role, card, speed))
        weapon: Weapon = "aerial_torpedo" if unit.role == "torpedo" else "bomb"
        hits = air.fire(
            "attack", force, (unit.type, card.type), force.air[name].steps, need, weapon
        )
        if speed == "E" and unit.role != "level" and not table.state.night:
            volley = air.volleys[-1]
            double = table.rules.raid.stopped_double
            hits += min(hits, len([roll for roll in volley.rolls[0] if roll <= double]))
            air.volleys[-1] = replace(volley, hits=hits)
        scored += [Hit(card.id, weapon)] * hits
    return scored


def bomb_base(table: Table, air: AirBattle, base: str) -> int:
    force, need = air.attacker, _in_this_light(table, (table.rules.raid.against_base,))
    hits = 0
    for name in air.bombers:
        between = (table.battle.units[name].type, base)
        hits += air.fire("attack", force, between, force.air[name].steps, need, "bomb")
    return hits
