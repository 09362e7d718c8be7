"""Inviting a guest, and carrying a seat to another device."""

from typing import Annotated, TypedDict

from fastapi import Request
from msgspec import Meta, Struct

from kubosen.model.terms import ENEMY, Side
from kubosen.server import invitations, store
from kubosen.server.desk import hall_of, seat_of
from kubosen.server.problems import Problem
from kubosen.server.routing import Body, Router
from kubosen.server.seats import Seat, Ticket
from kubosen.server.settings import CARRY_SECONDS, MOST_DEVICES
from kubosen.server.tokens import new_token

router = Router()


class Acceptance(Struct):
    nonce: Annotated[str, Meta(min_length=1, max_length=200)]


class Offer(TypedDict):
    scenario: str
    name: str
    name_ja: str
    side: Side | None
    used: bool


class Invitation(TypedDict):
    invite: str


@router.get("/api/invites/{invite}", seat=False)
async def preview(request: Request, invite: str) -> Offer:
    hall = hall_of(request)
    found = await invitations.look_up(hall, invite)
    listing = (await hall.match(found.seat.game)).record.listing
    return {
        "scenario": listing.scenario,
        "name": listing.name,
        "name_ja": listing.name_ja,
        "side": found.seat.side,
        "used": found.taken_by is not None,
    }


@router.post("/api/invites/{invite}", seat=False)
async def accept(request: Request, invite: str, body: Body[Acceptance]) -> Ticket:
    nonce = (await body.read()).nonce
    seat, token = await invitations.accept(hall_of(request), invite, nonce)
    return {"id": seat.game, "seat": token}


@router.post("/api/invite")
async def invite_again(request: Request) -> Invitation:
    seat, invite = await seat_of(request), new_token()
    async with hall_of(request).change(seat.game) as change:
        record = change.match.record
        if record.mode != "network" or seat.side is None:
            raise Problem("wrong_mode")
        if record.joined:
            raise Problem("already_joined")
        change.writes += invitations.issue(invite, Seat(seat.game, ENEMY[seat.side]))
    return {"invite": invite}


@router.post("/api/carry")
async def carry(request: Request) -> Invitation:
    hall, seat, invite = hall_of(request), await seat_of(request), new_token()
    async with hall.change(seat.game) as change:
        if await store.count_devices(hall.database, seat) >= MOST_DEVICES:
            raise Problem("too_many_devices", most=MOST_DEVICES)
        change.writes += invitations.issue(invite, seat, int(hall.clock()) + CARRY_SECONDS)
    return {"invite": invite}
