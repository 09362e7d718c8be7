"""Thinking happens in other processes, where it stalls no game and can be stopped.

A worker is sent one side's view and log, and so never holds a secret of the other's.
"""

import asyncio
import math
import os
import pickle
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, Final, Protocol, TypeVar

from msgspec.structs import replace

from kubosen.afteraction import decisions
from kubosen.fog.view import View
from kubosen.model.battle import Battle
from kubosen.model.events import Event
from kubosen.server import jobs, worker

T = TypeVar("T")

_MOST_WORKERS: Final = 16
_IDLE_SECONDS: Final = 300
# A bot gives way to a person, but not so far that a busy machine starves it of its time to think.
_NICENESS: Final[dict[object, int]] = {
    jobs.bot_orders: 7,
    jobs.roll_call: 7,
    decisions.first_look: 14,
    decisions.second_look: 14,
}


class Think(Protocol):
    async def __call__(
        self, seconds: float, job: Callable[..., T], view: View, log: list[Event], *more: object
    ) -> T:
        """`job(view, log, *more)`, or `TimeoutError` once it has run for `seconds`."""


class WorkerDied(Exception):
    pass


def usual_workers() -> int:
    """One for each core that this process may use, in a container too."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    share = _MOST_WORKERS
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        share = math.ceil(quota / period)
    return min(cores or 1, share, _MOST_WORKERS)


class Workers:
    """Each priority has workers of its own, and at each, every kind of bot has its own queue."""

    def __init__(self, size: int) -> None:
        self._pools: dict[int, _Pool] = {}
        self._queues: defaultdict[tuple[int, type | None], asyncio.Semaphore]
        self._queues = defaultdict(lambda: asyncio.Semaphore(size))

    async def __call__(
        self, seconds: float, job: Callable[..., T], view: View, log: list[Event], *more: object
    ) -> T:
        niceness = _NICENESS.get(job, 0)
        pool = self._pools.setdefault(niceness, _Pool(niceness))
        bot = next((type(each) for each in more if hasattr(each, "orders")), None)
        # Waiting for a worker does not count against a job's time.
        async with self._queues[niceness, bot], asyncio.timeout(seconds):
            bare = replace(view, battle=None)
            request = worker.framed((job, _packed(view.battle), bare, log, more))
            try:
                answer = await pool.ask(request)
            except WorkerDied:  # it may have been killed from outside
                answer = await pool.ask(request, fresh=True)
        result: T
        result, error = pickle.loads(answer)
        if error:
            raise error
        return result

    async def close(self) -> None:
        for pool in list(self._pools.values()):
            await pool.close()


class _Pool:
    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._idle: dict[asyncio.subprocess.Process, asyncio.TimerHandle] = {}
        self._alive: dict[asyncio.subprocess.Process, asyncio.Task[Any]] = {}

    async def ask(self, request: bytes, *, fresh: bool = False) -> bytes:
        if self._idle and not fresh:
            process, dismissal = self._idle.popitem()
            dismissal.cancel()
        else:
            process = await self._start()
        assert process.stdin and process.stdout
        try:
            process.stdin.write(request)
            await process.stdin.drain()
            (length,) = worker.LENGTH.unpack(await process.stdout.readexactly(worker.LENGTH.size))
            answer = await process.stdout.readexactly(length)
        except BaseException as error:
            self._dismiss(process)
            if isinstance(error, asyncio.IncompleteReadError | ConnectionError):
                raise WorkerDied from None
            raise
        loop = asyncio.get_running_loop()
        self._idle[process] = loop.call_later(_IDLE_SECONDS, self._dismiss, process)
        return answer

    async def close(self) -> None:
        for process in self._alive:
            self._dismiss(process)
        await asyncio.gather(*self._alive.values())

    async def _start(self) -> asyncio.subprocess.Process:
        # In a group of its own, which Ctrl+C does not reach: it is for the server to stop it.
        apart: dict[str, Any] = {"process_group": 0}
        if sys.platform == "win32":
            lowly = subprocess.BELOW_NORMAL_PRIORITY_CLASS if self._niceness else 0
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | lowly}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", worker.__name__, str(self._niceness)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            **apart,
        )
        self._alive[process] = asyncio.create_task(process.wait())
        self._alive[process].add_done_callback(lambda _: self._alive.pop(process))
        return process

    def _dismiss(self, process: asyncio.subprocess.Process) -> None:
        if dismissal := self._idle.pop(process, None):
            dismissal.cancel()
        assert process.stdin
        process.stdin.close()
        with suppress(ProcessLookupError):
            process.kill()


@lru_cache(maxsize=16)
def _packed(battle: Battle) -> bytes:
    return pickle.dumps((battle.scenario, battle.rules, battle.map))
