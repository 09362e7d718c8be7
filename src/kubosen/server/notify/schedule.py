"""Which letters a change to a match calls for, and which it makes needless."""

from collections.abc import Iterator
from typing import Final

from kubosen.model.terms import Side
from kubosen.server.database import Write
from kubosen.server.hall import Hall
from kubosen.server.match import Match
from kubosen.server.notify import outbox
from kubosen.server.notify.addresses import confirmed
from kubosen.server.notify.letters import Kind
from kubosen.server.waits import pause_of, wait_of

# What a player learns by being at the page, so that it is sent only after a pause.
NEWS: Final[tuple[Kind, ...]] = ("move", "over", "chat", "rematch", "plan", "verdict")


def _news(hall: Hall, match: Match, side: Side) -> set[Kind]:
    """What waits for him. A move waits as long as the game rests on him, however many steps."""
    record, pause = match.record, pause_of(match.record)
    waiting = (
        record.shared and hall.awaited(match) is side,
        match.over,
        record.players[side].unread > 0,
        record.rematch_for is side,
        pause and pause.side is side,
        # Any other campaign ends with a battle, which has its own letter.
        record.chapter and record.chapter.over and not record.chapter.games[-1],
    )
    return {kind for kind, waits in zip(NEWS, waiting, strict=True) if waits}


def _alarms(match: Match, side: Side) -> dict[Kind, int]:
    """When he is to be reminded of his move, or told that his opponent is late."""
    if pause := pause_of(match.record):
        if pause.side is side:
            return {"plan_reminder": pause.reminder}
        return {"plan_late": pause.deadline} if pause.deadline else {}
    wait = wait_of(match.record)
    if wait is None:
        return {}
    if wait.side is side:
        return {"reminder": wait.reminder}
    return {"late": wait.deadline} if wait.deadline else {}


def letters_for(hall: Hall, before: Match, match: Match, side: Side) -> Iterator[Write]:
    services, earlier = confirmed(match, side), confirmed(before, side)
    if not services:
        return
    was, now = _news(hall, before, side), _news(hall, match, side)
    rang, rings = _alarms(before, side), _alarms(match, side)
    if needless := (was - now) | (rang.keys() - rings.keys()):
        yield outbox.recall(match.id, side, needless)
    news = now - was if earlier else set()  # not to him who has just taken up a rematch
    soon = hall.clock() + hall.settings.notify_after
    for service in services:
        for kind in sorted(news):
            yield outbox.post(match.id, side, service, kind, soon)
        for kind, due in rings.items():
            if service not in earlier or rang.get(kind) != due:
                yield outbox.post(match.id, side, service, kind, due)
