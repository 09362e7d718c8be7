"""The pace at which the computer answers, which owes nothing to its secrets.

A step's time is fixed before any thinking begins, from what both sides know and from how fast the
host is running. Orders that are ready sooner wait for it.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Coroutine
from typing import Any, Final

from kubosen.bots.captain import Captain
from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.battle import Battle
from kubosen.server import jobs
from kubosen.server.settings import Settings
from kubosen.server.workers import Think
from kubosen.umpire.bot import Bot

BEAT_SECONDS: Final = 0.15  # ample for a bot that asks for no allowance
_USUAL_PIECES: Final = 160  # ships and air units
_FASTEST, _SLOWEST = 0.5, 4.0  # how far the host's speed may stretch an allowance
_MARGIN: Final = 1.2
_TRIAL_SHARE: Final = 0.03  # of an allowance, spent on timing the host
_log = logging.getLogger("kubosen")

# A whole step's orders from this bot. It deals with its own faults.
Planning = Callable[[Bot], Coroutine[Any, Any, list[Action]]]


def beat(battle: Battle) -> float:
    return BEAT_SECONDS * max(1.0, (len(battle.ships) + len(battle.units)) / _USUAL_PIECES)


def allowance(bot: Bot, view: View) -> float:
    """The seconds of thought that a bot asks for. It is not shown the view, which has secrets."""
    ask = getattr(bot, "allowance", None)
    return float(ask(view.battle, view.turn, view.step)) if ask else 0.0


class Pace:
    def __init__(self, think: Think, settings: Settings, workers: int) -> None:
        self._think, self._settings = think, settings
        # Held from the roll call to the last thought, so that no other game's bot comes between.
        self._desks: defaultdict[type, asyncio.Semaphore]
        self._desks = defaultdict(lambda: asyncio.Semaphore(workers))

    async def orders(self, bot: Bot, view: View, plan: Planning) -> list[Action]:
        """What `plan` gives, at the step's appointed time."""
        if not self._settings.paced:
            return await plan(bot)
        clock = asyncio.get_running_loop().time
        async with self._desks[type(bot)]:
            thought = await self._time_to_think(bot, view)
            began = clock()
            orders = await (_by(began + thought, bot, plan) if thought else plan(bot))
        seconds = thought + beat(view.battle)
        # If even these came late, all that shows is the power of two by which they did.
        while began + seconds < clock():
            seconds *= 2
        await asyncio.sleep(began + seconds - clock())
        return orders

    async def _time_to_think(self, bot: Bot, view: View) -> float:
        """Returns once a worker is ready, so that starting one takes none of that time."""
        wanted, most = allowance(bot, view), self._settings.think_seconds
        try:
            slowness = await self._think(most, jobs.roll_call, view, [], bot, wanted * _TRIAL_SHARE)
        except Exception:  # the thinking will meet the same fault, and report it
            slowness = _SLOWEST
        return min(most, wanted * _MARGIN * min(max(slowness, _FASTEST), _SLOWEST))


async def _by(deadline: float, bot: Bot, plan: Planning) -> list[Action]:
    """The bot's orders, or the captain's if it is still thinking then."""
    standby = await plan(Captain())
    try:
        async with asyncio.timeout_at(deadline):
            return await plan(bot)
    except TimeoutError:
        _log.warning("The %s ran out of time, and the captain gave its orders.", type(bot).__name__)
        return standby
