"""Setting, confirming and removing the addresses at which a player is told of his move."""

import hmac
import secrets
import unicodedata
from typing import Annotated

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct
from msgspec.structs import replace

from kubosen.model.terms import Side
from kubosen.server import store
from kubosen.server.answers import answer, language_of, read_json
from kubosen.server.guard import caller
from kubosen.server.match import Match
from kubosen.server.notify import addresses, outbox
from kubosen.server.notify.addresses import Address, addresses_of
from kubosen.server.notify.limits import CODE_DIGITS, CODE_SECONDS, MOST_GUESSES
from kubosen.server.notify.services import SERVICES, Service
from kubosen.server.problems import Problem
from kubosen.server.routes.desk import desk_of, hall_of, seated
from kubosen.server.seats import Seat

router = APIRouter()

Short = Annotated[str, Meta(max_length=200)]


class Wish(Struct):
    service: Service
    address: str | None


class Confirmation(Struct):
    code: Short


class Presence(Struct):
    version: int


class Stop(Struct):
    token: Short


async def _player(request: Request) -> tuple[Match, Side]:
    match, seat = await seated(request)
    if match.record.mode != "network" or seat.side is None:
        raise Problem("wrong_mode")
    return match, seat.side


async def _state(request: Request, match: Match, side: Side) -> Response:
    desk, mine = desk_of(request), addresses_of(match, side)
    services, tries = desk.postman.services, await outbox.tries(desk.hall.database, match.id, side)
    state: dict[str, object] = {"prefixes": services.prefixes}
    for service in SERVICES:
        address = mine.get(service)
        state[service] = {
            "offered": services.offers(service),
            "address": address and address.text,
            "confirmed": bool(address and not address.code),
            "failing": bool(tries.get(service)),
        }
    return answer(state)


@router.get("/api/notify")
async def read_addresses(request: Request) -> Response:
    return await _state(request, *await _player(request))


@router.post("/api/notify")
async def set_address(request: Request) -> Response:
    (match, side), desk = await _player(request), desk_of(request)
    wish, hall = await read_json(request, Wish), desk.hall
    async with hall.change(match.id) as change:
        match, service = change.match, wish.service
        old = addresses_of(match, side).get(service)
        if wish.address is None:
            addresses.keep(match, side, service, None)
            change.writes.append(outbox.clear(match.id, side, service))
        elif not old or old.code or old.text != wish.address.strip():
            site = hall.settings.public_url or str(request.base_url).removesuffix("/")
            new = Address(wish.address.strip(), language_of(request), site)
            desk.postman.services.check(service, new.text)
            desk.first_messages.spend(Seat(match.id, side), caller(request), new.text)
            if service == "mail":
                code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
                new = replace(new, code=code, expires=int(hall.clock()) + CODE_SECONDS)
            addresses.keep(match, side, service, new)
            change.writes.append(outbox.post(match.id, side, service, "hello", hall.clock()))
    desk.postman.ring()
    return await _state(request, match, side)


@router.post("/api/notify/confirm")
async def confirm(request: Request) -> Response:
    (match, side), hall = await _player(request), hall_of(request)
    # A Japanese keyboard gives wide digits.
    typed = unicodedata.normalize("NFKC", (await read_json(request, Confirmation)).code)
    async with hall.change(match.id) as change:
        match = change.match
        address = addresses_of(match, side).get("mail")
        if address and address.code:
            if address.guesses >= MOST_GUESSES or hall.clock() > address.expires:
                raise Problem("code_expired")
            if hmac.compare_digest("".join(typed.split()).encode(), address.code.encode()):
                address = Address(address.text, language_of(request), address.site)
                change.writes.append(outbox.clear(match.id, side, "mail"))
            else:
                address = replace(address, guesses=address.guesses + 1)
            addresses.keep(match, side, "mail", address)
    # Raised only now, so that the guess is counted.
    if address is None or address.code:
        raise Problem("wrong_code" if address else "code_expired")
    return await _state(request, match, side)


@router.post("/api/notify/here")
async def here(request: Request) -> Response:
    """He has touched the page, so this wait needs no message. An open tab alone proves nothing."""
    match, side = await _player(request)
    version = (await read_json(request, Presence)).version
    if addresses_of(match, side):
        async with hall_of(request).change(match.id) as change:
            for service, address in addresses_of(change.match, side).items():
                spoken = replace(address, language=language_of(request))
                addresses.keep(change.match, side, service, spoken)
            if version == change.match.version(side):
                change.writes.append(outbox.recall(match.id, side))
    return answer({})


@router.post("/api/notify/stop")
async def stop(request: Request) -> Response:
    """From the link in a mail, with no seat. The answer is the same whatever the token."""
    hall, token = hall_of(request), (await read_json(request, Stop)).token
    game = token.partition(".")[0]
    if await store.exists(hall.database, game):
        async with hall.change(game) as change:
            if side := addresses.stopped_by(change.match, token):
                addresses.keep(change.match, side, "mail", None)
                change.writes.append(outbox.clear(game, side, "mail"))
    return answer({})
