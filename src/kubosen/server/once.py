"""A write is carried out once, however often and however late its request arrives."""

from collections.abc import Callable
from hashlib import sha256
from typing import Final, TypeVar

from msgspec import Struct, json
from starlette.requests import Request

from kubosen.model.terms import JAPAN
from kubosen.server.bodies import RequestId
from kubosen.server.desk import hall_of, seat_of
from kubosen.server.match import Match
from kubosen.server.seats import Seat, Status, situation

T = TypeVar("T")

# More than the last, since another tab's copy of a request can arrive after later ones.
_REMEMBERED: Final = 32


class Repeatable(Struct, kw_only=True):
    id: RequestId = ""


def is_new(request: Request, body: Repeatable, match: Match, seat: Seat) -> bool:
    """Within a change to the match, which then remembers this request."""
    mark = sha256(json.encode([request.url.path, body])).hexdigest()[:16]
    # A hot seat's are kept together: a repeat may come after the screen has changed hands.
    player = match.record.players[seat.side or JAPAN]
    if mark in player.requests:
        return False
    if body.id:
        player.requests = (*player.requests, mark)[-_REMEMBERED:]
    return True


async def once(
    request: Request, body: Repeatable, act: Callable[[Match, Seat], T]
) -> tuple[Status, T | None]:
    """Change the seat's match, unless this very request has. Then `act` gives nothing."""
    seat = await seat_of(request)
    async with hall_of(request).change(seat.game) as change:
        outcome = act(change.match, seat) if is_new(request, body, change.match, seat) else None
    return situation(change.match, seat), outcome
