"""What a seat may see, and the stream that says when to look again."""

from collections.abc import AsyncIterator
from typing import Annotated, Final

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct, json
from sse_starlette import EventSourceResponse, ServerSentEvent

from kubosen.files.battles import chart_path
from kubosen.fog.briefing import briefing
from kubosen.saves.luck import luck
from kubosen.server.answers import answer, read_json, read_query
from kubosen.server.hall import Hall
from kubosen.server.problems import Problem
from kubosen.server.routes.desk import hall_of, playing, seat_of, seated
from kubosen.server.seats import Seat, notice, situation

router = APIRouter()

_PING_SECONDS: Final = 15
_SEND_SECONDS: Final = 60

Count = Annotated[int, Meta(ge=0, le=10**9)]


class Since(Struct):
    since: Count = 0


class Seen(Struct):
    log_length: Count


@router.get("/api/view")
async def view(request: Request) -> Response:
    return answer(situation(*await seated(request)))


@router.get("/api/briefing")
async def brief(request: Request) -> Response:
    match, _ = await seated(request)
    battle = match.umpire.battle
    return answer(briefing(battle) | {"charted": chart_path(battle.map.id) is not None})


@router.get("/api/log")
async def log(request: Request) -> Response:
    match, side = await playing(request)
    events = match.umpire.log(side)
    news = [event.to_dict() for event in events[read_query(request, Since).since :]]
    return answer({"events": news, "log_length": len(events)})


@router.get("/api/luck")
async def luck_of_the_dice(request: Request) -> Response:
    match, _ = await seated(request)
    if not match.over:
        raise Problem("not_over")
    return answer(luck(match.umpire))


@router.post("/api/seen")
async def seen(request: Request) -> Response:
    seat = await seat_of(request)
    lines = (await read_json(request, Seen)).log_length
    async with hall_of(request).change(seat.game) as change:
        side = seat.playing(change.match)
        player = change.match.record.players[side]
        player.seen = max(player.seen, min(lines, change.match.umpire.log_length(side)))
    return answer({"seen": player.seen})


@router.get("/api/stream")
async def stream(request: Request) -> Response:
    hall, (_, seat) = hall_of(request), await seated(request)
    hall.check_room_to_listen(seat)
    return EventSourceResponse(
        _notices(hall, seat),
        sep="\n",
        ping=_PING_SECONDS,
        ping_message_factory=lambda: ServerSentEvent(comment="ping", sep="\n"),
        send_timeout=_SEND_SECONDS,
    )


async def _notices(hall: Hall, seat: Seat) -> AsyncIterator[str]:
    told = None
    with hall.listen(seat) as changed:
        while True:
            changed.clear()
            try:
                news = notice(await hall.match(seat.game), seat)
            except Problem:
                return  # the page will ask again, and be told why
            # Silence while the enemy gives hidden orders: even an empty message would count them.
            if news != told:
                told = news
                yield json.encode(news).decode()
            await changed.wait()
