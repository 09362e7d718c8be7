"""Setting, confirming and removing the addresses at which a player is told of his move."""

import hmac
import secrets
import unicodedata
from typing import TypedDict

from fastapi import Request
from msgspec import Struct
from msgspec.structs import replace

from kubosen.model.terms import Side
from kubosen.server import store
from kubosen.server.answers import language_of
from kubosen.server.bodies import Count, Secret
from kubosen.server.desk import desk_of, hall_of, seated, site_of
from kubosen.server.guard import caller
from kubosen.server.match import Match
from kubosen.server.notify import addresses, outbox, schedule
from kubosen.server.notify.addresses import Address, addresses_of
from kubosen.server.notify.limits import CODE_DIGITS, CODE_SECONDS, MOST_GUESSES
from kubosen.server.notify.services import Service
from kubosen.server.once import Repeatable, is_new
from kubosen.server.problems import Problem
from kubosen.server.routing import Body, Nothing, Router
from kubosen.server.seats import Seat

router = Router()


class Wish(Repeatable, kw_only=True):
    service: Service
    address: str | None


class Confirmation(Repeatable, kw_only=True):
    code: Secret


class Presence(Struct):
    version: int


class Stop(Struct):
    token: Secret


class ChatRead(Struct):
    chat_length: Count


class Stopped(TypedDict):
    removed: bool


class PlainAddress(TypedDict):
    offered: bool
    address: str | None
    confirmed: bool
    testing: bool
    failing: bool


class Addresses(TypedDict):
    prefixes: list[str]
    mail: PlainAddress
    webhook: PlainAddress


async def _player(request: Request) -> tuple[Match, Side]:
    match, seat = await seated(request)
    if match.record.mode != "network" or seat.side is None:
        raise Problem("wrong_mode")
    return match, seat.side


def _state(request: Request, match: Match, side: Side) -> Addresses:
    services, mine = desk_of(request).postman.services, addresses_of(match, side)

    def told(service: Service) -> PlainAddress:
        address = mine.get(service)
        return {
            "offered": services.offers(service),
            "address": address.text if address else None,
            "confirmed": bool(address and not address.code),
            "testing": bool(address and address.last == "untried"),
            "failing": bool(address and address.last == "failed"),
        }

    return {"prefixes": services.prefixes, "mail": told("mail"), "webhook": told("webhook")}


@router.get("/api/notify")
async def read_addresses(request: Request) -> Addresses:
    return _state(request, *await _player(request))


@router.post("/api/notify")
async def set_address(request: Request, body: Body[Wish]) -> Addresses:
    (match, side), desk = await _player(request), desk_of(request)
    wish, hall = await body.read(), desk.hall
    async with hall.change(match.id) as change:
        match, service = change.match, wish.service
        if not is_new(request, wish, match, Seat(match.id, side)):
            return _state(request, match, side)
        old = addresses_of(match, side).get(service)
        if wish.address is None:
            addresses.keep(match, side, service, None)
            change.writes.append(outbox.clear(match.id, side, service))
        elif not old or old.text != wish.address.strip() or old.unproven(service):
            new = Address(
                wish.address.strip(), language_of(request), site_of(request), last="untried"
            )
            desk.postman.services.check(service, new.text)
            desk.first_messages.spend(Seat(match.id, side), caller(request), new.text)
            if service == "mail":
                code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
                new = replace(new, code=code, expires=int(hall.clock()) + CODE_SECONDS)
                change.writes.append(outbox.clear(match.id, side, service))
            addresses.keep(match, side, service, new)
            change.writes.append(outbox.post(match.id, side, service, "hello", hall.clock()))
    desk.postman.ring()
    return _state(request, match, side)


@router.post("/api/notify/confirm")
async def confirm(request: Request, body: Body[Confirmation]) -> Addresses:
    (match, side), hall = await _player(request), hall_of(request)
    given = await body.read()
    typed = unicodedata.normalize("NFKC", given.code)  # a Japanese keyboard gives wide digits
    async with hall.change(match.id) as change:
        match = change.match
        address = addresses_of(match, side).get("mail")
        if address and address.code and is_new(request, given, match, Seat(match.id, side)):
            if address.guesses >= MOST_GUESSES or hall.clock() > address.expires:
                raise Problem("code_expired")
            if hmac.compare_digest("".join(typed.split()).encode(), address.code.encode()):
                address = Address(address.text, language_of(request), site_of(request))
                change.writes.append(outbox.clear(match.id, side, "mail"))
            else:
                address = replace(address, guesses=address.guesses + 1)
            addresses.keep(match, side, "mail", address)
    # Raised only now, so that the guess is counted.
    if address is None or address.code:
        raise Problem("wrong_code" if address else "code_expired")
    return _state(request, match, side)


@router.post("/api/notify/here")
async def here(request: Request, body: Body[Presence]) -> Nothing:
    """He has touched the page, so this wait needs no message. An open tab alone proves nothing."""
    match, side = await _player(request)
    version = (await body.read()).version
    if addresses_of(match, side):
        async with hall_of(request).change(match.id) as change:
            for service, address in addresses_of(change.match, side).items():
                spoken = replace(address, language=language_of(request))
                addresses.keep(change.match, side, service, spoken)
            if version == change.match.version(side):
                change.writes.append(outbox.recall(match.id, side, schedule.NEWS))
    return {}


@router.post("/api/chat/read")
async def chat_read(request: Request, body: Body[ChatRead]) -> Nothing:
    (match, side), length = await _player(request), (await body.read()).chat_length
    async with hall_of(request).change(match.id) as change:
        record = change.match.record
        player = record.players[side]
        player.unread = min(player.unread, max(0, record.chat_length - length))
    return {}


@router.post("/api/notify/stop", seat=False)
async def stop(request: Request, body: Body[Stop]) -> Stopped:
    """From the link in a mail, with no seat."""
    hall, token = hall_of(request), (await body.read()).token
    game, side = token.partition(".")[0], None
    if await store.exists(hall.database, game):
        async with hall.change(game) as change:
            if side := addresses.stopped_by(change.match, token):
                addresses.keep(change.match, side, "mail", None)
                change.writes.append(outbox.clear(game, side, "mail"))
    return {"removed": side is not None}
