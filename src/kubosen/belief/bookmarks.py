"""Going on with a log from where it was last left. Reading it in pieces changes nothing."""

from collections.abc import Callable, Sequence
from threading import Lock
from typing import Generic, Protocol, Self, TypeVar

from kubosen.model.battle import Battle
from kubosen.model.events import Deployed, Event
from kubosen.model.terms import SIDES, Side

_LOGS_KEPT = 32


class Reading(Protocol):
    def copy(self) -> Self: ...

    def read(self, events: Sequence[Event]) -> None: ...


R = TypeVar("R", bound=Reading)


class Bookmarks(Generic[R]):
    """A reading that has been handed out never changes, so threads can share it."""

    def __init__(self, begin: Callable[[Battle, Side], R]) -> None:
        self._begin = begin
        self._marks: dict[object, tuple[list[Event], R]] = {}
        self._lock = Lock()

    def read(self, battle: Battle, side: Side, log: Sequence[Event]) -> R:
        """What the log says of `side`."""
        events = list(log)
        # A log opens with both sides' set-ups, which tell one game from another.
        key = battle, side, *[e for e in events[: len(SIDES)] if type(e) is Deployed]
        done, known = self._marks.get(key, ([], None))
        if known is None or done != events[: len(done)]:
            done, reading = [], self._begin(battle, side)
        elif len(done) == len(events):
            return known
        else:
            reading = known.copy()
        reading.read(events[len(done) :])
        with self._lock:
            self._marks.pop(key, None)
            self._marks[key] = events, reading
            if len(self._marks) > _LOGS_KEPT:
                del self._marks[next(iter(self._marks))]
        return reading
