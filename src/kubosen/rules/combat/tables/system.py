"""Chapters 8 and 10 as the ruleset's tables fight them, and the means of those tables."""

from msgspec.structs import replace

from kubosen.model.battle import Battle, ShipCard, UnitCard
from kubosen.model.rolls import Roll
from kubosen.model.ruleset import Condition, TableStage
from kubosen.model.terms import DIE_FACES, Priority, Side, Speed, Weapon
from kubosen.rules.combat import bombing
from kubosen.rules.combat.air_combat import AirBattle
from kubosen.rules.combat.dice.system import DiceCombat
from kubosen.rules.combat.fire import Shot, Throw
from kubosen.rules.combat.system import Combat
from kubosen.rules.combat.tables import stages
from kubosen.rules.combat.tables.reading import conditions_of, potency
from kubosen.rules.damage import Hit, Judge
from kubosen.rules.position import ask
from kubosen.rules.table import Table
from kubosen.rules.targets import Aim


class TableCombat(Combat):
    """A strength is six times what the dice would expect, so its means are theirs, scaled."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._dice = DiceCombat(battle)
        self._potencies: dict[tuple[object, ...], float] = {}

    def approach(self, table: Table, side: Side, target: str, needs: dict[str, int]) -> list[Roll]:
        return stages.approach(table, side, target, needs)

    def intercept(
        self, table: Table, side: Side, target: str, needs: dict[str, int], most: int
    ) -> list[Roll]:
        return stages.intercept(table, side, target, needs, most)

    def throw(self, table: Table, side: Side, subject: str) -> Throw:
        return stages.Firing(table, side, subject)

    def judge(self, table: Table, owner: Side, piece: str, hits: int) -> Judge:
        return stages.Wounds(table, owner, piece, hits)

    def bomb_ships(
        self, table: Table, air: AirBattle, flights: dict[str, Priority], fleet: tuple[str, ...]
    ) -> list[Hit]:
        """Strength is reckoned as if each unit made its usual hits, before the true ones fall."""
        force, enemy = air.attacker, air.defender
        aim, shots = Aim(table, enemy, fleet), []
        for name in air.bombers:
            unit = ask(table).bomber(force, name)
            weapon = bombing.weapon_of(unit)
            card = aim.next_mark(flights[name], weapon)
            speed = enemy.ships[card.id].speed
            number = bombing.attack_number(self.rules, unit, card, speed)
            need = bombing.in_this_light(self.rules, table.night, number)
            fire = weapon, force.air[name].steps, need
            shots.append(
                Shot("attack", force.side, unit.type, card.type, *fire, 0, _state(card, speed))
            )
            aim.hit(card, weapon, stages.strength_of(shots[-1:]) // DIE_FACES)
        aim, scored = Aim(table, enemy, fleet), []
        for name, volley in zip(air.bombers, air.throw(shots), strict=True):
            card = aim.next_mark(flights[name], volley.weapon)
            scored += air.strike(aim, card, replace(volley, at=card.type))
        return scored

    def _potency(self, stage: TableStage, side: Side, night: bool, *more: Condition) -> float:
        conditions = (*conditions_of(side, night), *more)
        if (key := (stage, conditions)) not in self._potencies:
            self._potencies[key] = potency(self.rules, stage, conditions)
        return self._potencies[key]

    def harm(self, weapon: Weapon, firer: Side) -> float:
        return self._dice.harm(weapon, firer)

    def sting(self, unit: UnitCard, mark: ShipCard) -> float:
        stage = stages.STAGE_OF[bombing.weapon_of(unit)]
        scale = self._potency(stage, unit.side, False, *_state(mark, "B"))
        return self._dice.sting(unit, mark) * scale

    def runway_hits(self, night: bool) -> float:
        scales = [self._potency("airfield", side, night) for side in Side]
        return self._dice.runway_hits(night) * (scales[0] + scales[1]) / 2

    def cap_toll(self, defender: Side) -> float:
        return self._dice.cap_toll(defender) * self._potency("air_combat", defender, False)

    def flak_toll(self, defender: Side) -> float:
        return self._dice.flak_toll(defender) * self._potency("flak", defender, False)

    def gunfire(self, ship: ShipCard, night: bool) -> float:
        return self._dice.gunfire(ship, night) * self._potency("guns", ship.side, night)

    def torpedoes(self, ship: ShipCard, night: bool) -> float:
        return self._dice.torpedoes(ship, night) * self._potency("torpedoes", ship.side, night)


def _state(mark: ShipCard, speed: Speed) -> tuple[Condition, ...]:
    if speed == "E":
        return ("stopped",)
    slow: tuple[Condition, ...] = ("slow",) if speed == "D" else ()
    return (*slow, "nimble") if mark.kind.nimble else slow
