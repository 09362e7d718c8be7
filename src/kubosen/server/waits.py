"""How long a network game has waited for a move, and what the other player may then do.

A wait begins when a step does, which both sides see, so it tells nothing of hidden orders.
"""

from math import ceil
from typing import Annotated, Final

from msgspec import Meta, Struct

from kubosen.model.terms import ENEMY, Side
from kubosen.server.match import Match, Record
from kubosen.server.problems import Problem

_DAY: Final = 86_400
# In a game with no limit:
REMINDER_SECONDS: Final = 3 * _DAY
PATIENCE_SECONDS: Final = 7 * _DAY  # before notice can be given
NOTICE_SECONDS: Final = 7 * _DAY
# With one, the reminder comes when this much of the time is used.
_REMINDER_SHARE: Final = 0.75
# Nobody can move while the server is down, and a restored backup has old deadlines.
REPRIEVE_SECONDS: Final = 3600

Limit = Annotated[int, Meta(ge=60, le=30 * _DAY)]  # seconds for a move


class Wait(Struct, frozen=True):
    """Times are in Unix seconds."""

    side: Side  # who is to move
    since: int
    deadline: int | None
    notice_from: int | None  # with no deadline: when the other side may set one
    reminder: int


def wait_of(record: Record) -> Wait | None:
    """None unless two people are at the table and one of them is to move."""
    side = record.listing.to_move
    if side is None or not record.shared:
        return None
    since = record.since
    if limit := record.move_seconds:
        return _limited(side, since, limit)
    if record.notice:
        return Wait(side, since, record.notice + NOTICE_SECONDS, None, record.notice)
    return Wait(side, since, None, since + PATIENCE_SECONDS, since + REMINDER_SECONDS)


def pause_of(record: Record) -> Wait | None:
    """Between a campaign's battles, the wait of a player who has sealed his plan for the other."""
    chapter = record.chapter
    if record.mode != "network" or chapter is None or len(chapter.sealed) != 1:
        return None
    return _limited(
        ENEMY[chapter.sealed[0]], chapter.since, record.move_seconds or PATIENCE_SECONDS
    )


def _limited(side: Side, since: int, limit: int) -> Wait:
    return Wait(side, since, since + limit, None, since + int(limit * _REMINDER_SHARE))


def restart(before: Match, match: Match, now: int) -> None:
    """Start the clock again if a step has begun, or the second player has sat down."""

    def step(of: Match) -> tuple[object, ...]:
        return of.umpire.clock, of.record.shared

    if step(before) != step(match):
        match.record.since, match.record.notice = now, 0


def _waited_by(match: Match, side: Side) -> Wait:
    if match.record.mode != "network":
        raise Problem("wrong_mode")
    wait = wait_of(match.record)
    if wait is None or wait.side is side:
        raise Problem("not_late")
    return wait


def give_notice(match: Match, side: Side, now: float) -> None:
    """Set a deadline for this one move. A second notice changes nothing."""
    wait = _waited_by(match, side)
    if wait.notice_from is not None:
        if now < wait.notice_from:
            raise Problem("not_late")
        match.record.notice = int(now)


def time_out(match: Match, side: Side, now: float, opened: float) -> None:
    """End the game in favour of `side`, if his opponent is late and could have moved."""
    wait = _waited_by(match, side)
    if wait.deadline is None or now < wait.deadline:
        raise Problem("not_late")
    reprieve = min(REPRIEVE_SECONDS, match.record.move_seconds or REPRIEVE_SECONDS)
    if now < opened + reprieve:
        raise Problem("just_started", minutes=ceil((opened + reprieve - now) / 60))
    match.resign(wait.side)
    match.record.timed_out = wait.side


def claim(match: Match, side: Side, now: float, opened: float) -> None:
    """As `time_out`, but safe to repeat."""
    if match.record.timed_out is not ENEMY[side]:
        time_out(match, side, now, opened)
