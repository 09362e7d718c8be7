"""Links that work once: for a guest, and for carrying a seat to another device."""

from msgspec import Struct

from kubosen.model.terms import ENEMY, Side
from kubosen.server import store
from kubosen.server.database import Write
from kubosen.server.hall import Hall
from kubosen.server.match import Match
from kubosen.server.problems import Problem
from kubosen.server.seats import Seat
from kubosen.server.tokens import derived, digest


class StoredInvitation(Struct, frozen=True):
    seat: Seat
    carried: bool  # made by someone who has this very seat, and keeps it
    taken_by: bytes | None  # the hash of the seat that it became

    def used(self, match: Match) -> bool:
        """A guest's seat is taken once, however many links lead to it."""
        return self.taken_by is not None or (match.record.joined and not self.carried)

    def closed(self, match: Match) -> bool:
        return match.over and not self.carried


def add(invite: str, seat: Seat, expires: int | None = None) -> Write:
    """Only a link that carries a seat expires."""
    row = (digest(invite), seat.game, seat.side, expires)
    return "INSERT OR IGNORE INTO invites VALUES (?, ?, ?, ?, NULL)", row


def cancel_unused(seat: Seat) -> Write:
    unused = "DELETE FROM invites WHERE game = ? AND side IS ? AND seat IS NULL"
    return unused, (seat.game, seat.side)


def for_guest(match: Match, host: Side, *, fresh: bool = False) -> tuple[str, list[Write]]:
    """The same link on each of the host's devices, until he asks for a `fresh` one."""
    record, guest = match.record, Seat(match.id, ENEMY[host])
    if record.joined:
        raise Problem("already_joined")
    if match.over:
        raise Problem("invite_closed")
    record.invitations += fresh
    invite = derived(record.salt, "guest", str(record.invitations))
    return invite, [cancel_unused(guest), add(invite, guest)] if fresh else [add(invite, guest)]


async def look_up(hall: Hall, invite: str) -> StoredInvitation:
    query = "SELECT game, side, expires, seat FROM invites WHERE digest = ?"
    rows = await hall.database.read(query, digest(invite))
    if not rows:
        raise Problem("no_invite")
    game, side, expires, taken_by = rows[0]
    if taken_by is None and expires is not None and hall.clock() > expires:
        raise Problem("invite_expired")
    return StoredInvitation(store.seat_of(game, side), expires is not None, taken_by)


async def accept(hall: Hall, invite: str, nonce: str) -> tuple[Seat, str]:
    """The seat and its token, for the first nonce only, as often as it asks."""
    seat = (await look_up(hall, invite)).seat
    async with hall.change(seat.game) as change:
        match = change.match
        token = derived(match.record.salt, "invite", invite, nonce)
        # Looked up again, now that nobody else can be accepting it.
        found = await look_up(hall, invite)
        if found.taken_by != digest(token):
            if found.used(match):
                raise Problem("invite_used")
            if found.closed(match):
                raise Problem("invite_closed")
            taken = "UPDATE invites SET seat = ? WHERE digest = ?", (digest(token), digest(invite))
            change.writes += [taken, store.add_seat(token, seat)]
            if seat.side:
                match.record.players[seat.side].joined = True
    return seat, token
