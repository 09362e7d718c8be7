"""Letters waiting to go: at most one of a kind for each address, and gone once it is sent."""

from collections.abc import Collection

from msgspec import Struct, convert

from kubosen.model.terms import Side
from kubosen.server.database import Database, Write
from kubosen.server.notify.letters import Kind
from kubosen.server.notify.services import Service

_SEAT = "game = ? AND side = ?"


class Letter(Struct, frozen=True, array_like=True):
    number: int
    game: str
    side: Side
    kind: Kind
    due: float  # in Unix seconds
    tries: int


def post(game: str, side: Side, service: Service, kind: Kind, due: float) -> Write:
    add = "INSERT OR REPLACE INTO letters (game, side, service, kind, due) VALUES (?, ?, ?, ?, ?)"
    return add, (game, side, service, kind, due)


def recall(game: str, side: Side, kinds: Collection[Kind]) -> Write:
    """He knows already, or it is no longer so."""
    marks = ", ".join("?" * len(kinds))
    return f"DELETE FROM letters WHERE {_SEAT} AND kind IN ({marks})", (game, side, *kinds)


def clear(game: str, side: Side, service: Service) -> Write:
    return f"DELETE FROM letters WHERE {_SEAT} AND service = ?", (game, side, service)


def done(letter: Letter) -> Write:
    return "DELETE FROM letters WHERE number = ?", (letter.number,)


def put_off(letter: Letter, due: float) -> Write:
    return "UPDATE letters SET due = ?, tries = tries + 1 WHERE number = ?", (due, letter.number)


async def earliest(database: Database, service: Service, most: int) -> list[Letter]:
    query = "SELECT number, game, side, kind, due, tries FROM letters WHERE service = ?"
    return convert(
        await database.read(f"{query} ORDER BY due LIMIT ?", service, most), list[Letter]
    )
