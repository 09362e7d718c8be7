"""Chapter 9: what hits do to ships, and what damage control undoes."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from kubosen.model.battle import ShipCard
from kubosen.model.events import AirLost, Cause, Damaged, FleetLost, Purpose, Sunk
from kubosen.model.hexes import Hex
from kubosen.model.ruleset import Ruleset
from kubosen.model.state import Force, Marker, Ship, Spare, Unit
from kubosen.model.terms import ENEMY, SPEEDS, Side, Weapon
from kubosen.rules.pieces import fleet_of, half_wrecked, home_hex, speed_lost
from kubosen.rules.position import ask
from kubosen.rules.table import Table

_LOSS_RULES: dict[Cause, str] = {
    "aboard": "4.8",
    "fire": "9.3",
    "ground": "11.1",
    "ditched": "4.8",
    "crashed": "4.8",
    "overrun": "11.7",
    "astray": "14.1",
}
_STOPPABLE = ("bomb", "light_shell")


class Hit(Struct, frozen=True, gc=False):
    ship: str
    weapon: Weapon


# Says whether the next hit on one piece is stopped or brings a mishap: (rule, purpose, number).
Judge = Callable[[str, Purpose, int], bool]


def each_rolled(table: Table, owner: Side, piece: str, hits: int) -> Judge:
    return lambda rule, purpose, need: table.check(owner, rule, purpose, piece, need)


def damage_of(rules: Ruleset, weapon: Weapon, firer: Side) -> int:
    if weapon == "torpedo":
        return rules.damage.torpedo.of(firer)
    if weapon == "aerial_torpedo":
        return rules.damage.aerial_torpedo.of(firer)
    if weapon == "bomb":
        return rules.damage.bomb
    return rules.damage.shell if weapon == "shell" else rules.damage.light_shell


def take_hits(
    table: Table,
    force: Force,
    hits: list[Hit],
    judge: Callable[[Table, Side, str, int], Judge] = each_rolled,
) -> None:
    """Apply one stage's hits, which all fall at once. `judge` is the combat system's."""
    judged = Counter([hit.ship for hit in hits if hit.weapon in _STOPPABLE])
    judges = {hit.ship: judge(table, force.side, hit.ship, judged[hit.ship]) for hit in hits}
    for hit in hits:
        take_hit(table, force, hit, judges[hit.ship])
    # By name, since the order in which they sank could tell which of two sisters took a hit.
    for name in sorted({hit.ship for hit in hits}):
        fleet = fleet_of(force, name)
        assert fleet is not None
        if force.ships[name].damage >= table.battle.ships[name].kind.hull:
            _sink(table, force, fleet, name)
        else:
            _report(table, force, name, fleet.hex, "9.1")


def take_hit(table: Table, force: Force, hit: Hit, judge: Judge | None = None) -> None:
    """One hit. It does not sink her."""
    rules, side, name, weapon = table.rules.damage, force.side, hit.ship, hit.weapon
    kind = table.battle.ships[name].kind
    if force.ships[name].damage >= kind.hull:
        return
    judge = judge or each_rolled(table, side, name, 1)
    if kind.armour and weapon in _STOPPABLE and judge("9.1", "armour", kind.armour):
        return
    slowed = rules.torpedo_slows if weapon in ("torpedo", "aerial_torpedo") else 0
    points = damage_of(table.rules, weapon, ENEMY[side])
    if weapon == "bomb" and judge("9.1", "critical", rules.critical):
        points += rules.critical_damage
    _wound(table, force, name, points, slowed)
    if weapon == "bomb" and kind.role == "carrier":
        _bomb_on_deck(table, force, name, judge)


def _wound(table: Table, force: Force, name: str, points: int, slowed: int = 0) -> None:
    card = table.battle.ships[name]
    force.ships[name] = wounded(table.rules, card, force.ships[name], points, slowed)


def wounded(rules: Ruleset, card: ShipCard, ship: Ship, points: int, slowed: int = 0) -> Ship:
    """9.2 and 9.3: a ship after this much more damage, and so many torpedoes' loss of speed."""
    damage = min(card.kind.hull, ship.damage + points)
    slowed += speed_lost(rules, card, damage) - speed_lost(rules, card, ship.damage)
    speed = SPEEDS[min(SPEEDS.index(ship.speed) + slowed, len(SPEEDS) - 1)]
    ship = replace(ship, damage=damage, speed=speed)
    if card.kind.role == "carrier" and half_wrecked(rules, card, ship):
        return replace(ship, deck_closed=True)
    return ship


