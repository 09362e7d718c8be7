"""Thinking happens in other processes, where it stalls no game and can be stopped.

A worker is sent one side's view and log, and so never holds a secret of the other's.
"""

import asyncio
import os
import pickle
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import Protocol, TypeVar

from anyio import BrokenWorkerProcess, fail_after, to_process
from msgspec.structs import replace

from kubosen.fog.view import View
from kubosen.model.battle import Battle
from kubosen.model.events import Event

T = TypeVar("T")


class Think(Protocol):
    async def __call__(
        self, seconds: float, job: Callable[..., T], view: View, log: list[Event], *more: object
    ) -> T:
        """`job(view, log, *more)`, or `TimeoutError` once it has run for `seconds`."""


class Workers:
    def __init__(self) -> None:
        # Waiting for a worker does not count against a job's time.
        self._free = asyncio.Semaphore(min(os.cpu_count() or 1, 2))

    async def __call__(
        self, seconds: float, job: Callable[..., T], view: View, log: list[Event], *more: object
    ) -> T:
        work = partial(_work, job, _packed(view.battle), replace(view, battle=None), log, more)
        async with self._free:
            with fail_after(seconds):
                # A worker may be killed from outside, as when the server is being stopped.
                with suppress(BrokenWorkerProcess):
                    return await to_process.run_sync(work, cancellable=True)
                return await to_process.run_sync(work, cancellable=True)


@lru_cache(maxsize=16)
def _packed(battle: Battle) -> bytes:
    return pickle.dumps((battle.scenario, battle.rules, battle.map))


@lru_cache(maxsize=16)
def _unpacked(battle: bytes) -> Battle:
    return Battle(*pickle.loads(battle))


@cache
def _give_way() -> None:
    # Ctrl+C reaches the workers too, but it is for the server to stop them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(2)


def _work(
    job: Callable[..., T], battle: bytes, view: View, log: list[Event], more: tuple[object, ...]
) -> T:
    _give_way()
    return job(replace(view, battle=_unpacked(battle)), log, *more)
