"""8.2 and 8.3: fighters and flak against one raid."""

from collections.abc import Mapping
from itertools import cycle
from operator import itemgetter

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
        self.marks: dict[int, str] = {}  # the ships attacked, by the volley's number
        self.sky = 0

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
        # Torpedo bombers draw the CAP down to them first.
        prey = sorted(self._bombers, key=lambda name: cards[name].role != "torpedo")
        on_bombers: dict[str, int] = {}
        for cap, name in zip(interceptors[len(self.escorts) :], cycle(prey), strict=False):
            fighter, bomber, steps = cards[cap].type, cards[name], defender.air[cap].steps
            need = rules.against_bombers.of(bomber.role).of(defender.side)
            hits = self.fire("intercept", defender, (fighter, bomber.type), steps, (need,))
            on_bombers[bomber.type] = on_bombers.get(bomber.type, 0) + hits
            hits = self.fire(
                "return_fire", attacker, (bomber.type, fighter), 1, (rules.return_fire,)
            )
            losses.append((defender, cap, hits))
        for force, name, hits in losses:
            self._shoot_down(force, name, hits)
        self.lose_bombers(on_bombers)

    def flak(self, points: int) -> dict[str, int]:
        """Fire flak. Returns the steps of each type that it hit but that live to drop."""
        rules, cards, air = self.table.rules.raid, self.table.battle.units, self.attacker.air
        # The dice are dealt round the bomber units, one to a step.
        steps = [(n, name) for name in self.bombers for n in range(air[name].steps)]
        dice: dict[str, int] = {}
        for _, name in sorted(steps, key=itemgetter(0))[: points // rules.flak_per_die]:
            dice[cards[name].type] = dice.get(cards[name].type, 0) + 1
        before, after = {}, {}
        for type_, count in dice.items():
            need = rules.flak.of(self.table.rules.aircraft[type_].role).of(self.defender.side)
            if need:
                hits = self.fire("flak", self.defender, ("", type_), count, (need,), "flak")
                before[type_] = hits * rules.flak_before_drop // 100
                after[type_] = hits - before[type_]
        self.lose_bombers(before)
        return after

    def lose_bombers(self, steps: Mapping[str, int]) -> None:
        """Each type's losses fall on its strongest unit, one at a time."""
        air, cards = self.attacker.air, self.table.battle.units
        for type_, count in steps.items():
            for _ in range(count):
                if flying := [n for n in self._bombers if n in air and cards[n].type == type_]:
                    self._shoot_down(self.attacker, max(flying, key=lambda n: air[n].steps), 1)

    def _shoot_down(self, force: Force, name: str, steps: int) -> None:
        if steps:
            force.shot_down += remove_steps(force, name, steps)
