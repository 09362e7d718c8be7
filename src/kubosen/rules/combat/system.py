"""What a combat system is: it fights an action, and says what to expect of one.

Who meets whom, finding the target, breaking off and what hits do are the same under every system.
"""

from abc import ABC, abstractmethod

from msgspec import Struct

from kubosen.model.battle import Battle, ShipCard, UnitCard
from kubosen.model.events import Engaged, Volley
from kubosen.model.hexes import Hex
from kubosen.model.state import Force, Marker
from kubosen.model.terms import Priority, Side, Weapon
from kubosen.rules.damage import Hit
from kubosen.rules.table import Table


class Target(Struct, frozen=True):
    """What a raid has found."""

    name: str  # a label or a base
    hex: Hex
    marker: Marker | None
    ships: tuple[str, ...] = ()  # for a recorded strike, those that it is known to have attacked


class Fire(Struct):
    """What was fired, for the report, and the hits on ships that have yet to take effect."""

    volleys: list[Volley]
    hits: list[Hit] = []
    interceptors: list[str] = []  # the CAP units that met a raid
    sky: int = 0
    sky_bonus: int = 0
    ships: list[tuple[str, ...]] = []  # for each volley, those that fired or were fired at

    def engaged(self, table: Table, side: Side, rule: str) -> list[Engaged]:
        """What `side` alone is told after the report, if any of its ships is in it."""
        own = table.state.forces[side].ships
        named = tuple([next((name for name in ships if name in own), "") for ships in self.ships])
        return [Engaged(*table.now(side, rule), named)] if any(named) else []


class Combat(ABC):
    """Expectations are means, for planning. Damage is in points of hull."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.rules = battle.rules

    @abstractmethod
    def raid(
        self, table: Table, force: Force, flights: dict[str, Priority], target: Target
    ) -> Fire:
        """From the moment that these units find the target. It removes the steps shot down."""

    @abstractmethod
    def salvo(self, table: Table, force: Force, place: Hex, marks: list[str], round_: int) -> Fire:
        """One side's fire at these enemy ships in one round. Round 0 is the surprise."""

    @abstractmethod
    def bombard(self, table: Table, force: Force, base: str, guns: dict[str, int]) -> Fire:
        """`guns` has each ship's bombardment strength."""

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
