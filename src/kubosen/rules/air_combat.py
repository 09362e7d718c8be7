"""8.2 and 8.3: fighters and flak against one raid."""

from kubosen.model.events import Stage, Volley
from kubosen.model.state import Force
from kubosen.model.terms import Weapon
from kubosen.rules.damage import remove_steps
from kubosen.rules.table import Table


class AirBattle:
    """The aircraft of one raid, and the fire so far."""

    def __init__(
        self, table: Table, attacker: Force, defender: Force, target: str, units: list[str]
    ) -> None:
        self.table = table
        self.attacker = attacker
        self.defender = defender
        self.target = target
        cards = table.battle.units
        self.escorts = [name for name in units if cards[name].role == "fighter"]
        self._bombers = [name for name in units if cards[name].role != "fighter"]
        self.volleys: list[Volley] = []
        self.lost = {attacker.side: 0, defender.side: 0}

    @property
    def bombers(self) -> list[str]:
        """Those still flying."""
        return [name for name in self._bombers if name in self.attacker.air]

    def fire(
        self,
        stage: Stage,
        force: Force,
        between: tuple[str, str],
        dice: int,
        need: tuple[int, ...],
        weapon: Weapon = "gun",
    ) -> int:
        """Throw one volley, `between` the type that fires and its target, and return its hits."""
        rolls, hits = self.table.cup(force.side, stage, self.target).fire(dice, need)
        self.volleys.append(Volley(stage, force.side, *between, weapon, need, rolls, hits))
        return hits

    def dogfight(self, interceptors: list[str]) -> None:
        rules, cards = self.table.rules.raid, self.table.battle.units
        attacker, defender = self.attacker, self.defender
        losses: list[tuple[Force, str, int]] = []
        for escort, cap in zip(self.escorts, interceptors, strict=False):
            for force, name, foes, foe in (
                (attacker, escort, defender, cap),
                (defender, cap, attacker, escort),
            ):
                types, need = (cards[name].type, cards[foe].type), rules.dogfight.of(force.side)
                hits = self.fire("dogfight", force, types, force.air[name].steps, (need,))
                losses.append((foes, foe, hits))
        on_bombers = 0
        for cap in interceptors[len(self.escorts) :] if self._bombers else ():
            type_, need = cards[cap].type, rules.against_bombers.of(defender.side)
            steps = defender.air[cap].steps
            on_bombers += self.fire("intercept", defender, (type_, ""), steps, (need,))
            hits = self.fire("return_fire", attacker, ("", type_), 1, (rules.return_fire,))
            losses.append((defender, cap, hits))
        for force, name, hits in losses:
            self._shoot_down(force, name, hits)
        self.lose_bombers(on_bombers)

    def flak(self, points: int) -> int:
        """Fire flak. Returns the steps that it hit but that live to drop."""
        rules = self.table.rules.raid
        steps = sum([self.attacker.air[name].steps for name in self.bombers])
        dice = min(points // rules.flak_per_die, steps)
        if not dice:
            return 0
        need = rules.flak.of(self.defender.side)
        hits = self.fire("flak", self.defender, ("", ""), dice, (need,), "flak")
        before = hits * rules.flak_before_drop // 100
        self.lose_bombers(before)
        return hits - before

    def lose_bombers(self, steps: int) -> None:
        """Losses fall on the strongest unit, one at a time."""
        air = self.attacker.air
        for _ in range(steps):
            if flying := self.bombers:
                self._shoot_down(self.attacker, max(flying, key=lambda name: air[name].steps), 1)

    def _shoot_down(self, force: Force, name: str, steps: int) -> None:
        if steps:
            lost = remove_steps(force, name, steps)
            force.shot_down += lost
            self.lost[force.side] += lost
