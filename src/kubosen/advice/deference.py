"""The staff leaves alone what a player has chosen for himself."""

from collections.abc import Container, Iterable

from msgspec.structs import replace

from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.state import Marker


def deferring(view: View, plan: Iterable[Action], his: Container[str]) -> list[Action]:
    """The plan, less what would overrule him. `his` are the battle orders that he has given."""

    def overrules(order: Action) -> bool:
        if order.verb == "orders" and (fleet := view.own.markers.get(order.piece)):
            return _battle_orders(fleet) in his
        # A plan ends its step, so a strike that can still be aimed is one that he launched.
        return order.verb == "aim" and order.piece in {
            each.piece for each in view.actions if (each.verb, each.target) == ("aim", order.target)
        }

    return [order for order in plan if not overrules(order)]


def inherited(view: View, his: Container[str]) -> set[str]:
    """The battle orders of fleets that have just split from one that sails under his own."""
    return {
        _battle_orders(fleet)
        for fleet in view.own.markers.values()
        if fleet.parent and _battle_orders(replace(fleet, id=fleet.parent)) in his
    }


def _battle_orders(fleet: Marker) -> str:
    bombard = "bombard" if fleet.bombard else ""
    return str(Action("orders", fleet.id, fleet.stance, fleet.priority, bombard))
