"""Inviting a guest, and carrying a seat to another device."""

from typing import Annotated, TypedDict

from fastapi import Request
from msgspec import Meta, Struct

from kubosen.files.variants import Variant, variant_of
from kubosen.model.terms import Side
from kubosen.server import invitations, store
from kubosen.server.bodies import Secret
from kubosen.server.desk import hall_of, seat_of
from kubosen.server.match import Chapter
from kubosen.server.openings import ListedRules, listed_rules
from kubosen.server.problems import Problem
from kubosen.server.routing import Body, Router
from kubosen.server.seats import Ticket
from kubosen.server.settings import CARRY_SECONDS, MOST_DEVICES
from kubosen.server.titles import Titled, titled
from kubosen.server.tokens import new_token

router = Router()


class Acceptance(Struct):
    nonce: Annotated[str, Meta(min_length=1, max_length=200)]


class Link(Struct):
    invite: Secret


class LinkAccepted(Acceptance):
    invite: Secret


class Renewal(Struct):
    fresh: bool = True


class Offer(Titled):
    id: str
    scenario: str
    name: str
    name_ja: str
    side: Side | None
    move_seconds: int | None
    carried: bool
    used: bool
    closed: bool
    campaign: Chapter | None
    rules: ListedRules
    variant: Variant


class Invitation(TypedDict):
    invite: str


@router.post("/api/invitation", seat=False)
async def read_link(request: Request, body: Body[Link]) -> Offer:
    """The invitation is in the body, since a proxy may log a path."""
    return await preview(request, (await body.read()).invite)


@router.post("/api/invitation/accept", seat=False)
async def accept_link(request: Request, body: Body[LinkAccepted]) -> Ticket:
    link = await body.read()
    seat, token = await invitations.accept(hall_of(request), link.invite, link.nonce)
    return {"id": seat.game, "seat": token}


@router.get("/api/invites/{invite}", seat=False)
async def preview(request: Request, invite: str) -> Offer:
    hall = hall_of(request)
    found = await invitations.look_up(hall, invite)
    match = await hall.match(found.seat.game)
    record, listing, rules = match.record, match.record.listing, match.umpire.battle.rules
    return {
        **titled(record, match.id, found.seat.side),
        "id": match.id,
        "scenario": listing.scenario,
        "name": listing.name,
        "name_ja": listing.name_ja,
        "side": found.seat.side,
        "move_seconds": record.move_seconds,
        "carried": found.carried,
        "used": found.used(match),
        "closed": found.closed(match),
        "campaign": record.chapter,
        "rules": listed_rules(rules),
        "variant": variant_of(rules),
    }


@router.post("/api/invites/{invite}", seat=False)
async def accept(request: Request, invite: str, body: Body[Acceptance]) -> Ticket:
    nonce = (await body.read()).nonce
    seat, token = await invitations.accept(hall_of(request), invite, nonce)
    return {"id": seat.game, "seat": token}


@router.post("/api/invite")
async def invite_again(request: Request, body: Body[Renewal]) -> Invitation:
    seat, fresh = await seat_of(request), (await body.read()).fresh
    async with hall_of(request).change(seat.game) as change:
        if change.match.record.mode != "network" or seat.side is None:
            raise Problem("wrong_mode")
        invite, writes = invitations.for_guest(change.match, seat.side, fresh=fresh)
        change.writes += writes
    return {"invite": invite}


@router.post("/api/carry")
async def carry(request: Request) -> Invitation:
    hall, seat, invite = hall_of(request), await seat_of(request), new_token()
    async with hall.change(seat.game) as change:
        if await store.count_devices(hall.database, seat) >= MOST_DEVICES:
            raise Problem("too_many_devices", most=MOST_DEVICES)
        expires = int(hall.clock()) + CARRY_SECONDS
        change.writes += [invitations.cancel_unused(seat), invitations.add(invite, seat, expires)]
    return {"invite": invite}
