"""The staff leaves alone what a player has chosen for himself."""

from collections.abc import Container, Iterable

from kubosen.fog.view import View
from kubosen.model.actions import Action


def deferring(view: View, plan: Iterable[Action], his: Container[str]) -> list[Action]:
    """The plan, less what would overrule him. `his` are the battle orders that he has given."""

    def overrules(order: Action) -> bool:
        if order.verb == "orders" and (fleet := view.own.markers.get(order.piece)):
            bombard = "bombard" if fleet.bombard else ""
            return str(Action("orders", fleet.id, fleet.stance, fleet.priority, bombard)) in his
        # A plan ends its step, so a strike that can still be aimed is one that he launched.
        return order.verb == "aim" and order.piece in {
            each.piece for each in view.actions if (each.verb, each.target) == ("aim", order.target)
        }

    return [order for order in plan if not overrules(order)]
