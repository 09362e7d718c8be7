"""Links that work once: for a guest, and for carrying a seat to another device."""

from msgspec import Struct

from kubosen.server import store
from kubosen.server.database import Write
from kubosen.server.hall import Hall
from kubosen.server.problems import Problem
from kubosen.server.seats import Seat
from kubosen.server.tokens import derived, digest


class Invitation(Struct, frozen=True):
    seat: Seat
    taken_by: bytes | None  # the hash of the seat that it became


def issue(invite: str, seat: Seat, expires: int | None = None) -> list[Write]:
    """It takes the place of any unused link to the same seat."""
    unused = "DELETE FROM invites WHERE game = ? AND side IS ? AND seat IS NULL"
    row = (digest(invite), seat.game, seat.side, expires)
    return [
        (unused, (seat.game, seat.side)),
        ("INSERT INTO invites VALUES (?, ?, ?, ?, NULL)", row),
    ]


async def look_up(hall: Hall, invite: str) -> Invitation:
    query = "SELECT game, side, expires, seat FROM invites WHERE digest = ?"
    rows = await hall.database.read(query, digest(invite))
    if not rows:
        raise Problem("no_invite")
    game, side, expires, taken_by = rows[0]
    if taken_by is None and expires is not None and hall.clock() > expires:
        raise Problem("invite_expired")
    return Invitation(store.seat_of(game, side), taken_by)


async def accept(hall: Hall, invite: str, nonce: str) -> tuple[Seat, str]:
    """The seat and its token, for the first nonce only, as often as it asks."""
    seat = (await look_up(hall, invite)).seat
    async with hall.change(seat.game) as change:
        record = change.match.record
        token = derived(record.salt, "invite", invite, nonce)
        # Looked up again, now that nobody else can be accepting it.
        taken_by = (await look_up(hall, invite)).taken_by
        if taken_by is None:
            taken = (
                "UPDATE invites SET seat = ? WHERE digest = ?",
                (digest(token), digest(invite)),
            )
            change.writes += [taken, store.add_seat(token, seat)]
            if seat.side:
                record.players[seat.side].joined = True
        elif taken_by != digest(token):
            raise Problem("invite_used")
    return seat, token
