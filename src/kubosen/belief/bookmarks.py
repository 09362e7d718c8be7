"""Going on with a log from where it was last left. Reading it in pieces changes nothing."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from operator import attrgetter
from threading import Lock
from typing import Generic, Protocol, Self, TypeVar

from kubosen.model.battle import Battle
from kubosen.model.events import Deployed, Event
from kubosen.model.terms import SIDES, Side

_LOGS_KEPT = 16
_TURN = attrgetter("turn")


class Reading(Protocol):
    def copy(self) -> Self: ...

    def read(self, events: Sequence[Event]) -> None: ...


R = TypeVar("R", bound=Reading)


class Bookmarks(Generic[R]):
    """A reading that has been handed out never changes, so threads can share it.

    One is also kept from the start of each turn, since the games of a search branch from one log.
    """

    def __init__(self, begin: Callable[[Battle, Side], R]) -> None:
        self._begin = begin
        # The events last read, and readings of so many of them. The last is of them all.
        self._logs: dict[object, tuple[list[Event], list[tuple[int, R]]]] = {}
        self._lock = Lock()

    def read(self, battle: Battle, side: Side, log: Sequence[Event]) -> R:
        """What the log says of `side`."""
        events = list(log)
        # A log opens with both sides' set-ups, which tell one game from another.
        key = battle, side, *[e for e in events[: len(SIDES)] if type(e) is Deployed]
        read, marks = self._logs.get(key) or ([], [(0, self._begin(battle, side))] * 2)
        turns, (done, reading) = marks[:-1], marks[-1]
        if read != events[:done]:
            while read[: turns[-1][0]] != events[: turns[-1][0]]:
                turns.pop()
            done, reading = turns[-1]
        if events and events[-1].turn > events[max(0, done - 1)].turn:
            start = bisect_left(events, events[-1].turn, done, key=_TURN)
            done, reading = start, _further(reading, events[done:start])
            turns.append((done, reading))
        reading = _further(reading, events[done:])
        with self._lock:
            self._logs.pop(key, None)
            self._logs[key] = events, [*turns, (len(events), reading)]
            if len(self._logs) > _LOGS_KEPT:
                del self._logs[next(iter(self._logs))]
        return reading


def _further(reading: R, events: list[Event]) -> R:
    if events:
        reading = reading.copy()
        reading.read(events)
    return reading
