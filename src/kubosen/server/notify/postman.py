"""A letter is stored with the change that calls for it, and sent later."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Final

from msgspec.structs import replace

from kubosen.model.terms import SIDES
from kubosen.server.hall import Hall, Transaction
from kubosen.server.match import Match
from kubosen.server.notify import addresses, mailboxes, outbox, schedule
from kubosen.server.notify.addresses import Address, addresses_of
from kubosen.server.notify.letters import compose
from kubosen.server.notify.outbox import Letter
from kubosen.server.notify.services import SERVICES, Service, Services
from kubosen.server.problems import Problem

RETRY_SECONDS: Final = (30, 120, 600, 1800, 7200, 21600, 43200)
_AT_ONCE: Final = 4  # for each service, so that a slow one holds up no other
_LONGEST_NAP_SECONDS: Final = 60
_CLOSING_SECONDS: Final = 5
_log = logging.getLogger("kubosen")


async def _in_own_thread(work: Callable[[], bool]) -> bool:
    """Not a pool's: a service that hangs must hold up neither games being opened nor a shutdown."""
    outcome: Future[bool] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            _log.error("A notification raised %s", type(error).__name__)
            outcome.set_result(False)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(outcome)


class Postman:
    def __init__(self, hall: Hall) -> None:
        self.services = Services(hall.settings)
        self._hall = hall
        self._bell = asyncio.Event()
        self._looking = asyncio.Lock()
        self._rounds: asyncio.Task[None] | None = None
        self._out: dict[Service, dict[int, asyncio.Task[None]]] = {s: {} for s in SERVICES}

    def open(self) -> None:
        if any(map(self.services.offers, SERVICES)):
            self._rounds = asyncio.create_task(self._make_rounds())

    async def close(self) -> None:
        """A letter on its way gets a moment to arrive, or it would be sent again at the start."""
        if self._rounds:
            self._rounds.cancel()
            await asyncio.wait([self._rounds])
        if tasks := self._under_way():
            for task in (await asyncio.wait(tasks, timeout=_CLOSING_SECONDS))[1]:
                task.cancel()
            await asyncio.wait(tasks)

    async def settled(self) -> None:
        """Wait until every letter that is due has been tried."""
        while True:
            await self._set_out()
            if not (tasks := self._under_way()):
                return
            await asyncio.wait(tasks)

    def ring(self) -> None:
        self._bell.set()

    def notice(self, before: Match, change: Transaction) -> None:
        for side in SIDES:
            change.writes += mailboxes.changes(before, change.match, side)
            if letters := [*schedule.letters_for(self._hall, before, change.match, side)]:
                change.writes += letters
                self.ring()

    def _under_way(self) -> list[asyncio.Task[None]]:
        return [task for tasks in self._out.values() for task in tasks.values()]

    async def _make_rounds(self) -> None:
        while True:
            self._bell.clear()
            nap: float = _LONGEST_NAP_SECONDS
            with suppress(Problem):  # the database is failing, and has said so
                nap = await self._set_out()
            with suppress(TimeoutError):
                async with asyncio.timeout(nap):
                    await self._bell.wait()

    async def _set_out(self) -> float:
        """Start on the letters that are due. Seconds until the next is."""
        nap: float = _LONGEST_NAP_SECONDS
        async with self._looking:
            for service, out in self._out.items():
                # One that arrives while the rows are being read must not look unsent.
                busy = set(out)
                for letter in await outbox.earliest(self._hall.database, service, _AT_ONCE + 1):
                    wait = letter.due - self._hall.clock()
                    if wait > 0:
                        nap = min(nap, wait)
                    elif letter.number not in busy and len(out) < _AT_ONCE:
                        out[letter.number] = asyncio.create_task(self._carry(service, letter))
        return nap

    async def _carry(self, service: Service, letter: Letter) -> None:
        hall = self._hall
        try:
            write = outbox.done(letter)
            if not await self._deliver(service, letter):
                again = RETRY_SECONDS[letter.tries : letter.tries + 1]
                fate = "will be tried again" if again else "is given up"
                _log.warning("Game %s: a %s message failed, and %s", letter.game, service, fate)
                write = outbox.put_off(letter, hall.clock() + again[0]) if again else write
            # Until the disk knows, the letter stays in hand and is not sent twice.
            while True:
                with suppress(Problem):
                    return await hall.database.write([write])
                await asyncio.sleep(RETRY_SECONDS[0])
        finally:
            del self._out[service][letter.number]
            self.ring()

    async def _deliver(self, service: Service, letter: Letter) -> bool:
        """False if it should be tried again."""
        try:
            match = await self._hall.match(letter.game)
            address = addresses_of(match, letter.side).get(service)
            # The host may have taken the service away since.
            if address is None or not self.services.allows(service, address.text):
                return True
            key = ""
            if letter.kind == "key":
                key = await mailboxes.key_for(
                    self._hall.database, match, address.text, letter.number
                )
            title, body = compose(match, letter.side, service, address, letter.kind, key)
        except Problem as problem:
            return problem.code != "storage"
        except Exception as error:
            self._hall.fault(f"Game {letter.game}: a message could not be written", error)
            return True
        sent = await _in_own_thread(partial(self.services.send, service, address.text, title, body))
        with suppress(Problem):  # the game may have been deleted meanwhile
            await self._note(service, letter, address, sent=sent)
        return sent

    async def _note(self, service: Service, letter: Letter, to: Address, *, sent: bool) -> None:
        """Keep the outcome with the address, for its owner to see."""
        async with self._hall.change(letter.game) as change:
            address = addresses_of(change.match, letter.side).get(service)
            if address and address.text == to.text:
                noted = replace(address, last="sent" if sent else "failed")
                addresses.keep(change.match, letter.side, service, noted)
