"""Chat between the two players of a network game."""

from typing import TypedDict

from fastapi import Request
from msgspec import Struct

from kubosen.model.terms import Side
from kubosen.server.bodies import RequestId, Since
from kubosen.server.desk import desk_of, hall_of, seat_of, seated
from kubosen.server.problems import Problem
from kubosen.server.routing import Body, Query, Router
from kubosen.server.settings import MOST_CHAT_LETTERS, MOST_CHAT_LINES

router = Router()


class ChatLine(Struct):
    text: str
    id: RequestId = ""


class ChatMessage(TypedDict):
    side: Side
    text: str
    time: int


class ChatMessages(TypedDict):
    messages: list[ChatMessage]


class ChatLength(TypedDict):
    chat_length: int


@router.get("/api/chat")
async def read_chat(request: Request, query: Query[Since]) -> ChatMessages:
    match, _ = await seated(request)
    since = "SELECT side, text, time FROM chat WHERE game = ? AND number >= ? ORDER BY number"
    rows = await hall_of(request).database.read(since, match.id, query.read().since)
    return {"messages": [{"side": s, "text": text, "time": at} for s, text, at in rows]}


@router.post("/api/chat")
async def write_chat(request: Request, body: Body[ChatLine]) -> ChatLength:
    desk, seat = desk_of(request), await seat_of(request)
    line = await body.read()
    text, hall = line.text.strip(), desk.hall
    if not 0 < len(text) <= MOST_CHAT_LETTERS:
        raise Problem("chat_length", most=MOST_CHAT_LETTERS)
    async with hall.change(seat.game) as change:
        record = change.match.record
        if record.mode != "network" or seat.side is None:
            raise Problem("wrong_mode")
        sent = "SELECT 1 FROM chat WHERE game = ? AND side = ? AND request = ? AND text = ?"
        if not (line.id and await hall.database.read(sent, seat.game, seat.side, line.id, text)):
            player = record.players[seat.side]
            if player.chat_lines >= MOST_CHAT_LINES:
                raise Problem("chat_full", most=MOST_CHAT_LINES)
            desk.chat.spend(seat)
            row = (seat.game, record.chat_length, seat.side, text, int(hall.clock()), line.id)
            change.writes.append(("INSERT INTO chat VALUES (?, ?, ?, ?, ?, ?)", row))
            player.chat_lines += 1
    return {"chat_length": record.chat_length}
