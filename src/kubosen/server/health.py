"""Whether the games can be kept: room on the disk, a write that works, and no damage."""

import asyncio
import logging
import sqlite3
import threading
import time
from contextlib import closing, suppress
from typing import Final

from kubosen.server.database import Database, open_existing
from kubosen.server.disk import diagnosis, examine, is_full
from kubosen.server.problems import CannotStart, Problem

# Anyone may ask, and a large file takes long to read, so each look is followed by a longer rest.
_REST: Final = 100
_WAIT_SECONDS: Final = 2  # for a look, before the last one's finding is given
_log = logging.getLogger("kubosen")


class HealthCheck:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._looking: asyncio.Task[None] | None = None
        self._next_look = 0.0
        self._closing = threading.Event()
        self._found = ""  # by the last look
        self._logged = ""

    async def is_good(self) -> bool:
        """The cause of a failure goes to the log, once."""
        database = self._database
        if self._looking is None and time.monotonic() >= self._next_look:
            self._looking = asyncio.create_task(self._look())
        if self._looking:
            await asyncio.wait([self._looking], timeout=_WAIT_SECONDS)
        if database.failing:
            await self._try_writing()
        fault = self._found
        if is_full(database.path.parent):
            fault = str(CannotStart("disk_full", folder=database.path.parent))
        elif database.damage:
            fault = str(diagnosis(database.damage, database.path))
        if fault and fault != self._logged:
            _log.error("%s", fault)
        self._logged = fault
        return not (fault or database.failing)

    async def close(self) -> None:
        self._closing.set()
        if self._looking:
            await self._looking

    async def _look(self) -> None:
        try:
            await self._try_writing()
            rest = _REST * await asyncio.to_thread(self._read_through)
            self._next_look = time.monotonic() + rest
        finally:
            self._looking = None

    async def _try_writing(self) -> None:
        with suppress(Problem):
            ((version,),) = await self._database.read("PRAGMA user_version")
            await self._database.write([(f"PRAGMA user_version = {int(version)}", ())])

    def _read_through(self) -> float:
        """On a connection of its own, which holds up no order. The CPU time that it took."""
        path, began = self._database.path, time.thread_time()
        try:
            with closing(open_existing(path)) as connection:
                connection.set_progress_handler(self._closing.is_set, 100_000)
                examine(connection)
            self._found = ""
        except (OSError, sqlite3.Error) as error:
            self._found = str(diagnosis(error, path))
        return time.thread_time() - began
