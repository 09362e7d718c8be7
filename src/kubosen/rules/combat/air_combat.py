"""8.2 to 8.4: fighters and flak against one raid, and its bombs."""

from collections.abc import Mapping
from itertools import cycle
from operator import itemgetter

from kubosen.model.battle import ShipCard
from kubosen.model.rolls import Volley
from kubosen.model.ruleset import adjusted
from kubosen.model.state import Force
from kubosen.rules.combat.bombing import in_this_light
from kubosen.rules.combat.fire import Shot, Throw
from kubosen.rules.damage import Hit, remove_steps
from kubosen.rules.position import ask
from kubosen.rules.table import Table
from kubosen.rules.targets import Aim


class AirBattle:
    """The aircraft of one raid, and the fire so far."""

    def __init__(
        self,
        table: Table,
        attacker: Force,
        defender: Force,
        target: str,
        units: list[str],
        throw: Throw,
    ) -> None:
        self.table = table
        self.attacker = attacker
        self.defender = defender
        self.target = target
        self.throw = throw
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

    def fire(self, shots: list[Shot]) -> list[int]:
        """The hits of each of these shots, which are fired at once."""
        volleys = self.throw(shots)
        self.volleys += volleys
        return [volley.hits for volley in volleys]

    def dogfight(self, interceptors: list[str]) -> None:
        rules, cards = self.table.rules.raid, self.table.battle.units
        attacker, defender = self.attacker, self.defender
        shots: list[Shot] = []
        victims: list[tuple[Force, str]] = []
        for escort, cap in zip(self.escorts, interceptors, strict=False):
            for force, name, foes, foe in (
                (attacker, escort, defender, cap),
                (defender, cap, attacker, escort),
            ):
                types, steps = (cards[name].type, cards[foe].type), force.air[name].steps
                edge = cards[name].quality - cards[foe].quality
                need = adjusted(rules.dogfight.of(force.side), edge)
                shots.append(Shot("dogfight", force.side, *types, "gun", steps, (need,)))
                victims.append((foes, foe))
        # Torpedo bombers draw the CAP down to them first.
        prey = sorted(self._bombers, key=lambda name: cards[name].role != "torpedo")
        for cap, name in zip(interceptors[len(self.escorts) :], cycle(prey), strict=False):
            fighter, bomber, steps = cards[cap].type, cards[name].type, defender.air[cap].steps
            usual = rules.against_bombers.of(cards[name].role).of(defender.side)
            need = adjusted(usual, cards[cap].quality)
            shots += [
                Shot("intercept", defender.side, fighter, bomber, "gun", steps, (need,)),
                Shot("return_fire", attacker.side, bomber, fighter, "gun", 1, (rules.return_fire,)),
            ]
            victims += [(attacker, name), (defender, cap)]
        on_bombers: dict[str, int] = {}
        for shot, victim, hits in zip(shots, victims, self.fire(shots), strict=True):
            if shot.stage == "intercept":
                on_bombers[shot.at] = on_bombers.get(shot.at, 0) + hits
            else:
                self._shoot_down(*victim, hits)
        self.lose_bombers(on_bombers)

    def flak(self, points: int) -> dict[str, int]:
        """Fire flak. Returns the steps of each type that it hit but that live to drop."""
        rules, cards, air = self.table.rules.raid, self.table.battle.units, self.attacker.air
        # The dice are dealt round the bomber units, one to a step.
        steps = [(n, name) for name in self.bombers for n in range(air[name].steps)]
        dice: dict[str, int] = {}
        for _, name in sorted(steps, key=itemgetter(0))[: points // rules.flak_per_die]:
            dice[cards[name].type] = dice.get(cards[name].type, 0) + 1
        side, kinds = self.defender.side, self.table.rules.aircraft
        shots = [
            Shot("flak", side, "", type_, "flak", count, (need,))
            for type_, count in dice.items()
            if (need := rules.flak.of(kinds[type_].role).of(side))
        ]
        before, after = {}, {}
        for shot, hits in zip(shots, self.fire(shots), strict=True):
            before[shot.at] = hits * rules.flak_before_drop // 100
            after[shot.at] = hits - before[shot.at]
        self.lose_bombers(before)
        return after

    def bomb_base(self) -> None:
        table, force, cards = self.table, self.attacker, self.table.battle.units
        need = ask(table).runway_need
        self.fire(
            [
                Shot(
                    "attack",
                    force.side,
                    cards[n].type,
                    self.target,
                    "bomb",
                    force.air[n].steps,
                    in_this_light(table.rules, table.night, (need(force, n),)),
                )
                for n in self.bombers
            ]
        )

    def strike(self, aim: Aim, mark: ShipCard, volley: Volley) -> list[Hit]:
        """Record one unit's attack on a ship."""
        self.marks[len(self.volleys)] = mark.id
        self.volleys.append(volley)
        aim.hit(mark, volley.weapon, volley.hits)
        return [Hit(mark.id, volley.weapon)] * volley.hits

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
