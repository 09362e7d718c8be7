"""What a worker does with a view and a log."""

from random import Random

from kubosen.bots.captain import Captain, Plan
from kubosen.fog.view import View
from kubosen.model.actions import Action, parse_action
from kubosen.model.events import Event
from kubosen.umpire.bot import Bot


def bot_orders(view: View, log: list[Event], bot: Bot, seed: str) -> list[Action]:
    orders = bot.orders(view, log, Random(seed))
    return [order if isinstance(order, Action) else parse_action(str(order)) for order in orders]


def staff_plan(view: View, log: list[Event], seed: str) -> Plan:
    """The same for the same position, however often it is asked for or undone to."""
    return Captain().plan(view, log, Random(f"{seed} {view.turn} {view.phase} {view.step}"))
