"""The bots that can serve as a player's staff: each gives a plan, and a reason for it."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Final, Literal, get_args

from kubosen.belief import Belief
from kubosen.bots.bot import shipped_bot
from kubosen.bots.captain import Captain, Plan
from kubosen.bots.captain.intelligence import correct_plot
from kubosen.bots.captain.situation import Situation
from kubosen.fog.view import View
from kubosen.model.actions import END, Action, parse_action
from kubosen.model.events import Event
from kubosen.umpire.bot import Bot

Adviser = Literal["captain", "admiral"]
ADVISERS: Final[tuple[Adviser, ...]] = get_args(Adviser)


class StaffCaptain(Captain):
    """A player sees the belief's odds beside his staff's targets, so the two must agree."""

    def appreciate(self, view: View, log: Sequence[Event], rng: Random) -> Situation:
        now = super().appreciate(view, log, rng)
        if now.legal("strike"):
            correct_plot(now, Belief(view, log))
        return now


def adviser_named(name: Adviser) -> Bot:
    return StaffCaptain() if name == "captain" else shipped_bot(name)


def advise(adviser: Bot, view: View, log: Sequence[Event], seed: str) -> Plan:
    """The rest of the step. Doctrine's reason serves for orders that are doctrine's too."""
    if isinstance(adviser, Captain):
        return adviser.plan(view, log, Random(seed))
    given = adviser.orders(view, log, Random(seed))
    orders = [order if isinstance(order, Action) else parse_action(order) for order in given]
    orders += [END] * (END not in orders)
    if reason := getattr(adviser, "reason", None):
        details: dict[str, str | int] = {"percent": min(99, max(1, round(100 * reason.chance)))}
        return Plan(tuple(orders), f"staff.plan.{reason.plan}", details)
    doctrine = StaffCaptain().plan(view, log, Random(seed))
    if set(doctrine.orders) == set(orders):
        return Plan(tuple(orders), doctrine.reason, doctrine.details)
    return Plan(tuple(orders), *_departure(view, orders, doctrine.orders))


def _departure(
    view: View, orders: Sequence[Action], doctrine: Sequence[Action]
) -> tuple[str, dict[str, str | int]]:
    """How the orders depart from doctrine's."""

    def flown(plan: Sequence[Action]) -> Counter[str]:
        return Counter(order.target for order in plan if order.verb in ("strike", "send", "cap"))

    ours, theirs = flown(orders), flown(doctrine)
    if ours != theirs and view.step == "cap":
        return f"staff.departure.{'more_cap' if ours - theirs else 'less_cap'}", {}
    if added := ours - theirs:
        return "staff.departure.strike", {"target": added.most_common(1)[0][0]}
    if ours != theirs:
        return "staff.departure.hold_back", {}
    step = view.step if view.step in ("setup", "search", "reorganise") else "other"
    return f"staff.departure.{step}", {}
