"""Playing on this computer: in this process, or in one for each core."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial

from kubosen.lab.batch import Batch, Parcel, play_parcel
from kubosen.lab.errors import LabError

_MOST_ON_WINDOWS = 61
_DIED = "A worker process died. Either a bot ended it, or memory ran out: try fewer --jobs."


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class ThisProcess:
    parcel_seconds = 0.0

    def count(self) -> int:
        return 1

    def load(self, batch: Batch) -> None:
        self._batch = batch

    def send(self, games: range) -> Callable[[], Parcel]:
        return partial(play_parcel, self._batch, games)

    def close(self) -> None:
        pass


class Processes:
    parcel_seconds = 0.2

    def __init__(self, jobs: int, fork: bool) -> None:
        """A fork starts at once, but is safe only on Linux, and only if no bot began threads."""
        self._jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
        self._others = set(multiprocessing.active_children())
        method = "fork" if fork and sys.platform == "linux" else "spawn"
        self._pool = ProcessPoolExecutor(self._jobs, multiprocessing.get_context(method), _begin)

    def count(self) -> int:
        return self._jobs

    def load(self, batch: Batch) -> None:
        self._packed = pickle.dumps(batch)

    def send(self, games: range) -> Callable[[], Parcel]:
        # Workers start inside `submit`, and are deaf to Ctrl-C from their first instant.
        _hear_interrupts(False)
        try:
            future = self._pool.submit(play_parcel, self._packed, games)
        except BrokenExecutor:
            raise LabError(_DIED) from None
        except OSError as error:
            raise LabError(f"Cannot start {self._jobs} workers: {error.strerror}.") from None
        finally:
            _hear_interrupts(True)

        def wait() -> Parcel:
            try:
                return future.result()
            except BrokenExecutor:
                raise LabError(_DIED) from None

        return wait

    def close(self) -> None:
        for process in set(multiprocessing.active_children()) - self._others:
            process.kill()
        self._pool.shutdown()


def _hear_interrupts(hear: bool) -> None:
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK if hear else signal.SIG_BLOCK, {signal.SIGINT})


def _begin() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    sys.stdout = sys.stderr  # what a bot prints must not spoil the JSON
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
