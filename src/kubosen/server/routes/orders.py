"""Giving orders, taking them back, resigning and handing over the screen."""

from collections.abc import Callable
from hashlib import sha256
from typing import Annotated

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct, json

from kubosen.model.actions import parse_action
from kubosen.model.terms import Side
from kubosen.server.answers import answer, language_of, read_json
from kubosen.server.match import Match
from kubosen.server.problems import Illegal, Problem
from kubosen.server.routes.desk import hall_of, seat_of
from kubosen.server.seats import situation
from kubosen.server.settings import MOST_ORDER_LETTERS, MOST_ORDERS

router = APIRouter()

Text = Annotated[str, Meta(max_length=MOST_ORDER_LETTERS)]
RequestId = Annotated[str, Meta(max_length=200)]


class Versioned(Struct, kw_only=True):
    version: int
    id: RequestId = ""


class Orders(Versioned, kw_only=True):
    actions: Annotated[list[Text], Meta(min_length=1, max_length=MOST_ORDERS)]


class Handover(Struct):
    side: Side | None


async def _once(
    request: Request, body: Versioned, act: Callable[[Match, Side], Illegal | None]
) -> Response:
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
    why = stopped and stopped.to_dict(language_of(request))
    return answer(situation(match, seat) | {"stopped": why})


@router.post("/api/actions")
async def give_orders(request: Request) -> Response:
    await seat_of(request)
    body = await read_json(request, Orders)
    actions = [parse_action(text) for text in body.actions]
    return await _once(request, body, lambda match, side: match.play(side, actions))


@router.post("/api/undo")
async def undo(request: Request) -> Response:
    await seat_of(request)
    return await _once(request, await read_json(request, Versioned), Match.undo)


@router.post("/api/resign")
async def resign(request: Request) -> Response:
    seat = await seat_of(request)
    async with hall_of(request).change(seat.game) as change:
        change.match.resign(seat.playing(change.match))
    return answer(situation(change.match, seat))


@router.post("/api/handover")
async def hand_over(request: Request) -> Response:
    seat = await seat_of(request)
    side = (await read_json(request, Handover)).side
    async with hall_of(request).change(seat.game) as change:
        change.match.hand_over(side)
    return answer(situation(change.match, seat))
