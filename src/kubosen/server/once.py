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


async def once(
    request: Request, body: Repeatable, act: Callable[[Match, Seat], T]
) -> tuple[Status, T | None]:
    """Change the seat's match, unless this very request has. Then `act` gives nothing."""
    seat, outcome = await seat_of(request), None
    mark = sha256(json.encode([request.url.path, body])).hexdigest()[:16]
    async with hall_of(request).change(seat.game) as change:
        # A hot seat's are kept together: a repeat may come after the screen has changed hands.
        player = change.match.record.players[seat.side or JAPAN]
        if mark not in player.requests:
            outcome = act(change.match, seat)
            if body.id:
                player.requests = (*player.requests, mark)[-_REMEMBERED:]
    return situation(change.match, seat), outcome
