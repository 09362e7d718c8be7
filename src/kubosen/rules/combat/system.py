"""What a combat system is: it fights an action, and says what to expect of one.

Who fires at whom, with what number, breaking off and what hits do are the same under every system.
A system says how the dice turn that into results.
"""

from abc import ABC, abstractmethod

from msgspec import Struct

from kubosen.model.battle import Battle, ShipCard, UnitCard
from kubosen.model.events import Interception
from kubosen.model.hexes import Hex
from kubosen.model.rolls import Roll
from kubosen.model.state import Force, Marker
from kubosen.model.terms import ENEMY, Priority, Side, Weapon
from kubosen.rules.aircraft import set_status
from kubosen.rules.combat import bombing, gunnery
from kubosen.rules.combat.air_combat import AirBattle
from kubosen.rules.combat.fire import Fire, Shot, Throw
from kubosen.rules.damage import Hit, Judge
from kubosen.rules.pieces import flak_over, home_hex
from kubosen.rules.table import Table


class Target(Struct, frozen=True):
    """What a raid has found."""

    name: str  # a label or a base
    hex: Hex
    marker: Marker | None
    ships: tuple[str, ...] = ()  # for a recorded strike, those that it is known to have attacked


class Combat(ABC):
    """Expectations are means, for planning. Damage is in points of hull."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.rules = battle.rules

    def raid(
        self, table: Table, force: Force, flights: dict[str, Priority], target: Target
    ) -> Fire:
        """From the moment that these units find the target. It removes the steps shot down."""
        enemy, marker = table.state.forces[ENEMY[force.side]], target.marker
        interceptors = self._scramble(table, enemy, target, len(flights))
        throw = self.throw(table, force.side, target.name)
        air = AirBattle(table, force, enemy, target.name, list(flights), throw)
        if interceptors:
            air.dogfight(interceptors)
        after_drop = air.flak(flak_over(self.battle, enemy, marker or target.name))
        hits = []
        if marker is None:
            air.bomb_base()
        elif not marker.dummy:
            hits = self.bomb_ships(table, air, flights, target.ships or marker.ships)
        air.lose_bombers(after_drop)
        bonus = bombing.sky_bonus(self.rules, air.sky)
        ships: list[tuple[str, ...]] = [(air.marks.get(n, ""),) for n in range(len(air.volleys))]
        return Fire(air.volleys, hits, interceptors, air.sky, bonus, ships)

    def _scramble(self, table: Table, enemy: Force, target: Target, raiders: int) -> list[str]:
        """8.1: the CAP units that engage. They go to the landing box, and the rest stay up."""
        rules, air = self.rules.raid, enemy.air
        own = target.marker.ships if target.marker else (target.name,)
        aloft = [
            name
            for name, unit in air.items()
            if unit.status == "cap" and home_hex(self.battle, enemy, unit.home) == target.hex
        ]
        warned = rules.radar_warning and target.marker and self._has_radar(own)
        bonus = rules.radar_warning if warned else 0
        needs = {
            name: bonus + (rules.intercept_own if air[name].home in own else rules.intercept_other)
            for name in sorted(aloft, key=lambda name: air[name].home not in own)
        }
        most = raiders * rules.interceptors_per_unit
        rolls = self.intercept(table, enemy.side, target.name, needs, most)
        if rolls:
            when = table.now(enemy.side, "8.1")
            table.tell(Interception(*when, target.name, target.hex, tuple(rolls)))
        engaged = [roll.piece for roll in rolls if roll.made]
        for name in engaged:
            set_status(enemy, name, "landing")
        return engaged

    def _has_radar(self, ships: tuple[str, ...]) -> bool:
        return any(self.battle.ships[name].entry.radar for name in ships)

    def salvo(self, table: Table, force: Force, place: Hex, marks: list[str], round_: int) -> Fire:
        """One side's fire at these enemy ships in one round. Round 0 is the surprise."""
        subject = f"{self.battle.board.numbers[place]}-{round_}"
        throw = self.throw(table, force.side, subject)
        return gunnery.open_fire(table, force, place, marks, round_, subject, throw)

    def bombard(self, table: Table, force: Force, base: str, guns: dict[str, int]) -> Fire:
        """`guns` has each ship's bombardment strength."""
        side, need, cards = force.side, (self.rules.bases.bombard,), self.battle.ships
        shots = [
            Shot("bombard", side, cards[name].type, base, "shell", count, need)
            for name, count in guns.items()
        ]
        return Fire(self.throw(table, side, base)(shots), ships=[(name,) for name in guns])

    @abstractmethod
    def approach(self, table: Table, side: Side, target: str, needs: dict[str, int]) -> list[Roll]:
        """Whether each of these units, with its number, finds the target."""

    @abstractmethod
    def intercept(
        self, table: Table, side: Side, target: str, needs: dict[str, int], most: int
    ) -> list[Roll]:
        """Which of these CAP units, taken in order, meet the raid: no more than `most`."""

    @abstractmethod
    def throw(self, table: Table, side: Side, subject: str) -> Throw:
        """What settles the fire in one raid, round or bombardment by this side."""

    @abstractmethod
    def bomb_ships(
        self, table: Table, air: AirBattle, flights: dict[str, Priority], fleet: tuple[str, ...]
    ) -> list[Hit]:
        """8.4: the attack of the bombers that are left."""

    @abstractmethod
    def judge(self, table: Table, owner: Side, piece: str, hits: int) -> Judge:
        """What settles the armour and the mishaps of this many hits on a ship or an airfield."""

    @abstractmethod
    def harm(self, weapon: Weapon, firer: Side) -> float:
        """The damage of one hit."""

    @abstractmethod
    def sting(self, unit: UnitCard, mark: ShipCard) -> float:
        """The damage that one step does, if it attacks this ship while she is under way."""

    @abstractmethod
    def runway_hits(self, night: bool) -> float:
        """For each step that attacks an airfield."""

    @abstractmethod
    def cap_toll(self, defender: Side) -> float:
        """The bomber steps lost to each step of fighters that reaches them."""

    @abstractmethod
    def flak_toll(self, defender: Side) -> float:
        """The bomber steps lost to each point of flak."""

    @abstractmethod
    def gunfire(self, ship: ShipCard, night: bool) -> float:
        """The damage that a sound ship's guns do in one round."""

    @abstractmethod
    def torpedoes(self, ship: ShipCard, night: bool) -> float:
        """The damage that all her torpedoes do."""
