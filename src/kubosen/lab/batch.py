"""Playing many games on many workers, and handing back their results in a fixed order."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, Protocol

from msgspec import Struct

from kubosen.lab.outcome import Outcome, outcome_of
from kubosen.lab.pairing import Pairing, play
from kubosen.umpire.bot import BotError

_PARCELS_A_WORKER = 4


def play_for_outcome(pairing: Pairing, seed: int, number: int) -> Outcome:
    return outcome_of(play(pairing, seed, number))


class Batch(Struct, frozen=True):
    """Every pairing is played once on each of `rounds` seeds. `result` plays one game."""

    pairings: tuple[Pairing, ...]
    seed: int
    rounds: int
    result: Callable[[Pairing, int, int], Any] = play_for_outcome


class Parcel(Struct, frozen=True):
    """The results of a run of games, up to the one in which a bot failed, if any did."""

    results: list[Any]
    seconds: float
    failure: str | None


class Venue(Protocol):
    """Somewhere to play games."""

    parcel_seconds: float  # long enough that sending a parcel costs little beside playing it

    def count(self) -> int: ...

    def load(self, batch: Batch) -> None: ...

    def send(self, games: range) -> Callable[[], Parcel]:
        """Start these games, and return a way to wait for them."""

    def close(self) -> None: ...


def play_parcel(batch: Batch | bytes, games: range) -> Parcel:
    """What a worker does. A game's place in the batch alone decides how it goes."""
    batch = _unpacked(batch) if isinstance(batch, bytes) else batch
    start, results, failure = time.perf_counter(), [], None
    try:
        for index in games:
            number, which = divmod(index, len(batch.pairings))
            results.append(batch.result(batch.pairings[which], batch.seed, number + 1))
    except BotError as error:
        failure = str(error)
    return Parcel(results, time.perf_counter() - start, failure)


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> Batch:
    # Once a worker, since the engine and the bots keep what they work out about each battle.
    batch: Batch = pickle.loads(packed)
    return batch


def results(batch: Batch, workers: Venue) -> Iterator[Any]:
    """Each game's result, round by round. Only a few parcels are ever out, so memory is flat."""
    workers.load(batch)
    total, sent, size = batch.rounds * len(batch.pairings), 0, 1
    out: deque[Callable[[], Parcel]] = deque()
    while sent < total or out:
        most = workers.count() * _PARCELS_A_WORKER
        while sent < total and len(out) < most:
            # Parcels shrink toward the end, so that the workers finish together.
            games = range(sent, sent + max(1, min(size, (total - sent) // most)))
            out.append(workers.send(games))
            sent = games.stop
        parcel = out.popleft()()
        yield from parcel.results
        if parcel.failure:
            raise BotError(parcel.failure)
        size = int(workers.parcel_seconds * len(parcel.results) / max(parcel.seconds, 1e-3))
