"""Matches and seats as rows. A game is kept in the pieces of a save, so no rule is run again."""

import asyncio
import logging
import zlib
from functools import lru_cache
from hashlib import sha256
from sqlite3 import Connection

from msgspec import MsgspecError, json

from kubosen.model.battle import Battle
from kubosen.model.terms import ENEMY, Side
from kubosen.saves import pieces
from kubosen.saves.errors import SaveError
from kubosen.server.database import Database, Write
from kubosen.server.match import Match, Record
from kubosen.server.problems import Problem
from kubosen.server.seats import Seat
from kubosen.server.tokens import digest

_RECORD = json.Decoder(Record)
_ADD_GAME = (
    "INSERT INTO games (id, battle, local, automatic, record, position) VALUES (?, ?, ?, ?, ?, ?)"
)
_ADD_HISTORY = "INSERT INTO history (game, data) VALUES (?, ?)"
_log = logging.getLogger("kubosen")


def _pack(piece: bytes) -> bytes:
    return zlib.compress(piece, 1)


@lru_cache(maxsize=16)
def _fixed(battle: Battle) -> tuple[bytes, bytes]:
    data = pieces.fixed_part(battle)
    return sha256(data).digest(), _pack(data)


def _record(data: bytes) -> Record:
    record = _RECORD.decode(data)
    if not record.since and record.listing.to_move:
        # Format 1 did not keep it, but the waiting side last had news when the step began.
        record.since = record.players[ENEMY[record.listing.to_move]].updated
    return record


def seat_of(game: str, side: str | None) -> Seat:
    return Seat(game, Side(side) if side else None)


def add_match(match: Match, *, automatic: bool) -> list[Write]:
    umpire, record = match.umpire, match.record
    battle = _fixed(umpire.battle)
    head = _pack(pieces.head(umpire))
    row = (match.id, battle[0], record.local, automatic, json.encode(record), head)
    return [
        ("INSERT OR IGNORE INTO battles VALUES (?, ?)", battle),
        (_ADD_GAME, row),
        (_ADD_HISTORY, (match.id, _pack(pieces.chunk(umpire) or b""))),
    ]


def update_match(before: Match, match: Match, *, automatic: bool) -> list[Write]:
    """Nothing, if nothing has changed: every order shows in the record or the history."""
    news = pieces.chunk(match.umpire, pieces.mark(before.umpire))
    if news is None and match.record == before.record:
        return []
    row = (automatic, json.encode(match.record), _pack(pieces.head(match.umpire)), match.id)
    writes: list[Write] = [
        ("UPDATE games SET automatic = ?, record = ?, position = ? WHERE id = ?", row)
    ]
    return [*writes, (_ADD_HISTORY, (match.id, _pack(news)))] if news else writes


async def load_match(database: Database, game: str) -> Match:
    rows = await database.read(
        "SELECT record, data, position FROM games JOIN battles ON battle = digest WHERE id = ?",
        game,
    )
    if not rows:
        raise Problem("no_seat")
    record, fixed, head = rows[0]
    history = await database.read("SELECT data FROM history WHERE game = ? ORDER BY number", game)

    def assemble() -> Match:
        chunks = (zlib.decompress(data) for (data,) in history)
        umpire = pieces.assemble(zlib.decompress(fixed), zlib.decompress(head), chunks)
        return Match(game, umpire, _record(record))

    try:
        return await asyncio.to_thread(assemble)
    except (SaveError, MsgspecError, zlib.error) as error:
        _log.error("Game %s cannot be read: %s", game, error)
        # The cause may name a secret piece, so it goes to the log alone.
        raise Problem("unreadable_game") from None


async def remove_match(database: Database, game: str) -> str:
    """Returns the id of the game that it follows, if any."""
    rows = await database.read("SELECT battle, record FROM games WHERE id = ?", game)
    if not rows:
        raise Problem("no_seat")
    battle, record = rows[0][0], _readable(rows[0][1])
    if record and record.shared:
        raise Problem("wrong_mode")
    unused = "digest = ? AND NOT EXISTS (SELECT 1 FROM games WHERE battle = ?)"
    await database.write(
        [
            ("DELETE FROM games WHERE id = ?", (game,)),
            (f"DELETE FROM battles WHERE {unused}", (battle, battle)),
        ]
    )
    return record.follows if record else ""


async def count_games(database: Database) -> int:
    return int((await database.read("SELECT count(*) FROM games"))[0][0])


async def automatic_games(database: Database) -> list[str]:
    """The games in which a deputy has work to do."""
    return [game for (game,) in await database.read("SELECT id FROM games WHERE automatic")]


async def local_records(database: Database) -> dict[str, Record]:
    rows = await database.read("SELECT id, record FROM games WHERE local")
    return {game: record for game, data in rows if (record := _readable(data))}


async def record_of(database: Database, game: str) -> Record | None:
    """None if the game is gone, or its record is damaged."""
    rows = await database.read("SELECT record FROM games WHERE id = ?", game)
    return _readable(rows[0][0]) if rows else None


async def seated_records(database: Database, tokens: list[str]) -> dict[str, tuple[Seat, Record]]:
    query = "SELECT game, side, record FROM seats JOIN games ON game = id WHERE digest = ?"

    def find(connection: Connection) -> dict[str, tuple[Seat, Record]]:
        return {
            token: (seat_of(game, side), record)
            for token in tokens
            for game, side, data in connection.execute(query, (digest(token),)).fetchall()
            if (record := _readable(data))
        }

    return await database.run(find)


def _readable(record: bytes) -> Record | None:
    """One damaged row must not hide the other games."""
    try:
        return _record(record)
    except MsgspecError:
        return None


def add_seat(token: str, seat: Seat) -> Write:
    return "INSERT OR IGNORE INTO seats VALUES (?, ?, ?)", (digest(token), seat.game, seat.side)


async def find_seat(database: Database, key: bytes) -> Seat:
    rows = await database.read("SELECT game, side FROM seats WHERE digest = ?", key)
    if not rows:
        raise Problem("no_seat")
    return seat_of(*rows[0])


async def count_devices(database: Database, seat: Seat) -> int:
    query = "SELECT count(*) FROM seats WHERE game = ? AND side IS ?"
    return int((await database.read(query, seat.game, seat.side))[0][0])


async def exists(database: Database, game: str) -> bool:
    return bool(await database.read("SELECT 1 FROM games WHERE id = ?", game))
