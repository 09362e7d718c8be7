"""What a seat may see, and the stream that says when to look again."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated, Final, TypedDict

from fastapi import Request, Response
from msgspec import Struct, json
from sse_starlette import EventSourceResponse, ServerSentEvent

from kubosen.files.charts import Coast, chart_of, shipped_twin
from kubosen.files.variants import Variant, variant_of
from kubosen.fog.briefing import Briefing, briefing
from kubosen.fog.shapes import PlainEvent
from kubosen.model.wire import SideName
from kubosen.saves.luck import SideLuck, luck
from kubosen.server.bodies import Count, Since
from kubosen.server.desk import hall_of, playing, seat_of, seated
from kubosen.server.hall import Hall
from kubosen.server.problems import Problem
from kubosen.server.routing import Body, Gives, Query, Router
from kubosen.server.seats import Pulse, Seat, Status, notice, situation

router = Router()

_PING_SECONDS: Final = 15
_SEND_SECONDS: Final = 60


class Seen(Struct):
    log_length: Count


class Lasting(Struct):
    seconds: Count | None = None


class SeenSoFar(TypedDict):
    seen: int


class PlainBriefing(Briefing):
    """What both sides know from the start. `charted` says whether the map is a shipped one."""

    charted: bool
    variant: Variant


class PlainLog(TypedDict):
    events: list[PlainEvent]
    log_length: int


@router.get("/api/view")
async def view(request: Request) -> Status:
    return situation(*await seated(request))


@router.get("/api/briefing")
async def brief(request: Request) -> PlainBriefing:
    match, _ = await seated(request)
    battle = match.umpire.battle
    charted = shipped_twin(battle.map) is not None
    return {**briefing(battle), "charted": charted, "variant": variant_of(battle.rules)}


@router.get("/api/chart")
async def chart(request: Request) -> Coast:
    match, _ = await seated(request)
    return await asyncio.to_thread(chart_of, match.umpire.battle.map)


@router.get("/api/log")
async def log(request: Request, query: Query[Since]) -> PlainLog:
    match, side = await playing(request)
    events = match.umpire.log(side)
    news = [event.to_dict() for event in events[query.read().since :]]
    return {"events": news, "log_length": len(events)}


@router.get("/api/luck")
async def luck_of_the_dice(request: Request) -> dict[SideName, SideLuck]:
    match, _ = await seated(request)
    if not match.over:
        raise Problem("not_over")
    return luck(match.umpire)


@router.post("/api/seen")
async def seen(request: Request, body: Body[Seen]) -> SeenSoFar:
    seat = await seat_of(request)
    lines = (await body.read()).log_length
    async with hall_of(request).change(seat.game) as change:
        side = seat.playing(change.match)
        player = change.match.record.players[side]
        player.seen = max(player.seen, min(lines, change.match.umpire.log_length(side)))
    return {"seen": player.seen}


@router.get("/api/stream")
async def stream(
    request: Request, query: Query[Lasting]
) -> Annotated[Response, Gives(Pulse, "text/event-stream")]:
    hall, (_, seat) = hall_of(request), await seated(request)
    seconds = query.read().seconds
    if seconds != 0:
        hall.check_room_to_listen(seat)
    return EventSourceResponse(
        _notices(hall, seat, seconds),
        sep="\n",
        ping=_PING_SECONDS,
        ping_message_factory=lambda: ServerSentEvent(comment="ping", sep="\n"),
        send_timeout=_SEND_SECONDS,
    )


async def _notices(hall: Hall, seat: Seat, seconds: int | None) -> AsyncIterator[str]:
    told, end = None, None if seconds is None else asyncio.get_running_loop().time() + seconds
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
            try:
                async with asyncio.timeout_at(end):
                    await changed.wait()
            except TimeoutError:
                return
