"""Inviting a guest, and carrying a seat to another device."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct

from kubosen.model.terms import ENEMY
from kubosen.server import invitations, store
from kubosen.server.answers import answer, read_json
from kubosen.server.problems import Problem
from kubosen.server.routes.desk import hall_of, seat_of
from kubosen.server.seats import Seat
from kubosen.server.settings import CARRY_SECONDS, MOST_DEVICES
from kubosen.server.tokens import new_token

router = APIRouter()


class Acceptance(Struct):
    nonce: Annotated[str, Meta(min_length=1, max_length=200)]


@router.get("/api/invites/{invite}")
async def preview(request: Request, invite: str) -> Response:
    hall = hall_of(request)
    found = await invitations.look_up(hall, invite)
    standing = (await hall.match(found.seat.game)).record.standing
    return answer(
        {
            "scenario": standing.scenario,
            "name": standing.name,
            "name_ja": standing.name_ja,
            "side": found.seat.side,
            "used": found.taken_by is not None,
        }
    )


@router.post("/api/invites/{invite}")
async def accept(request: Request, invite: str) -> Response:
    nonce = (await read_json(request, Acceptance)).nonce
    seat, token = await invitations.accept(hall_of(request), invite, nonce)
    return answer({"id": seat.game, "seat": token})


@router.post("/api/invite")
async def invite_again(request: Request) -> Response:
    seat, invite = await seat_of(request), new_token()
    async with hall_of(request).change(seat.game) as change:
        record = change.match.record
        if record.mode != "network" or seat.side is None:
            raise Problem("wrong_mode")
        if record.joined:
            raise Problem("already_joined")
        change.writes += invitations.issue(invite, Seat(seat.game, ENEMY[seat.side]))
    return answer({"invite": invite})


@router.post("/api/carry")
async def carry(request: Request) -> Response:
    hall, seat, invite = hall_of(request), await seat_of(request), new_token()
    async with hall.change(seat.game) as change:
        if await store.count_devices(hall.database, seat) >= MOST_DEVICES:
            raise Problem("too_many_devices", most=MOST_DEVICES)
        change.writes += invitations.issue(invite, seat, int(hall.clock()) + CARRY_SECONDS)
    return answer({"invite": invite})
