"""The bots that can serve as a player's staff: each gives a plan, and a reason for it."""

from collections.abc import Sequence
from random import Random
from typing import Final, Literal, get_args

from kubosen.bots.captain import Captain, Plan
from kubosen.fog.view import View
from kubosen.model.actions import END, Action, parse_action
from kubosen.model.events import Event
from kubosen.umpire.bot import Bot

Adviser = Literal["captain", "admiral"]
ADVISERS: Final[tuple[Adviser, ...]] = get_args(Adviser)
_PLANS: Final = ("doctrine", "duel", "cover", "stand-off", "feint", "hold", "gun-run")


def advise(adviser: Bot, view: View, log: Sequence[Event], seed: str) -> Plan:
    """The rest of the step. Doctrine's reason serves for orders that are doctrine's too."""
    if isinstance(adviser, Captain):
        return adviser.plan(view, log, Random(seed))
    given = adviser.orders(view, log, Random(seed))
    orders = [order if isinstance(order, Action) else parse_action(order) for order in given]
    orders += [END] * (END not in orders)
    reason = getattr(adviser, "reason", None)
    if reason and reason.plan in _PLANS:
        details: dict[str, str | int] = {"percent": min(99, max(1, round(100 * reason.chance)))}
        return Plan(tuple(orders), f"staff.plan.{reason.plan}", details)
    doctrine = Captain().plan(view, log, Random(seed))
    if set(doctrine.orders) == set(orders):
        return Plan(tuple(orders), doctrine.reason, doctrine.details)
    return Plan(tuple(orders), "staff.routine", {})
