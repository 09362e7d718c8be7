"""Running a batch from a terminal: progress, and Ctrl-C."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stdout, suppress
from typing import Any, Protocol

from kubosen.bots.bot import is_shipped
from kubosen.lab.batch import Batch, Venue, results
from kubosen.lab.workers import Processes, ThisProcess, cores

_LOG_SECONDS = 10


class Progress(Protocol):
    def show(self, done: int, total: int) -> None:
        """After each game. The total may shrink."""

    def close(self) -> None: ...


class Terminal:
    """A bar in a terminal, and a line now and then in a log. It starts no thread before a fork."""

    def __init__(self) -> None:
        self._shown = time.monotonic()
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
            self._task = self._bar.add_task("", total=None)
            self._bar.start()

    def show(self, done: int, total: int) -> None:
        if time.monotonic() - self._shown < (0.1 if self._bar else _LOG_SECONDS):
            return
        self._shown = time.monotonic()
        if self._bar:
            self._bar.update(self._task, completed=done, total=total, refresh=True)
        else:
            print(f"{done} of {total} games", file=sys.stderr)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()


class Interrupt:
    """Lets Ctrl-C break the wait for a game, but never the counting of one."""

    def __init__(self) -> None:
        self._pressed = self._waiting = False

    def __call__(self, *_: object) -> None:
        self._pressed = True
        if self._waiting:
            self._waiting = False
            raise KeyboardInterrupt

    @contextmanager
    def allowed(self) -> Iterator[None]:
        self._waiting = True
        try:
            if self._pressed:
                raise KeyboardInterrupt
            yield
        finally:
            self._waiting = False


@contextmanager
def sitting(workers: Venue, progress: Progress) -> Iterator[Interrupt]:
    """Ctrl-C ends the block quietly. Either way the workers are dismissed."""
    interrupt = Interrupt()
    previous = signal.signal(signal.SIGINT, interrupt)
    try:
        with (
            suppress(KeyboardInterrupt),
            closing(workers),
            closing(progress),
            redirect_stdout(sys.stderr),
        ):
            yield interrupt
    finally:
        signal.signal(signal.SIGINT, previous)


def choose_workers(batch: Batch, jobs: int | None, scheduler: str | None) -> Venue:
    count = min(jobs or cores(), batch.rounds * len(batch.pairings))
    shipped = all(is_shipped(m.japan.name) and is_shipped(m.us.name) for m in batch.pairings)
    return venue(count, scheduler, fork=shipped)


def venue(jobs: int, scheduler: str | None, fork: bool) -> Venue:
    if scheduler is not None:
        from kubosen.lab.cluster import Cluster

        return Cluster(scheduler)
    return Processes(jobs, fork) if jobs > 1 else ThisProcess()


def run(
    batch: Batch,
    workers: Venue,
    fold: Callable[[list[Any]], None],
    progress: Progress | None = None,
) -> bool:
    """Fold each round's results, one for each pairing, and say whether all were played.

    After Ctrl-C, what was folded is exactly what a shorter batch would have given.
    """
    games, each, progress = results(batch, workers), len(batch.pairings), progress or Terminal()
    with sitting(workers, progress) as interrupt:
        for number in range(batch.rounds):
            played = []
            with interrupt.allowed():
                for _ in batch.pairings:
                    played.append(next(games))
                    progress.show(number * each + len(played), batch.rounds * each)
            fold(played)
        return True
    return False
