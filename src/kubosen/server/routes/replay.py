"""When the game is over: its replay, and its after-action report."""

import asyncio
import gzip
from typing import Annotated

from fastapi import Request, Response
from msgspec import json

from kubosen.afteraction.replay import Recording, replay
from kubosen.afteraction.report import report_body, report_file
from kubosen.model.terms import Side
from kubosen.server.answers import language_of
from kubosen.server.desk import seated
from kubosen.server.problems import Problem
from kubosen.server.routing import Gives, Router
from kubosen.umpire.umpire import Umpire

router = Router()


class ReportedRecording(Recording):
    report: str


async def _finished(request: Request) -> tuple[Umpire, str, Side | None]:
    """The game, the language, and the reader's side: none when two share the seat."""
    match, seat = await seated(request)
    if not match.over:
        raise Problem("not_over")
    return match.umpire, language_of(request), seat.side


def _replay_and_report(game: Umpire, language: str, reader: Side | None) -> bytes:
    report = report_body(game, language, reader)
    told: ReportedRecording = {**replay(game, language, reader), "report": report}
    return json.encode(told)


@router.get("/api/replay")
async def replayed(request: Request) -> Annotated[Response, Gives(ReportedRecording)]:
    data = await asyncio.to_thread(_replay_and_report, *await _finished(request))
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(data, media_type="application/json")
    # Each phase's view is nearly the last one's, so megabytes shrink to very little.
    packed = await asyncio.to_thread(gzip.compress, data, 6)
    return Response(packed, headers={"Content-Encoding": "gzip"}, media_type="application/json")


@router.get("/api/report")
async def report(request: Request) -> Annotated[Response, Gives(media="text/html")]:
    page = await asyncio.to_thread(report_file, *await _finished(request))
    headers = {"Content-Disposition": 'attachment; filename="after-action-report.html"'}
    return Response(page, headers=headers, media_type="text/html")
