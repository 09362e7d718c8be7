"""Chat between the two players of a network game."""

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from kubosen.server.answers import answer, read_json, read_query
from kubosen.server.problems import Problem
from kubosen.server.routes.desk import desk_of, hall_of, seat_of, seated
from kubosen.server.routes.orders import RequestId
from kubosen.server.routes.views import Since
from kubosen.server.settings import MOST_CHAT_LETTERS, MOST_CHAT_LINES

router = APIRouter()


class Line(Struct):
    text: str
    id: RequestId = ""


@router.get("/api/chat")
async def read_chat(request: Request) -> Response:
    match, _ = await seated(request)
    query = "SELECT side, text, time FROM chat WHERE game = ? AND number >= ? ORDER BY number"
    rows = await hall_of(request).database.read(query, match.id, read_query(request, Since).since)
    return answer({"messages": [{"side": s, "text": text, "time": at} for s, text, at in rows]})


@router.post("/api/chat")
async def write_chat(request: Request) -> Response:
    desk, seat = desk_of(request), await seat_of(request)
    line = await read_json(request, Line)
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
    return answer({"chat_length": record.chat_length})
