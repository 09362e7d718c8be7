"""Playing more games of some pairings, when what to play next depends on the last results."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from kubosen.lab.balance.trial import Trial, play_for_report, play_trial
from kubosen.lab.batch import Batch, Parcel, Venue
from kubosen.lab.pairing import Pairing
from kubosen.lab.report.findings import Details
from kubosen.lab.run import Interrupt
from kubosen.umpire.bot import BotError

_PARCELS_A_WORKER = 4
_USUAL_GAME_SECONDS = 0.1


class Series:
    """A pairing's games, from the first on. Every series has the same seeds."""

    def __init__(self, pairing: Pairing) -> None:
        self.pairing = pairing
        self.trials: list[Trial] = []


class Bench:
    """`counted` is called after each game, with its details if they were asked for."""

    def __init__(
        self,
        workers: Venue,
        seed: int,
        interrupt: Interrupt,
        counted: Callable[[Details | None], None],
    ) -> None:
        self._workers, self._seed, self._interrupt = workers, seed, interrupt
        self._counted = counted
        self._field: list[Series] = []

    def seat(self, field: Sequence[Series], details: bool = False) -> None:
        """The series that may be played next. Workers keep what they learn of their battles."""
        self._field = list(field)
        pairings = tuple(series.pairing for series in field)
        self._workers.load(
            Batch(pairings, self._seed, 0, play_for_report if details else play_trial)
        )

    def play(self, wanted: dict[Series, int]) -> None:
        """Until each series has so many games."""
        out: deque[tuple[Series, Callable[[], Parcel]]] = deque()
        for series, games in self._parcels(wanted):
            out.append((series, self._workers.send(games)))
            if len(out) >= self._workers.count() * _PARCELS_A_WORKER:
                self._take(*out.popleft())
        while out:
            self._take(*out.popleft())

    def _parcels(self, wanted: dict[Series, int]) -> Iterator[tuple[Series, range]]:
        size = max(1, round(self._workers.parcel_seconds / _USUAL_GAME_SECONDS))
        step = len(self._field)
        for series, count in wanted.items():
            first = len(series.trials) * step + self._field.index(series)
            places = range(first, count * step, step)
            yield from ((series, places[n : n + size]) for n in range(0, len(places), size))

    def _take(self, series: Series, wait: Callable[[], Parcel]) -> None:
        with self._interrupt.allowed():
            parcel = wait()
        results: list[Any] = parcel.results
        for trial, details in results:
            series.trials.append(trial)
            self._counted(details)
        if parcel.failure:
            raise BotError(parcel.failure)
