"""Giving orders, taking them back, resigning and handing over the screen."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Request
from msgspec import Meta

from kubosen.model.actions import parse_action
from kubosen.model.terms import Side
from kubosen.server.answers import language_of
from kubosen.server.bodies import OrderText
from kubosen.server.desk import seat_of
from kubosen.server.match import Match
from kubosen.server.once import Repeatable, once
from kubosen.server.problems import Illegal, Problem
from kubosen.server.routing import Body, Router
from kubosen.server.seats import Seat, Status, StatusAfterOrders
from kubosen.server.settings import MOST_ORDERS

router = Router()


class Versioned(Repeatable, kw_only=True):
    version: int


class Orders(Versioned, kw_only=True):
    actions: Annotated[list[OrderText], Meta(min_length=1, max_length=MOST_ORDERS)]


class Undo(Versioned, kw_only=True):
    whole: bool = False


class Handover(Repeatable, kw_only=True):
    side: Side | None


async def _as_seen(
    request: Request, body: Versioned, act: Callable[[Match, Side], Illegal | None]
) -> StatusAfterOrders:
    """Act, unless the page is behind."""

    def if_level(match: Match, seat: Seat) -> Illegal | None:
        side = seat.playing(match)
        if body.version != match.version(side):
            raise Problem("stale")
        return act(match, side)

    status, stopped = await once(request, body, if_level)
    return {**status, "stopped": stopped.to_dict(language_of(request)) if stopped else None}


@router.post("/api/actions")
async def give_orders(request: Request, body: Body[Orders]) -> StatusAfterOrders:
    await seat_of(request)
    given = await body.read()
    actions = [parse_action(text) for text in given.actions]
    return await _as_seen(request, given, lambda match, side: match.play(side, actions))


@router.post("/api/undo")
async def undo(request: Request, body: Body[Undo]) -> StatusAfterOrders:
    await seat_of(request)
    asked = await body.read()
    return await _as_seen(request, asked, lambda match, side: match.undo(side, whole=asked.whole))


@router.post("/api/resign")
async def resign(request: Request, body: Body[Repeatable]) -> Status:
    await seat_of(request)
    given = await body.read()
    return (await once(request, given, lambda match, seat: match.resign(seat.playing(match))))[0]


@router.post("/api/handover")
async def hand_over(request: Request, body: Body[Handover]) -> Status:
    await seat_of(request)
    given = await body.read()
    return (await once(request, given, lambda match, _: match.hand_over(given.side)))[0]
