"""What every route has to hand."""

import asyncio

from starlette.requests import Request

from kubosen.model.terms import Side
from kubosen.server.guard import caller
from kubosen.server.hall import Hall
from kubosen.server.match import Match
from kubosen.server.notify.limits import FirstMessages
from kubosen.server.notify.postman import Postman
from kubosen.server.problems import Problem
from kubosen.server.rates import Rate
from kubosen.server.seats import Seat
from kubosen.server.workers import Think


class Desk:
    def __init__(self, hall: Hall, think: Think) -> None:
        self.hall = hall
        self.think = think
        self.reading = asyncio.Lock()  # uploads are checked one at a time, to bound their cost
        self.new_games = Rate("too_many_new_games", hall.settings.new_games_per_hour, 3600)
        self.chat = Rate("too_much_chat", hall.settings.chat_per_minute, 60)
        self.first_messages = FirstMessages()
        self.postman = Postman(hall)


def desk_of(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


def hall_of(request: Request) -> Hall:
    return desk_of(request).hall


def token_of(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise Problem("no_seat")
    return token.strip()


async def seat_of(request: Request) -> Seat:
    return await hall_of(request).seat(token_of(request))


async def seated(request: Request) -> tuple[Match, Seat]:
    seat = await seat_of(request)
    return await hall_of(request).match(seat.game), seat


async def playing(request: Request) -> tuple[Match, Side]:
    """The match, and the side whose secrets this request may be told."""
    match, seat = await seated(request)
    return match, seat.playing(match)


def count_new_game(request: Request) -> None:
    if (who := caller(request)) is not None:
        desk_of(request).new_games.spend(who)
