"""Going over finished games for their costliest decisions, behind all other work, and once."""

import asyncio
from functools import partial
from typing import Final

from msgspec import convert, to_builtins

from kubosen.afteraction.decisions import Review, review
from kubosen.model.terms import SIDES, Side
from kubosen.server.hall import Hall
from kubosen.server.match import Match
from kubosen.server.problems import Problem
from kubosen.server.seats import Seat
from kubosen.server.workers import Think

_TOPIC: Final = "review"
_AT_ONCE: Final = 2
_PATIENCE: Final = 10  # times a bot's, since it gives way to every bot


def kept(match: Match, side: Side) -> Review | None:
    stored = match.record.players[side].settings.get(_TOPIC)
    return convert(stored, Review) if stored else None


def finished(match: Match, seat: Seat) -> dict[Side, Review] | None:
    """The seat's side's, or at one screen both, if all are done."""
    found = {side: done for side in _sides(seat) if (done := kept(match, side))}
    return found if len(found) == len(_sides(seat)) else None


def _sides(seat: Seat) -> tuple[Side, ...]:
    return (seat.side,) if seat.side else SIDES


class Reviewer:
    def __init__(self, hall: Hall, think: Think) -> None:
        self._hall = hall
        self._run = partial(think, _PATIENCE * hall.settings.think_seconds)
        self._desks = asyncio.Semaphore(_AT_ONCE)
        self._tasks: dict[tuple[str, Side], asyncio.Task[None]] = {}
        self._progress: dict[tuple[str, Side], float] = {}

    def progress(self, match: Match, seat: Seat) -> float:
        """Begins what has not been begun. A failure is raised once, and tried again if asked."""
        wanted = [(match.id, side) for side in _sides(seat) if not kept(match, side)]
        for key in wanted:
            if key not in self._tasks:
                self._tasks[key] = asyncio.create_task(self._go_over(*key))
            elif self._tasks[key].done():
                del self._tasks[key]
                raise Problem("no_review")
        return 1 - sum(1 - self._progress.get(key, 0) for key in wanted) / len(_sides(seat))

    async def close(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _go_over(self, game: str, side: Side) -> None:
        hall, key = self._hall, (game, side)
        try:
            async with self._desks:
                umpire, most = (await hall.match(game)).umpire, hall.settings.most_reviewed
                tell = partial(self._progress.__setitem__, key)
                found = await review(umpire, side, self._run, most, tell)
            async with hall.change(game) as change:
                change.match.record.players[side].settings[_TOPIC] = to_builtins(found)
        except Exception as error:
            if not (isinstance(error, Problem) and error.code == "no_seat"):  # it was deleted
                hall.fault(f"Game {game}: its decisions could not be weighed", error)
                return
        finally:
            self._progress.pop(key, None)
        del self._tasks[key]
