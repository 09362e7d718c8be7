"""Beginning, listing, downloading and deleting games."""

import asyncio
import re
from functools import partial
from operator import itemgetter
from typing import Annotated, TypedDict

from fastapi import Request, Response
from msgspec import Struct

from kubosen.model.terms import Side
from kubosen.saves import envelope, file
from kubosen.server import campaigns, sequels, store
from kubosen.server.bodies import Tokens
from kubosen.server.desk import (
    count_new_game,
    hall_of,
    playing,
    seat_first_player,
    seat_of,
    token_of,
)
from kubosen.server.guard import caller
from kubosen.server.match import INVITE, Match, Record
from kubosen.server.once import Repeatable, is_new
from kubosen.server.openings import BattleWanted, battle_of, checked_side, saved_game, set_terms
from kubosen.server.problems import Problem
from kubosen.server.routing import Body, Gives, Nothing, Query, Router
from kubosen.server.seats import ListedGame, Seat, Ticket, owner_of, summary
from kubosen.server.settings import MOST_NEW_GAME_BYTES
from kubosen.server.titles import Title, rename
from kubosen.server.tokens import derived
from kubosen.server.waits import Limit
from kubosen.umpire.umpire import Umpire

router = Router()

_HUMAN = "human"


class NewGame(BattleWanted, kw_only=True):
    opponent: str
    side: Side | None = None
    title: Title = ""
    move_seconds: Limit | None = None


class Naming(Repeatable, kw_only=True):
    title: Title


class Resumed(Struct):
    side: Side | None = None
    opponent: str | None = None
    title: Title = ""


class Seats(Struct):
    seats: Tokens = []


class ListOfGames(TypedDict):
    games: list[ListedGame]
    unknown: list[str]


@router.post("/api/games", seat=False)
async def begin(request: Request, body: Body[NewGame]) -> Ticket:
    wanted = await body.read(MOST_NEW_GAME_BYTES)
    side = checked_side(wanted.side, wanted.opponent)
    count_new_game(request)
    umpire = await asyncio.to_thread(Umpire.begin, await battle_of(request, wanted))
    match = Match.around(umpire, side, wanted.opponent, local=caller(request) is None)
    set_terms(match, wanted.title, wanted.move_seconds)
    return await seat_first_player(hall_of(request), match, side)


@router.post("/api/saves", seat=False)
async def upload(request: Request, query: Query[Resumed], body: Body[bytes]) -> Ticket:
    wanted = query.read()
    if wanted.opponent == INVITE:
        raise Problem("save_not_shared")
    count_new_game(request)
    data = await body.read(envelope.MOST_BYTES)
    umpire, saved_side, saved_opponent = await saved_game(request, data)
    opponent = wanted.opponent or saved_opponent
    side = checked_side(wanted.side or saved_side, opponent)
    match = Match.around(umpire, side, opponent, local=caller(request) is None)
    rename(match.record, None, wanted.title)
    for each, player in match.record.players.items():
        player.seen = umpire.log_length(each)
        # A save does not say which of them came in a plan.
        given = {
            str(order) for by, order in umpire.orders() if by is each and order.verb == "orders"
        }
        player.battle_orders = tuple(sorted(given))
    return await seat_first_player(hall_of(request), match, side)


@router.get("/api/save")
async def download(request: Request) -> Annotated[Response, Gives()]:
    match, _ = await playing(request)  # not from under a hot seat's cover
    record = match.record
    if record.mode == "network" and not match.over:
        raise Problem("still_secret")
    players = {side: player.bot or _HUMAN for side, player in record.players.items()}
    data = await asyncio.to_thread(file.dumps, match.umpire, players)
    battle = re.sub(r"[^a-z0-9]+", "-", record.listing.scenario.lower()).strip("-")[:60]
    name = f"{battle or 'battle'}-turn-{record.listing.turn}.json"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, headers=headers, media_type="application/json")


def _battles_in(record: Record) -> int:
    return len(record.chapter.games) if record.chapter else 0


@router.post("/api/games/list", seat=False)
async def list_games(request: Request, body: Body[Seats]) -> ListOfGames:
    tokens = (await body.read()).seats
    database = hall_of(request).database
    found = await store.seated_records(database, tokens)
    held: dict[Seat, tuple[Record, str | None]] = {
        seat: (record, token) for token, (seat, record) in found.items()
    }
    if caller(request) is None:
        for game, record in (await store.local_records(database)).items():
            held.setdefault(owner_of(record, game), (record, None))
    games: dict[Seat, ListedGame] = {}
    # A campaign has one line: its last battle, under the latest seat that the caller has.
    for seat, (record, token) in sorted(held.items(), key=lambda item: _battles_in(item[1][0])):
        game, record = await campaigns.as_listed(hall_of(request), seat.game, record)
        games[Seat(game, seat.side)] = summary(record, seat, token)
    return {
        "games": sorted(games.values(), key=itemgetter("updated"), reverse=True),
        "unknown": [token for token in tokens if token not in found],
    }


@router.post("/api/games/{game}/seat", seat=False)
async def continue_here(request: Request, game: str) -> Ticket:
    """A browser keeps its seats by port, so this computer's own games can be had without one."""
    hall = hall_of(request)
    records = await store.local_records(hall.database) if caller(request) is None else {}
    if game not in records:
        raise Problem("not_found")
    token = derived(records[game].salt, "local")
    await hall.database.write([store.add_seat(token, owner_of(records[game], game))])
    return {"id": game, "seat": token}


@router.delete("/api/game")
async def delete(request: Request) -> Nothing:
    hall = hall_of(request)
    for game in await campaigns.games_with(hall.database, (await seat_of(request)).game):
        await sequels.delete(hall, game)
    return {}


@router.post("/api/rematch")
async def rematch(request: Request) -> Ticket:
    """The same battle with new dice and sides swapped. Each player asks for his own seat."""
    seat, count = await seat_of(request), partial(count_new_game, request)
    game, token = await sequels.rematch(hall_of(request), seat, token_of(request), count)
    return {"id": game, "seat": token}


@router.post("/api/title")
async def name_the_game(request: Request, body: Body[Naming]) -> Nothing:
    seat, given = await seat_of(request), await body.read()
    hall = hall_of(request)
    async with hall.change((await campaigns.games_with(hall.database, seat.game))[-1]) as change:
        if is_new(request, given, change.match, seat):
            rename(change.match.record, seat.side, given.title)
    return {}
