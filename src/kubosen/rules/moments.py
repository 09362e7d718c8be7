"""What an optional rule may do besides answering: act at a moment of the turn, and take orders.

The rules reach these through `rules.position.ask`, as they do a question. A moment may change the
state, roll with `table.cup` and tell events.
"""

from collections.abc import Callable, Iterable

from msgspec import Struct

from kubosen.model.actions import Action
from kubosen.model.hexes import Hex
from kubosen.model.state import Force, Marker, Strike
from kubosen.model.terms import Side, Step
from kubosen.rules.table import Table

Handler = Callable[[Table, Force, Action], None]


class Verb(Struct, frozen=True):
    """An optional rule's order. Like any other, it may change only the mover's force."""

    name: str
    words: int  # that follow it
    steps: tuple[Step, ...]
    carry_out: Handler  # raises `Refusal` before it changes anything
    legal: Callable[[Table, Force], Iterable[Action]]
    every: Callable[[Side], Iterable[Action]]  # that a side could ever give, for `rl/` to number
    standing: bool = False  # like battle orders, it can wait, so no step stops for it


class Moments:
    """In the order in which they come."""

    def verbs(self) -> list[Verb]:
        return []

    def laid_out(self, table: Table) -> None:
        """The pieces of a new game are on the table, and set-up is about to begin."""

    def turn_began(self, table: Table) -> None:
        """Reinforcements have come on, and Reorganisation is next."""

    def step_ending(self, table: Table, force: Force) -> None:
        """The side has ended `table.state.step`, and nothing has been rolled or shown for it."""

    def glimpsed(self, table: Table, owner: Force, marker: Marker) -> None:
        """A search has made its number against this marker, but not its `sure_need`."""

    def step_ended(self, table: Table, force: Force) -> None:
        """Its searches have been rolled, its moves shown or its aircraft serviced."""

    def strike_flown(self, table: Table, force: Force, strike: Strike, there: Hex) -> None:
        """It has attacked its target in that hex, or failed to. The odds count this too."""

    def combat_ended(self, table: Table) -> None:
        """The last thing in an action phase."""

    def returning(self, table: Table, force: Force) -> None:
        """In Return: the side has made its repairs, and its aircraft are about to land."""
