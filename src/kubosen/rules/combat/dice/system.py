"""Chapters 8 and 10 as the dice fight them, and the means of those dice."""

from kubosen.model.battle import ShipCard, UnitCard
from kubosen.model.rolls import Roll, Volley
from kubosen.model.terms import Priority, Side, Weapon
from kubosen.rules.combat import bombing, gunnery
from kubosen.rules.combat.air_combat import AirBattle
from kubosen.rules.combat.dice.bombing import bomb_ships
from kubosen.rules.combat.fire import Shot, Throw
from kubosen.rules.combat.system import Combat
from kubosen.rules.damage import Hit, Judge, damage_of, each_rolled
from kubosen.rules.dice import chance
from kubosen.rules.table import Table


class DiceCombat(Combat):
    def approach(self, table: Table, side: Side, target: str, needs: dict[str, int]) -> list[Roll]:
        return [
            Roll(name, table.cup(side, "approach", target).roll(need), need)
            for name, need in needs.items()
        ]

    def intercept(
        self, table: Table, side: Side, target: str, needs: dict[str, int], most: int
    ) -> list[Roll]:
        rolls = []
        for name, need in needs.items():
            if not most:
                break
            rolls.append(Roll(name, table.cup(side, "interception", target).roll(need), need))
            most -= rolls[-1].made
        return rolls

    def throw(self, table: Table, side: Side, subject: str) -> Throw:
        def volley(shot: Shot) -> Volley:
            purpose = "gunnery" if shot.stage in ("surprise", "round") else shot.stage
            rolls, hits = table.cup(shot.side, purpose, subject).fire(shot.count, shot.need)
            aimed = shot.stage, shot.side, shot.by, shot.at, shot.weapon
            return Volley(*aimed, shot.need, rolls, hits, shot.round)

        return lambda shots: [volley(shot) for shot in shots]

    def bomb_ships(
        self, table: Table, air: AirBattle, flights: dict[str, Priority], fleet: tuple[str, ...]
    ) -> list[Hit]:
        return bomb_ships(table, air, flights, fleet)

    def judge(self, table: Table, owner: Side, piece: str, hits: int) -> Judge:
        return each_rolled(table, owner, piece, hits)

    def harm(self, weapon: Weapon, firer: Side) -> float:
        damage = self.rules.damage
        burst = chance(damage.critical) * damage.critical_damage if weapon == "bomb" else 0.0
        return damage_of(self.rules, weapon, firer) + burst

    def sting(self, unit: UnitCard, mark: ShipCard) -> float:
        if unit.role == "fighter":
            return 0.0
        need = bombing.attack_number(self.rules, unit, mark, "B")
        return self.harm(bombing.weapon_of(unit), unit.side) * chance(*need)

    def runway_hits(self, night: bool) -> float:
        return chance(*bombing.in_this_light(self.rules, night, (self.rules.raid.against_base,)))

    def cap_toll(self, defender: Side) -> float:
        return chance(self.rules.raid.against_bombers.dive.of(defender))

    def flak_toll(self, defender: Side) -> float:
        raid = self.rules.raid
        return chance(raid.flak.dive.of(defender)) / raid.flak_per_die

    def gunfire(self, ship: ShipCard, night: bool) -> float:
        need = gunnery.gun_number(self.rules, ship, night, nimble=False)
        return ship.kind.guns * chance(need) * self.harm(gunnery.shell_of(ship), ship.side)

    def torpedoes(self, ship: ShipCard, night: bool) -> float:
        need = self.rules.surface.torpedo.of(ship.side).at(night)
        hits = ship.kind.torpedoes.of(ship.side) * chance(*need)
        return hits * self.harm("torpedo", ship.side)
