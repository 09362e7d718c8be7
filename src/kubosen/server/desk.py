"""What every route has to hand."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TypeVar
from weakref import WeakValueDictionary

from starlette.requests import Request

from kubosen.model.terms import Side
from kubosen.rules.table import Refusal
from kubosen.server import invitations, store
from kubosen.server.database import Write
from kubosen.server.guard import caller
from kubosen.server.hall import Hall
from kubosen.server.health import HealthCheck
from kubosen.server.laboratory import Laboratory
from kubosen.server.match import Match
from kubosen.server.notify.limits import FirstMessages
from kubosen.server.notify.postman import Postman
from kubosen.server.printer import Printer
from kubosen.server.problems import Illegal, Problem
from kubosen.server.rates import Rate
from kubosen.server.reviews import Reviewer
from kubosen.server.seats import Seat, Ticket
from kubosen.server.settings import REPLAYS_AT_ONCE
from kubosen.server.tokens import new_token
from kubosen.server.workers import Think

T = TypeVar("T")


class Desk:
    def __init__(self, hall: Hall, think: Think, lab: Laboratory) -> None:
        self.hall = hall
        self.think = think
        self.reading = asyncio.Lock()  # uploads are checked one at a time, to bound their cost
        self.editing = asyncio.Lock()  # and so are the editor's changes
        self.replaying = asyncio.Semaphore(REPLAYS_AT_ONCE)
        self.consulting: WeakValueDictionary[Seat, asyncio.Lock] = WeakValueDictionary()
        self.reviewer = Reviewer(hall, think)
        self.health = HealthCheck(hall.database)
        self.new_games = Rate("too_many_new_games", hall.settings.new_games_per_hour, 3600)
        self.previews = Rate("too_many_requests", 20, 60)
        self.editing_seconds = Rate("too_much_editing", 30, 120)
        self.kits = Rate("too_many_kits", 12, 3600)
        self.printer = Printer(hall.fault)
        self.lab, self.lab_runs = lab, Rate("too_many_lab_runs", 12, 3600)
        self.chat = Rate("too_much_chat", hall.settings.chat_per_minute, 60)
        self.first_messages = FirstMessages()
        self.key_mails = FirstMessages()  # apart, so that neither can use up the other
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


def site_of(request: Request) -> str:
    """Where this caller reaches the server, for links."""
    return hall_of(request).settings.public_url or str(request.base_url).removesuffix("/")


def count_new_game(request: Request) -> None:
    if (who := caller(request)) is not None:
        desk_of(request).new_games.spend(who)


async def work_out(
    request: Request, match: Match, side: Side, job: Callable[..., T], *more: object
) -> T:
    desk, umpire = desk_of(request), match.umpire
    seconds = desk.hall.settings.think_seconds
    try:
        return await desk.think(seconds, job, umpire.view(side), umpire.log(side), *more)
    except Refusal as refusal:
        raise Illegal(refusal, view=umpire.view(side)) from None
    except Exception as error:
        desk.hall.fault(f"Game {match.id}: {job.__name__} failed", error)
        raise Problem("no_answer") from None


async def seat_first_player(
    hall: Hall, match: Match, side: Side, more: Sequence[Write] = ()
) -> Ticket:
    """Store a new match, with any `more` rows."""
    mode, token = match.record.mode, new_token()
    given: Ticket = {"id": match.id, "seat": token}
    writes = [store.add_seat(token, Seat(match.id, None if mode == "hotseat" else side))]
    if mode == "network":
        given["invite"], invited = invitations.for_guest(match, side)
        writes += invited
    await hall.add(match, [*writes, *more])
    return given
