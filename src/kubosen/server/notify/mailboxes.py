"""The seats in which each mail address is confirmed, so that it can be sent a key to them."""

from collections.abc import Iterator

from kubosen.model.terms import Side
from kubosen.server import keys, store
from kubosen.server.database import Database, Write
from kubosen.server.match import Match
from kubosen.server.notify.addresses import confirmed
from kubosen.server.seats import Seat
from kubosen.server.tokens import derived


def _mailbox(match: Match, side: Side) -> str | None:
    address = confirmed(match, side).get("mail")
    return address.text if address else None


def changes(before: Match, match: Match, side: Side) -> Iterator[Write]:
    address = _mailbox(match, side)
    if address != _mailbox(before, side):
        yield "DELETE FROM mailboxes WHERE game = ? AND side = ?", (match.id, side)
        if address:
            yield "INSERT INTO mailboxes VALUES (?, ?, ?)", (match.id, side, address)


async def latest(database: Database, typed: str) -> list[tuple[str, Side]]:
    """The last game and side for each spelling: capitals may or may not be another's inbox."""
    query = "SELECT game, side, max(rowid) FROM mailboxes WHERE address = ? COLLATE NOCASE"
    rows = await database.read(f"{query} GROUP BY address", typed)
    return [(game, Side(side)) for game, side, _ in rows]


async def key_for(database: Database, match: Match, address: str, letter: int) -> str:
    """The same key at each try of one letter."""
    key = derived(match.record.salt, "key", address, str(letter))
    # The first test can use the index, and the second keeps to this spelling.
    query = "SELECT game, side FROM mailboxes WHERE address = ? COLLATE NOCASE AND address = ?"
    seats: list[Seat] = [
        store.seat_of(*row) for row in await database.read(query, address, address)
    ]
    await keys.cut(database, key)
    await keys.hold(database, key, seats)
    return key
