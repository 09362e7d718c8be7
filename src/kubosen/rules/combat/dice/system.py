"""Chapters 8 and 10 as the dice fight them, and the means of those dice."""

from kubosen.model.battle import ShipCard, UnitCard
from kubosen.model.events import Volley
from kubosen.model.hexes import Hex
from kubosen.model.state import Force
from kubosen.model.terms import ENEMY, Priority, Side, Weapon
from kubosen.rules.combat.dice import bombing, gunnery
from kubosen.rules.combat.dice.air_combat import AirBattle
from kubosen.rules.combat.dice.interception import intercept
from kubosen.rules.combat.system import Combat, Fire, Target
from kubosen.rules.damage import damage_of
from kubosen.rules.dice import chance
from kubosen.rules.pieces import flak_over
from kubosen.rules.table import Table


class DiceCombat(Combat):
    def raid(
        self, table: Table, force: Force, flights: dict[str, Priority], target: Target
    ) -> Fire:
        enemy, marker = table.state.forces[ENEMY[force.side]], target.marker
        interceptors = intercept(table, enemy, target, len(flights))
        air = AirBattle(table, force, enemy, target.name, list(flights))
        if interceptors:
            air.dogfight(interceptors)
        after_drop = air.flak(flak_over(self.battle, enemy, marker or target.name))
        hits = []
        if marker is None:
            bombing.bomb_base(table, air, target.name)
        elif not marker.dummy:
            hits = bombing.bomb_ships(table, air, flights, target.ships or marker.ships)
        air.lose_bombers(after_drop)
        bonus = bombing.sky_bonus(self.rules, air.sky)
        ships: list[tuple[str, ...]] = [(air.marks.get(n, ""),) for n in range(len(air.volleys))]
        return Fire(air.volleys, hits, interceptors, air.sky, bonus, ships)

    def salvo(self, table: Table, force: Force, place: Hex, marks: list[str], round_: int) -> Fire:
        return gunnery.open_fire(table, force, place, marks, round_)

    def bombard(self, table: Table, force: Force, base: str, guns: dict[str, int]) -> Fire:
        side, need, volleys = force.side, (self.rules.bases.bombard,), []
        for name, dice in guns.items():
            rolls, hits = table.cup(side, "bombard", base).fire(dice, need)
            type_ = self.battle.ships[name].type
            volleys.append(Volley("bombard", side, type_, base, "shell", need, rolls, hits))
        return Fire(volleys, ships=[(name,) for name in guns])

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
