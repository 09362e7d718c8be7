"""Trying orders on what a side knows, where no roll or sighting can be learned."""

from collections.abc import Sequence

from kubosen.fog.choices import outline_table
from kubosen.fog.view import View
from kubosen.model.actions import END, Action
from kubosen.rules.steps import apply
from kubosen.rules.table import Refusal
from kubosen.server.problems import Illegal


def rehearse(view: View, actions: Sequence[Action]) -> None:
    """Raise `Illegal` for the first order that the side could know to be so."""
    table = outline_table(view)
    for index, action in enumerate(actions):
        # Whose step comes next is up to the dice, so nothing may follow `end`.
        if index and actions[index - 1] == END:
            raise Illegal(Refusal("after_end", order=str(action)), str(action))
        if action != END:
            try:
                apply(table, action)
            except Refusal as refusal:
                raise Illegal(refusal, str(action), view) from None
