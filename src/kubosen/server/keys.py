"""A key is a private way back to all of one player's seats. Only its hash is stored.

A seat gets on a key only from someone who has that seat, or by mail to the address confirmed in
it. A key holds at most one seat of a game: the first.
"""

from collections.abc import Iterable
from sqlite3 import Connection

from kubosen.server import store
from kubosen.server.database import Database, Write
from kubosen.server.problems import Problem
from kubosen.server.seats import Seat
from kubosen.server.tokens import derived, digest, new_token


async def cut(database: Database, key: str) -> None:
    await database.write([("INSERT OR IGNORE INTO keys VALUES (?, ?)", (digest(key), new_token()))])


async def cancel(database: Database, key: str) -> None:
    """It opens nothing more. A browser keeps the seats that it has already been given."""
    await database.write([("DELETE FROM keys WHERE digest = ?", (digest(key),))])


async def hold(database: Database, key: str, seats: Iterable[Seat]) -> dict[str, str]:
    """Put seats on a key. Returns a token for each game that it then holds, by the game's id."""
    hashed = digest(key)

    def read(connection: Connection) -> tuple[str, list[str]]:
        found = connection.execute("SELECT salt FROM keys WHERE digest = ?", (hashed,)).fetchone()
        if found is None:
            raise Problem("no_key")
        games = connection.execute("SELECT game FROM keyed WHERE key = ? ORDER BY rowid", (hashed,))
        return found[0], [game for (game,) in games]

    salt, held = await database.run(read)
    tokens = {game: derived(salt, key, game) for game in held}
    writes: list[Write] = []
    for seat in seats:
        if seat.game not in tokens:
            token = tokens[seat.game] = derived(salt, key, seat.game)
            writes.append(("INSERT OR IGNORE INTO keyed VALUES (?, ?)", (hashed, seat.game)))
            writes.append(store.add_seat(token, seat))
    if writes:
        await database.write(writes)
    return tokens
