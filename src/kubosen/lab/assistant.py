"""The process that does a server's lab job.

It is given the file of an errand, and writes a line of news now and then. A byte on its standard
input stops it with what it has. It ends at once when that closes, as it does however a server ends.
"""

import os
import pickle
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, Final

from msgspec import json

from kubosen.lab.balance.study import QUICK, Balance, Plan
from kubosen.lab.balance.trial import against_the_captain
from kubosen.lab.balance.verdict import verdict
from kubosen.lab.batch import Venue
from kubosen.lab.comparison import Comparison
from kubosen.lab.job import REPORT, Doing, Errand, News
from kubosen.lab.run import run
from kubosen.lab.telling import Teller, Told
from kubosen.lab.workers import Processes, ThisProcess
from kubosen.words.messages import languages

_NICENESS: Final = 7
_NEWS_SECONDS: Final = 0.7
_GAMES, _QUICK_GAMES = 400, 100  # of each variant


class Bulletin:
    """Progress, for the server."""

    def __init__(self, sink: BinaryIO) -> None:
        self.stop = threading.Event()
        self.ask: Callable[[Teller], Told] = lambda _: Told()
        self.doing: Callable[[], Doing] = lambda: "starting"
        self._sink, self._sent, self._count = sink, 0.0, (0, 1)

    def show(self, done: int, total: int) -> None:
        self._count = done, total
        if self.stop.is_set():
            raise KeyboardInterrupt
        if time.monotonic() - self._sent > _NEWS_SECONDS:
            self.send(self.doing())

    def send(self, doing: Doing, finished: bool = False) -> None:
        told = {language: self.ask(Teller(language)) for language in languages()}
        self._sink.write(json.encode(News(doing, *self._count, told, finished)) + b"\n")
        self._sink.flush()
        self._sent = time.monotonic()

    def close(self) -> None:
        pass


def work(errand: Errand, bulletin: Bulletin) -> None:
    job = errand.job
    workers: Venue = Processes(errand.workers, fork=False) if errand.workers > 1 else ThisProcess()
    if len(job.battles) == 1:
        balance = Balance(job.battles[0], QUICK if job.quick else Plan(), details=True)
        bulletin.ask, bulletin.doing = lambda tell: verdict(balance, tell), lambda: balance.doing
        bulletin.send("report", balance.run(workers, bulletin))
        path = errand.folder / REPORT
        balance.write_report(path, verdict(balance, Teller()), job.language)
        return
    pairings = [against_the_captain(battle) for battle in job.battles]
    games = _QUICK_GAMES if job.quick else _GAMES
    study = Comparison(job.values or "AB", pairings, Plan().seed, games, job.key)
    bulletin.ask, bulletin.doing = study.told, lambda: "compare"
    bulletin.send("compare", run(study.batch, workers, study.fold, bulletin))


def _listen(source: int, stop: threading.Event) -> None:
    while os.read(source, 1):
        stop.set()
    os._exit(1)


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    # Workers and libraries must not touch the pipes.
    source, bulletin = os.dup(0), Bulletin(os.fdopen(os.dup(1), "wb"))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    errand = pickle.loads(Path(sys.argv[1]).read_bytes())
    threading.Thread(target=_listen, args=(source, bulletin.stop), daemon=True).start()
    work(errand, bulletin)


if __name__ == "__main__":
    main()
