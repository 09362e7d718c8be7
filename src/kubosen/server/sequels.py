"""Games that follow from another: a rematch, finishing against the computer, and a branch.

Each is a new game. While a secret is left, a player gets only the seat that follows from his own.
"""

from collections.abc import Callable

from kubosen.model.terms import ENEMY, JAPAN, SIDES, Side
from kubosen.server import reviews, staff, store, waits
from kubosen.server.hall import Hall
from kubosen.server.match import Match
from kubosen.server.notify import addresses
from kubosen.server.problems import Problem
from kubosen.server.seats import Seat
from kubosen.server.titles import next_title
from kubosen.server.tokens import derived
from kubosen.tutorial.script import TUTOR
from kubosen.umpire.umpire import Umpire

# Called before a game is made, and raises if the caller has begun too many.
Count = Callable[[], None]


def _return_match(match: Match, side: Side | None) -> Match:
    old = match.record
    umpire = Umpire.begin(match.umpire.battle)
    new = Match.around(umpire, side or JAPAN, old.opponent, local=old.local)
    new.record.move_seconds, new.record.follows = old.move_seconds, match.id
    for each, player in new.record.players.items():
        player.joined = True  # or the first to ask could invite himself to the other seat
        player.accepted = old.mode != "network"
        player.title = next_title(old.players[ENEMY[each]].title)
    return new


async def rematch(hall: Hall, seat: Seat, token: str, count: Count) -> tuple[str, str]:
    """The same battle with new dice and sides swapped. Returns its id and the asker's token."""
    side, new = seat.side and ENEMY[seat.side], None
    async with hall.change(seat.game) as change:
        old, record = change.match, change.match.record
        if not old.over:
            raise Problem("not_over")
        if record.opponent == TUTOR or (record.mode == "network" and not record.shared):
            raise Problem("wrong_mode")
        if not record.rematch or not await store.exists(hall.database, record.rematch):
            count()
            new = _return_match(old, side)
            record.rematch = new.id
            record.rematch_for = side if record.mode == "network" else None
            change.writes += hall.admit(new)
        elif record.rematch_for is seat.side:
            record.rematch_for = None
    if new:
        hall.begun(new)
    token = derived(record.salt, "rematch", record.rematch, token)
    async with hall.change(record.rematch) as change:
        change.writes.append(store.add_seat(token, Seat(record.rematch, side)))
        if side and not (player := change.match.record.players[side]).accepted:
            player.accepted = True
            for service, address in addresses.confirmed(old, ENEMY[side]).items():
                addresses.keep(change.match, side, service, address)
    return record.rematch, token


async def delete(hall: Hall, game: str) -> None:
    """If it is a rematch that was not taken up, the offer goes with it."""
    earlier = await hall.remove(game)
    if await store.exists(hall.database, earlier):
        async with hall.change(earlier) as change:
            record = change.match.record
            if record.rematch == game:
                record.rematch, record.rematch_for = "", None


async def play_on(hall: Hall, seat: Seat, token: str, bot: str, count: Count) -> tuple[str, str]:
    """Claim the game, and go on from its last position in a solo game. Returns its id and a token.

    The shared game must end, since a solo game's save holds the late player's secrets.
    """
    side, new = seat.side, None
    if side is None:
        raise Problem("wrong_mode")
    async with hall.change(seat.game) as change:
        match, record = change.match, change.match.record
        if record.timed_out is not ENEMY[side] or not record.played_on:
            new = Match.around(match.umpire.clone(), side, bot)
            waits.time_out(match, side, hall.clock(), hall.opened)
            count()
            for each in SIDES:
                new.record.players[each].seen = record.players[each].seen
            new.record.players[side].title = record.players[side].title
            record.played_on = new.id
            change.writes += hall.admit(new)
        elif not await store.exists(hall.database, record.played_on):
            raise Problem("not_found")
        token = derived(record.salt, "play on", token)
        change.writes.append(store.add_seat(token, Seat(record.played_on, side)))
    if new:
        hall.begun(new)
    return record.played_on, token


def taken_up(match: Match, umpire: Umpire, seat: Seat, side: Side, bot: str) -> Match:
    """A solo game on `umpire`, which is the finished match's own past with new dice to come."""
    new = Match.around(umpire, side, bot, local=match.record.local)
    his, player = match.record.players[seat.side or side], new.record.players[side]
    player.seen, player.title = umpire.log_length(side), next_title(his.title)
    given = {str(order) for by, order in umpire.orders() if by is side}
    player.battle_orders = tuple(o for o in match.record.players[side].battle_orders if o in given)
    review = reviews.kept(match, side)
    for each in review.decisions if review else ():
        if (each.turn, each.phase, each.step, side) == umpire.clock:
            staff.hand(new, side, each.better)
    return new


async def branch(
    hall: Hall, seat: Seat, token: str, new: Match, side: Side, count: Count
) -> tuple[str, str]:
    """Store a game that is `taken_up`, unless `token` has a seat already: then this is a repeat."""
    async with hall.change(seat.game) as change:
        token = derived(change.match.record.salt, "branch", token)
        if earlier := await store.seated_records(hall.database, [token]):
            return earlier[token][0].game, token
        count()
        change.writes += [*hall.admit(new), store.add_seat(token, Seat(new.id, side))]
    hall.begun(new)
    return new.id, token
