"""When the game is over: its replay, and its after-action report."""

import asyncio
from collections.abc import Callable
from typing import Annotated, TypeVar

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from kubosen.afteraction.packing import packed, unpacked
from kubosen.afteraction.replay import Recording, replay
from kubosen.afteraction.report import report_body, report_file
from kubosen.model.terms import Side
from kubosen.server.answers import language_of
from kubosen.server.desk import desk_of, seat_of
from kubosen.server.problems import Problem
from kubosen.server.rooms import bulk
from kubosen.server.routing import Gives, Router
from kubosen.server.settings import MOST_REPLAYED
from kubosen.umpire.umpire import Umpire

router = Router()

T = TypeVar("T")


class ReportedRecording(Recording):
    report: str


async def _made(request: Request, make: Callable[[Umpire, str, Side | None], T]) -> T:
    """From the game, the language, and the reader's side: none when two share the seat."""
    desk, seat = desk_of(request), await seat_of(request)
    async with desk.replaying:  # first, so that those who wait hold no game in memory
        match = await desk.hall.match(seat.game)
        if not match.over:
            raise Problem("not_over")
        if bulk(match) > MOST_REPLAYED:
            raise Problem("too_long_to_replay")
        return await asyncio.to_thread(make, match.umpire, language_of(request), seat.side)


def _replay_and_report(game: Umpire, language: str, reader: Side | None) -> bytes:
    report = report_body(game, language, reader)
    told: ReportedRecording = {**replay(game, language, reader), "report": report}
    return packed(told)


@router.get("/api/replay")
async def replayed(request: Request) -> Annotated[Response, Gives(ReportedRecording)]:
    data = await _made(request, _replay_and_report)
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return StreamingResponse(unpacked(data), media_type="application/json")
    return Response(data, headers={"Content-Encoding": "gzip"}, media_type="application/json")


@router.get("/api/report")
async def report(request: Request) -> Annotated[Response, Gives(media="text/html")]:
    page = await _made(request, report_file)
    headers = {"Content-Disposition": 'attachment; filename="after-action-report.html"'}
    return Response(page, headers=headers, media_type="text/html")
