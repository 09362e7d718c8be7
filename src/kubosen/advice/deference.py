"""The staff leaves alone what a player has chosen for himself."""

from collections.abc import Container, Iterable
from typing import Final

from msgspec.structs import replace

from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.state import Force, Marker

# The orders that hold until they are changed.
LASTING: Final = ("orders", "arm", "hunt")


def deferring(view: View, plan: Iterable[Action], his: Container[str]) -> list[Action]:
    """The plan, less what would overrule him. `his` are the lasting orders that he has given."""
    in_force = _in_force(view.own)

    def overrules(order: Action) -> bool:
        if old := in_force.get((order.verb, order.piece)):
            return str(old) in his
        # A plan ends its step, so a strike that can still be aimed is one that he launched.
        return order.verb == "aim" and order.piece in {
            each.piece for each in view.actions if (each.verb, each.target) == ("aim", order.target)
        }

    return [order for order in plan if not overrules(order)]


def inherited(view: View, his: Container[str]) -> set[str]:
    """The battle orders of fleets that have just split from one that sails under his own."""
    return {
        str(_battle_orders(fleet))
        for fleet in view.own.markers.values()
        if fleet.parent and str(_battle_orders(replace(fleet, id=fleet.parent))) in his
    }


def _in_force(own: Force) -> dict[tuple[str, str], Action]:
    """Each piece's lasting orders as they stand, by verb and piece."""
    homes = {unit.home for unit in own.air.values()}
    orders = [*map(_battle_orders, own.markers.values())]
    orders += [Action("arm", h, "land" if h in own.arms.wanted else "ships") for h in homes]
    orders += [Action("hunt", patrol.id, patrol.quarry) for patrol in own.submarines]
    return {(order.verb, order.piece): order for order in orders}


def _battle_orders(fleet: Marker) -> Action:
    bombard = "bombard" if fleet.bombard else ""
    return Action("orders", fleet.id, fleet.stance, fleet.priority, bombard)
