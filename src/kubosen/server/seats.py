"""What a seat is, and all that it is told of its match."""

from typing import Any

from msgspec import Struct

from kubosen.fog.choices import describe
from kubosen.model.terms import JAPAN, Side
from kubosen.server import standing as standing_orders
from kubosen.server.match import Match, Record
from kubosen.server.problems import Problem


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


def notice(match: Match, seat: Seat) -> dict[str, Any]:
    """What a stream says. It changes only when there is something new for this seat to fetch."""
    record = match.record
    return {
        "version": match.version(seat.looking(match)),
        "chat_length": record.chat_length,
        "joined": record.joined,
        "rematch": bool(record.rematch),
    }


def situation(match: Match, seat: Seat) -> dict[str, Any]:
    """The answer to `GET /api/view`."""
    umpire, record, side = match.umpire, match.record, seat.looking(match)
    view = umpire.view(side) if side else None
    next_up = umpire.to_move if seat.side is None and umpire.to_move is not side else None
    orders = standing_orders.describe(match, view) if view else None
    asked = not (orders and orders["acting"])
    return notice(match, seat) | {
        "standing": orders,
        "over": match.over,
        "mode": record.mode,
        "opponent": record.opponent,
        "side": side,
        "handover": next_up,
        "fingerprint": umpire.fingerprint,
        "key": umpire.key,
        "can_undo": bool(side and umpire.can_undo(side)),
        "log_length": umpire.log_length(side) if side else 0,
        "seen": record.players[side].seen if side else 0,
        "view": view.to_dict() if view else None,
        "actions": describe(view, view.actions) if view and view.actions and asked else [],
    }


def summary(record: Record, seat: Seat) -> dict[str, Any]:
    """A line in a list of games."""
    standing, side = record.standing, seat.side
    players = [record.players[side]] if side else list(record.players.values())
    return {
        "id": seat.game,
        "scenario": standing.scenario,
        "name": standing.name,
        "name_ja": standing.name_ja,
        "mode": record.mode,
        "opponent": record.opponent,
        "side": side,
        "turn": standing.turn,
        "turns": standing.turns,
        "to_move": standing.to_move,
        "your_move": standing.to_move is not None and side in (None, standing.to_move),
        "joined": record.joined,
        "over": standing.to_move is None,
        "winner": standing.winner,
        "updated": max(player.updated for player in players),
    }


def owner_of(record: Record, game: str) -> Seat:
    """The one seat of a solo or hot-seat game."""
    people = [side for side, player in record.players.items() if not player.bot]
    return Seat(game, people[0] if len(people) == 1 else None)
