"""The ways out of a game whose other player has gone."""

from collections.abc import Callable
from functools import partial
from typing import TypedDict

from fastapi import Request
from msgspec import Struct

from kubosen.bots.bot import SHIPPED
from kubosen.files.errors import brief
from kubosen.model.terms import Side
from kubosen.server import sequels, waits
from kubosen.server.desk import count_new_game, hall_of, seat_of, token_of
from kubosen.server.match import Match
from kubosen.server.problems import Problem
from kubosen.server.routing import Body, Router
from kubosen.server.seats import Status, Ticket, situation

router = Router()


class StandIn(Struct):
    opponent: str


class ServerTime(TypedDict):
    now: int


@router.get("/api/time", seat=False)
async def time(request: Request) -> ServerTime:
    return {"now": int(hall_of(request).clock())}


async def _by_the_clock(request: Request, act: Callable[[Match, Side, float], None]) -> Status:
    hall, seat = hall_of(request), await seat_of(request)
    async with hall.change(seat.game) as change:
        act(change.match, seat.playing(change.match), hall.clock())
    return situation(change.match, seat)


@router.post("/api/notice")
async def give_notice(request: Request) -> Status:
    return await _by_the_clock(request, waits.give_notice)


@router.post("/api/claim")
async def claim(request: Request) -> Status:
    return await _by_the_clock(request, partial(waits.claim, opened=hall_of(request).opened))


@router.post("/api/play-on")
async def play_on(request: Request, body: Body[StandIn]) -> Ticket:
    seat, bot = await seat_of(request), (await body.read()).opponent
    if bot not in SHIPPED:
        raise Problem("unknown_opponent", name=brief(bot), choices=", ".join(SHIPPED))
    count = partial(count_new_game, request)
    game, token = await sequels.play_on(hall_of(request), seat, token_of(request), bot, count)
    return {"id": game, "seat": token}