def _bomb_on_deck(table: Table, force: Force, name: str, judge: Judge) -> None:
    rules, side, cards = table.rules.damage, force.side, table.battle.units
    closing = rules.deck_closes.of(side)
    if not force.ships[name].deck_closed and judge("9.3", "deck", closing):
        force.ships[name] = replace(force.ships[name], deck_closed=True)
    armed = [
        unit
        for unit in on_the_ground(force, name)
        if force.air[unit].status == "ready" and cards[unit].role != "fighter"
    ]
    if armed and judge("9.3", "fire", ask(table).fire_need(force, name)):
        _wound(table, force, name, rules.fire_damage)
        left = rules.fire_steps
        for unit in armed:
            if left:
                left -= write_off(table, force, unit, left, "fire")


def _sink(table: Table, force: Force, fleet: Marker, name: str) -> None:
    force.ships[name] = replace(force.ships[name], wreck=fleet.hex)
    type_ = table.battle.ships[name].type
    table.tell(Sunk(*table.now(force.side, "9.1"), name, type_, fleet.hex, scuttled=False))
    lose_aircraft_aboard(table, force, name)
    if len(fleet.ships) == 1:
        retire(force, fleet)
        table.tell(FleetLost(*table.now(force.side, "9.1"), fleet.label, fleet.hex))
        return
    force.markers[fleet.id] = replace(
        fleet,
        ships=tuple([ship for ship in fleet.ships if ship != name]),
        face_up=tuple([ship for ship in fleet.face_up if ship != name]),
        blanks_up=fleet.blanks_up + (name in fleet.face_up),
    )


def retire(force: Force, fleet: Marker) -> None:
    """3.2: an emptied marker becomes a spare."""
    del force.markers[fleet.id]
    force.spares += (Spare(fleet.id, fleet.column),)
    for child in [m for m in force.markers.values() if m.parent == fleet.id]:
        force.markers[child.id] = replace(child, parent="")


def on_the_ground(force: Force, home: str) -> list[str]:
    """The units on a base or aboard a carrier."""
    grounded = ("ready", "unserviced")
    return [name for name, u in force.air.items() if u.home == home and u.status in grounded]


def lose_aircraft_aboard(table: Table, force: Force, ship: str) -> None:
    for name in on_the_ground(force, ship):
        write_off(table, force, name, force.air[name].steps, "aboard")


def remove_steps(force: Force, name: str, steps: int) -> int:
    """Returns how many the unit had to lose."""
    unit = force.air[name]
    if steps >= unit.steps:
        del force.air[name]
        return unit.steps
    force.air[name] = Unit(unit.home, unit.steps - steps, unit.status)
    return steps


def write_off(table: Table, force: Force, name: str, steps: int, cause: Cause) -> int:
    """Lose steps where the enemy cannot count them."""
    lost = remove_steps(force, name, steps)
    force.written_off += lost
    table.tell(AirLost(*table.now(force.side, _LOSS_RULES[cause]), name, lost, cause))
    return lost


def repair(table: Table, force: Force) -> None:
    """9.4."""
    rules, side = table.rules.damage, force.side
    for name, old in force.ships.items():
        if not old.damage or old.wreck is not None:
            continue
        ship = old
        mendable = ship.deck_closed and not half_wrecked(
            table.rules, table.battle.ships[name], ship
        )
        if mendable and table.check(side, "9.4", "reopen", name, rules.deck_reopens.of(side)):
            ship = replace(ship, deck_closed=False)
        stopped = ship.speed == "E"
        if stopped and table.check(side, "9.4", "engines", name, rules.regains_way.of(side)):
            ship = replace(ship, speed="D")
        if ship is not old:
            force.ships[name] = ship
            _report(table, force, name, home_hex(table.battle, force, name), "9.4")


def _report(table: Table, force: Force, name: str, place: Hex, rule: str) -> None:
    ship, when = force.ships[name], table.now(force.side, rule)
    table.tell(Damaged(*when, name, place, ship.damage, ship.speed, ship.deck_closed))
