"""Running a batch from a terminal: progress, and Ctrl-C."""

import signal
import sys
import time
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from typing import Any

from kubosen.bots.bot import is_shipped
from kubosen.lab.batch import Batch, Venue, results
from kubosen.lab.workers import Processes, ThisProcess, cores

_LOG_SECONDS = 10


class _Progress:
    """A bar in a terminal, and a line now and then in a log. It starts no thread before a fork."""

    def __init__(self, total: int) -> None:
        self._total, self._done, self._shown = total, 0, time.monotonic()
        self._bar = None
        if sys.stderr.isatty():
            from rich import progress
            from rich.console import Console

            self._bar = progress.Progress(
                progress.BarColumn(),
                progress.MofNCompleteColumn(),
                "games",
                progress.TimeRemainingColumn(),
                console=Console(stderr=True),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._task = self._bar.add_task("", total=total)
            self._bar.start()

    def advance(self) -> None:
        self._done += 1
        if time.monotonic() - self._shown < (0.1 if self._bar else _LOG_SECONDS):
            return
        self._shown = time.monotonic()
        if self._bar:
            self._bar.update(self._task, completed=self._done, refresh=True)
        else:
            print(f"{self._done} of {self._total} games", file=sys.stderr)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()


class _Interrupt:
    """Lets Ctrl-C break the wait for a game, but never the counting of one."""

    def __init__(self) -> None:
        self.pressed = self.waiting = False

    def __call__(self, *_: object) -> None:
        self.pressed = True
        if self.waiting:
            self.waiting = False
            raise KeyboardInterrupt


def choose_workers(batch: Batch, jobs: int | None, scheduler: str | None) -> Venue:
    if scheduler is not None:
        from kubosen.lab.cluster import Cluster

        return Cluster(scheduler)
    count = min(jobs or cores(), batch.rounds * len(batch.pairings))
    shipped = all(is_shipped(m.japan.name) and is_shipped(m.us.name) for m in batch.pairings)
    return Processes(count, fork=shipped) if count > 1 else ThisProcess()


def run(batch: Batch, workers: Venue, fold: Callable[[list[Any]], None]) -> bool:
    """Fold each round's results, one for each pairing, and say whether all were played.

    After Ctrl-C, what was folded is exactly what a shorter batch would have given.
    """
    interrupt, games = _Interrupt(), results(batch, workers)
    previous = signal.signal(signal.SIGINT, interrupt)
    progress = _Progress(batch.rounds * len(batch.pairings))
    try:
        with closing(workers), closing(progress), redirect_stdout(sys.stderr):
            for _ in range(batch.rounds):
                played = []
                interrupt.waiting = True
                if interrupt.pressed:
                    raise KeyboardInterrupt
                for _ in batch.pairings:
                    played.append(next(games))
                    progress.advance()
                interrupt.waiting = False
                fold(played)
    except KeyboardInterrupt:
        return False
    finally:
        signal.signal(signal.SIGINT, previous)
    return True
