"""Making, using and cancelling keys, and asking for one by mail."""

from typing import TypedDict

from fastapi import Request
from msgspec import Struct

from kubosen.server import keys, store
from kubosen.server.bodies import Secret, Tokens
from kubosen.server.desk import count_new_game, desk_of, hall_of
from kubosen.server.guard import caller
from kubosen.server.notify import mailboxes, outbox
from kubosen.server.problems import Problem
from kubosen.server.routing import Body, Nothing, Router
from kubosen.server.seats import Seat, Ticket
from kubosen.server.tokens import new_token

router = Router()


class FirstSeats(Struct):
    seats: Tokens


class KeyUsed(Struct):
    key: Secret
    seats: Tokens = []


class Mailbox(Struct):
    address: str


class NewKey(TypedDict):
    key: str


class KeyedGames(TypedDict):
    games: list[Ticket]


async def _proven(request: Request, tokens: list[str]) -> list[Seat]:
    found = await store.seated_records(hall_of(request).database, tokens)
    return [seat for seat, _ in found.values()]


@router.post("/api/keys", seat=False)
async def make(request: Request, body: Body[FirstSeats]) -> NewKey:
    seats = await _proven(request, (await body.read()).seats)
    if not seats:
        raise Problem("no_seat")
    count_new_game(request)
    database, key = hall_of(request).database, new_token()
    await keys.cut(database, key)
    await keys.hold(database, key, seats)
    return {"key": key}


@router.post("/api/key", seat=False)
async def use(request: Request, body: Body[KeyUsed]) -> KeyedGames:
    used = await body.read()
    held = await keys.hold(hall_of(request).database, used.key, await _proven(request, used.seats))
    return {"games": [{"id": game, "seat": token} for game, token in held.items()]}


@router.post("/api/key/cancel", seat=False)
async def cancel(request: Request, body: Body[KeyUsed]) -> Nothing:
    await keys.cancel(hall_of(request).database, (await body.read()).key)
    return {}


@router.post("/api/key/mail", seat=False)
async def mail(request: Request, body: Body[Mailbox]) -> Nothing:
    """Anyone may ask, so the answer does not say whether the address is known."""
    desk, address = desk_of(request), (await body.read()).address.strip()
    desk.postman.services.check("mail", address)
    desk.key_mails.spend(None, caller(request), address)
    database, now = desk.hall.database, desk.hall.clock()
    if seats := await mailboxes.latest(database, address):
        await database.write([outbox.post(game, side, "mail", "key", now) for game, side in seats])
        desk.postman.ring()
    return {}
