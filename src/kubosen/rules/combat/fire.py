"""Fire, before and after a combat system has turned it into hits."""

from collections.abc import Callable

from msgspec import Struct

from kubosen.model.events import Engaged
from kubosen.model.rolls import Stage, Volley
from kubosen.model.ruleset import Condition
from kubosen.model.terms import Side, Weapon
from kubosen.rules.damage import Hit
from kubosen.rules.table import Table


class Shot(Struct, frozen=True, gc=False):
    """`count` steps, guns or torpedoes that fire together, each with the number `need`."""

    stage: Stage
    side: Side
    by: str
    at: str
    weapon: Weapon
    count: int
    need: tuple[int, ...]
    round: int = 0
    conditions: tuple[Condition, ...] = ()  # those of its target


# Settles shots that are fired at once, and gives a volley for each.
Throw = Callable[[list[Shot]], list[Volley]]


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
