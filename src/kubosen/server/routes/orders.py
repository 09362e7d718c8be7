"""Giving orders, taking them back, resigning and handing over the screen."""

from collections.abc import Callable
from hashlib import sha256
from typing import Annotated

from fastapi import Request
from msgspec import Meta, Struct, json

from kubosen.model.actions import parse_action
from kubosen.model.terms import Side
from kubosen.server.answers import language_of
from kubosen.server.bodies import OrderText, RequestId
from kubosen.server.desk import hall_of, seat_of
from kubosen.server.match import Match
from kubosen.server.problems import Illegal, Problem
from kubosen.server.routing import Body, Router
from kubosen.server.seats import Status, StatusAfterOrders, situation
from kubosen.server.settings import MOST_ORDERS

router = Router()


class Versioned(Struct, kw_only=True):
    version: int
    id: RequestId = ""


class Orders(Versioned, kw_only=True):
    actions: Annotated[list[OrderText], Meta(min_length=1, max_length=MOST_ORDERS)]


class Undo(Versioned, kw_only=True):
    whole: bool = False


class Handover(Struct):
    side: Side | None


async def _once(
    request: Request, body: Versioned, act: Callable[[Match, Side], Illegal | None]
) -> StatusAfterOrders:
    """Act, unless the page is behind, or this very request has been carried out already."""
    seat, stopped = await seat_of(request), None
    mark = sha256(json.encode(body)).hexdigest()[:32] if body.id else ""
    async with hall_of(request).change(seat.game) as change:
        match = change.match
        side = seat.playing(match)
        player = match.record.players[side]
        if not mark or mark != player.last_request:
            if body.version != match.version(side):
                raise Problem("stale")
            stopped = act(match, side)
            player.last_request = mark
    why = stopped.to_dict(language_of(request)) if stopped else None
    return {**situation(match, seat), "stopped": why}


@router.post("/api/actions")
async def give_orders(request: Request, body: Body[Orders]) -> StatusAfterOrders:
    await seat_of(request)
    given = await body.read()
    actions = [parse_action(text) for text in given.actions]
    return await _once(request, given, lambda match, side: match.play(side, actions))


@router.post("/api/undo")
async def undo(request: Request, body: Body[Undo]) -> StatusAfterOrders:
    await seat_of(request)
    asked = await body.read()
    return await _once(request, asked, lambda match, side: match.undo(side, whole=asked.whole))


@router.post("/api/resign")
async def resign(request: Request) -> Status:
    seat = await seat_of(request)
    async with hall_of(request).change(seat.game) as change:
        change.match.resign(seat.playing(change.match))
    return situation(change.match, seat)


@router.post("/api/handover")
async def hand_over(request: Request, body: Body[Handover]) -> Status:
    seat = await seat_of(request)
    side = (await body.read()).side
    async with hall_of(request).change(seat.game) as change:
        change.match.hand_over(side)
    return situation(change.match, seat)
