"""What combat and flying have left on the enemy: the hits seen, and the aircraft spent."""

from collections import Counter
from collections.abc import Sequence
from math import fsum

from msgspec import Struct
from msgspec.structs import replace

from kubosen.belief.clues import Names
from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex
from kubosen.model.rolls import Volley
from kubosen.model.state import UNAIMED, State
from kubosen.model.terms import ENEMY, Side, Speed, Weapon
from kubosen.rules.combat import combat_of
from kubosen.rules.dice import Dice
from kubosen.rules.setup import fresh_force
from kubosen.rules.table import Table
from kubosen.rules.targets import Aim


class Sortie(Struct, frozen=True):
    """A launch from a base, or from the carriers under these labels."""

    turn: int
    origin: Hex
    base: str = ""
    labels: Names = frozenset()
    long_range: bool = False


class AirLoss(Struct, frozen=True):
    type: str
    steps: int
    homes: tuple[str, ...]  # where it most likely flew from


class Traces(Struct):
    """A report names ships by type, so which sister took a hit is a guess."""

    hits: dict[str, tuple[Weapon, ...]] = {}
    last_hit: dict[str, int] = {}  # the turn
    torpedoes_fired: Names = frozenset()
    bombarded: Names = frozenset()
    dashed: Names = frozenset()
    speed: dict[str, Speed] = {}  # by label: the slowest that fits its last move, until it is hit
    base_hits: dict[str, int] = {}  # in all
    base_damage: dict[str, int] = {}
    sorties: tuple[Sortie, ...] = ()
    air_losses: tuple[AirLoss, ...] = ()
    engaged: dict[Hex, int] = {}  # CAP units that have fought in this turn
    lost_dummies: int = 0  # that may come back
    surprised: Names = frozenset()  # labels, in this phase
    just_met: Names = frozenset()  # uncontacted until a fleet ran into them in this step
    sailed: Names = frozenset()  # labels that have had their move in this turn
    merged: tuple[Names, ...] = ()  # in this turn: one fleet under each set of labels is halted
    scuttled: tuple[Hex, ...] = ()  # in this turn, so that a marker may have gone without merging
    landings: tuple[tuple[int, Names], ...] = ()  # loads, and the ships most likely there

    @classmethod
    def begin(cls, battle: Battle) -> "Traces":
        # The first turn's beginning is read as a Return's repairs, like every other's.
        repair = battle.rules.bases.repair
        damaged = [base for base in battle.bases.values() if base.entry.damage]
        return cls(base_damage={base.id: base.entry.damage + repair for base in damaged})

    def copy(self) -> "Traces":
        return replace(
            self,
            hits=self.hits.copy(),
            last_hit=self.last_hit.copy(),
            engaged=self.engaged.copy(),
            speed=self.speed.copy(),
            base_hits=self.base_hits.copy(),
            base_damage=self.base_damage.copy(),
        )

    def under_fire(
        self, battle: Battle, side: Side, turn: int, ships: Sequence[str], volleys: Sequence[Volley]
    ) -> None:
        """Share out the volleys of a combat among the ships of `side` that were in it."""
        sisters: dict[str, list[str]] = {}
        for name in ships:
            sisters.setdefault(battle.ships[name].type, []).append(name)
        aims, shots = self._aims(battle, side, sisters), Counter[str]()
        for volley in volleys:
            if volley.side is side:
                if volley.weapon == "torpedo":
                    self.torpedoes_fired |= set(sisters.get(volley.by, ()))
                continue
            if volley.at not in sisters:
                continue
            if volley.stage == "attack":
                mark = aims[volley.at].next_mark(UNAIMED, volley.weapon)
                aims[volley.at].hit(mark, volley.weapon, volley.hits)
                name = mark.id
            else:
                name = sisters[volley.at][shots[volley.at] % len(sisters[volley.at])]
                shots[volley.at] += 1
            if volley.hits:
                self.hits[name] = self.hits.get(name, ()) + (volley.weapon,) * volley.hits
                self.last_hit[name] = turn

    def _aims(self, battle: Battle, side: Side, sisters: dict[str, list[str]]) -> dict[str, Aim]:
        """By type: how the rules share bombers among these sisters, with the hits seen so far."""
        force, harm = fresh_force(battle, side, battle.scenario.turns), combat_of(battle).harm
        for name, weapons in self.hits.items():
            damage = round(fsum([harm(weapon, ENEMY[side]) for weapon in weapons]))
            afloat = min(force.ships[name].damage + damage, battle.ships[name].kind.hull - 1)
            force.ships[name] = replace(force.ships[name], damage=afloat)
        table = Table(battle, State({side: force}, night=False), Dice(b""))
        return {type_: Aim(table, force, tuple(names)) for type_, names in sisters.items()}

    def sink(self, ship: str, sisters: Sequence[str]) -> None:
        """She was the one that was hit hardest."""
        worst = max([ship, *sisters], key=lambda name: len(self.hits.get(name, ())))
        hers = self.hits.pop(ship, ())
        if worst != ship:
            self.hits[worst] = hers

    def hit_base(self, battle: Battle, base: str, hits: int) -> None:
        most = battle.bases[base].entry.most_damage
        self.base_hits[base] = self.base_hits.get(base, 0) + hits
        self.base_damage[base] = min(most, self.base_damage.get(base, 0) + hits)

    def new_turn(self, battle: Battle, turn: int) -> None:
        repair = battle.rules.bases.repair
        self.base_damage = {name: max(0, n - repair) for name, n in self.base_damage.items()}
        self.sorties = tuple([s for s in self.sorties if turn - s.turn <= 2 + s.long_range])
        self.engaged, self.merged, self.scuttled = {}, (), ()
        self.surprised = self.just_met = self.sailed = frozenset()

    def rename(self, stacks: list[tuple[Names, Names]]) -> None:
        def follow(labels: Names) -> Names:
            kept = labels.difference(*[old for old, _ in stacks])
            return kept.union(*[new for old, new in stacks if old & labels])

        self.sorties = tuple([replace(s, labels=follow(s.labels)) for s in self.sorties])
        self.merged = tuple(map(follow, self.merged))
        for old, _ in stacks:
            for label in old:
                self.speed.pop(label, None)
