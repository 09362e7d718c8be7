"""14.1: each type of aircraft has its own range, and a long or late strike may not get home."""

from functools import lru_cache

from kubosen.model.battle import Battle, UnitCard
from kubosen.model.hexes import APART, Hex
from kubosen.model.ruleset import Ruleset
from kubosen.model.state import Force, Strike
from kubosen.model.terms import DIE_FACES, SIDES, Side
from kubosen.rules.damage import write_off
from kubosen.rules.questions import Questions
from kubosen.rules.table import Table


def _further(rules: Ruleset, unit: UnitCard) -> int:
    """Than the usual range."""
    own = rules.aircraft[unit.type].range
    return own - rules.strikes.range if own else 0


@lru_cache(maxsize=1024)
def _furthest(battle: Battle, origin: Hex | None, side: Side | None) -> int:
    """By the order of battle, so that an encounter roll tells nothing of what is in a strike."""
    if side is None:
        return max([_furthest(battle, origin, each) for each in SIDES])
    fields = [base.id for base in battle.airfields[side] if base.hex == origin]
    units = [u for u in battle.units.values() if u.side is side and u.role != "fighter"]
    there = [unit for unit in units if not unit.land_based or unit.home in fields]
    return max([_further(battle.rules, unit) for unit in there], default=0)


class Rule(Questions):
    def strike_range(self, origin: Hex | None = None, side: Side | None = None) -> int:
        return super().strike_range(origin, side) + _furthest(self.battle, origin, side)

    def _own_range(self, unit: UnitCard, origin: Hex | None) -> int:
        return super().strike_range(origin, unit.side) + _further(self.rules, unit)

    def unit_range(self, unit: UnitCard, origin: Hex | None = None) -> int:
        return min(super().unit_range(unit, origin), self._own_range(unit, origin))

    def approach_need_at(self, hexes: int, contacted: bool) -> int:
        return super().approach_need_at(min(hexes, self.rules.strikes.range), contacted)

    def homing_risk(self, unit: UnitCard, origin: Hex | None, hexes: int) -> int:
        homing = self.rules.homing
        risk = homing.extreme * (hexes >= self._own_range(unit, origin))
        if hexes >= homing.dusk_from and not self.night and self.battle.is_night(self.turn + 1):
            risk += homing.dusk
        return min(DIE_FACES, super().homing_risk(unit, origin, hexes) + risk)

    def strike_flown(self, table: Table, force: Force, strike: Strike, there: Hex) -> None:
        super().strike_flown(table, force, strike, there)
        if strike.target in self.battle.routes:
            return
        for name in [name for name in strike.units if name in force.air]:
            risk = self.homing_risk(
                self.battle.units[name], strike.origin, APART[strike.origin - there]
            )
            steps = range(force.air[name].steps if risk else 0)
            if lost := sum([table.check(force.side, "14.1", "astray", name, risk) for _ in steps]):
                write_off(table, force, name, lost, "astray")
