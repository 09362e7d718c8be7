"""What a seat is, and all that it is told of its match."""

from typing import NotRequired, TypedDict

from msgspec import Struct

from kubosen.bots.advisers import Adviser
from kubosen.fog.choices import PlainAction, describe
from kubosen.fog.shapes import PlainView
from kubosen.model.terms import JAPAN, Side
from kubosen.server import staff
from kubosen.server import standing as standing_orders
from kubosen.server.match import Chapter, Match, Mode, Record
from kubosen.server.problems import PlainProblem, Problem
from kubosen.server.titles import Titled, titled
from kubosen.server.waits import Wait, pause_of, wait_of


class Seat(Struct, frozen=True):
    game: str
    side: Side | None  # None at a hot seat, which the sides take in turn

    def looking(self, match: Match) -> Side | None:
        """The side whose view this seat has now: none while a hot seat's cover is up."""
        return self.side or match.record.screen or (JAPAN if match.over else None)

    def playing(self, match: Match) -> Side:
        side = self.looking(match)
        if side is None:
            raise Problem("handover")
        return side


class Ticket(TypedDict):
    """A game's id and a seat at it, with an invitation if a guest is to come."""

    id: str
    seat: str
    invite: NotRequired[str]


class Pulse(TypedDict):
    version: int
    chat_length: int
    joined: bool
    rematch: bool
    over: bool
    wait: Wait | None


class Sharing(Titled):
    """What a game is to one of its players, at the table and in his list."""

    shared: bool
    move_seconds: int | None
    timed_out: Side | None
    rematch_offered: bool
    unread: int
    campaign: Chapter | None


class Status(Pulse, Sharing):
    """`view` is null while a hot seat is covered."""

    standing: standing_orders.PlainStandingOrders | None
    staff: Adviser | None
    mode: Mode
    opponent: str
    side: Side | None
    handover: Side | None
    fingerprint: str
    key: str | None
    can_undo: bool
    passes: bool
    log_length: int
    seen: int
    view: PlainView | None
    actions: list[PlainAction]


class StatusAfterOrders(Status):
    stopped: PlainProblem | None


class ListedGame(Sharing):
    id: str
    seat: str | None
    scenario: str
    name: str
    name_ja: str
    mode: Mode
    opponent: str
    side: Side | None
    turn: int
    turns: int
    to_move: Side | None
    your_move: bool
    joined: bool
    over: bool
    winner: Side | None
    begun: int | None
    updated: int
    wait: Wait | None


def _sharing(record: Record, seat: Seat) -> Sharing:
    side = seat.side
    return {
        **titled(record, seat.game, side),
        "shared": record.shared,
        "move_seconds": record.move_seconds,
        "timed_out": record.timed_out,
        "rematch_offered": side is not None and record.rematch_for is side,
        "unread": record.players[side].unread if side else 0,
        "campaign": record.chapter,
    }


def notice(match: Match, seat: Seat) -> Pulse:
    """What a stream says. It changes only when there is something new for this seat to fetch."""
    record = match.record
    return {
        "version": match.version(seat.looking(match)),
        "chat_length": record.chat_length,
        "joined": record.joined,
        "rematch": bool(record.rematch),
        "over": match.over,
        "wait": wait_of(record),
    }


def situation(match: Match, seat: Seat) -> Status:
    """The answer to `GET /api/view`."""
    umpire, record, side = match.umpire, match.record, seat.looking(match)
    view = umpire.view(side) if side else None
    next_up = umpire.to_move if seat.side is None and umpire.to_move is not side else None
    orders = standing_orders.describe(match, view) if view else None
    asked = not (orders and orders["acting"])
    return {
        **notice(match, seat),
        **_sharing(record, seat),
        "standing": orders,
        "staff": staff.chosen(match, side) if side else None,
        "mode": record.mode,
        "opponent": record.opponent,
        "side": side,
        "handover": next_up,
        "fingerprint": umpire.fingerprint,
        "key": umpire.key,
        "can_undo": bool(side and umpire.can_undo(side)),
        "passes": bool(view and standing_orders.passes(match, view)),
        "log_length": umpire.log_length(side) if side else 0,
        "seen": record.players[side].seen if side else 0,
        "view": view.to_dict() if view else None,
        "actions": describe(view, view.actions) if view and view.actions and asked else [],
    }


def summary(record: Record, seat: Seat, token: str | None) -> ListedGame:
    """A line in a list of games."""
    listing, side = record.listing, seat.side
    players = [record.players[side]] if side else list(record.players.values())
    over, winner, chapter = listing.to_move is None, listing.winner, record.chapter
    yours = not over and side in (None, listing.to_move)
    if chapter and over:
        over, winner = chapter.over, chapter.winner
        yours = not over and side not in chapter.sealed
    return {
        **_sharing(record, seat),
        "id": seat.game,
        "seat": token,
        "scenario": listing.scenario,
        "name": listing.name,
        "name_ja": listing.name_ja,
        "mode": record.mode,
        "opponent": record.opponent,
        "side": side,
        "turn": listing.turn,
        "turns": listing.turns,
        "to_move": listing.to_move,
        "your_move": yours,
        "joined": record.joined,
        "over": over,
        "winner": winner,
        "begun": record.begun or None,
        "updated": max(player.updated for player in players),
        "wait": wait_of(record) or pause_of(record),
    }


def owner_of(record: Record, game: str) -> Seat:
    """The one seat of a solo or hot-seat game."""
    people = [side for side, player in record.players.items() if not player.bot]
    return Seat(game, people[0] if len(people) == 1 else None)
