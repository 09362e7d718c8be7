"""What a worker does with a view and a log."""

import time
from random import Random
from typing import Final

from kubosen.bots.advisers import StaffCaptain, advise
from kubosen.bots.captain import Plan
from kubosen.fog.view import View
from kubosen.model.actions import Action, parse_action
from kubosen.model.events import Event
from kubosen.umpire.bot import Bot

_SUMS_PER_SECOND: Final = 3_500_000  # on the machine for which bots state their allowances


def roll_call(_view: View, _log: list[Event], _bot: Bot, seconds: float) -> float:
    """Load a bot, and do `seconds` of fixed sums. Returns how many times that long they took."""
    began, sums = time.perf_counter(), dict[int, tuple[int, int]]()
    for n in range(int(seconds * _SUMS_PER_SECOND)):
        sums[n & 1023] = n, sums.get(n >> 1 & 1023, (0, 0))[0] + 1
    return (time.perf_counter() - began) / seconds if seconds else 1.0


def bot_orders(view: View, log: list[Event], bot: Bot, seed: str) -> list[Action]:
    orders = bot.orders(view, log, Random(seed))
    return [order if isinstance(order, Action) else parse_action(str(order)) for order in orders]


def staff_plan(view: View, log: list[Event], seed: str, staff: Bot | None = None) -> Plan:
    """The same for the same position, however often it is asked for or undone to."""
    return advise(staff or StaffCaptain(), view, log, staff_seed(view, seed))


def staff_seed(view: View, seed: str) -> str:
    return f"{seed} {view.turn} {view.phase} {view.step}"
