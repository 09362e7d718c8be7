"""When the game is over: its replay, its after-action report, and playing on from it."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Annotated, TypedDict, TypeVar

from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from msgspec import json

from kubosen.afteraction.counsel import PlainDecision
from kubosen.afteraction.packing import packed, unpacked
from kubosen.afteraction.replay import Recording, replay
from kubosen.afteraction.report import report_body, report_file, second_thoughts
from kubosen.bots.bot import SHIPPED
from kubosen.files.errors import brief
from kubosen.model.terms import Side, Step
from kubosen.server import reviews, sequels
from kubosen.server.answers import language_of
from kubosen.server.bodies import Count
from kubosen.server.desk import count_new_game, desk_of, hall_of, seat_of, seated, token_of
from kubosen.server.match import Match
from kubosen.server.once import Repeatable
from kubosen.server.problems import Problem
from kubosen.server.rooms import bulk
from kubosen.server.routing import Body, Gives, Router
from kubosen.server.seats import Seat, Ticket
from kubosen.server.settings import MOST_REPLAYED
from kubosen.umpire.rewind import Diverged, branch

router = Router()

T = TypeVar("T")


class ReportedRecording(Recording):
    report: str


class Weighing(TypedDict):
    """`decisions` and `report` are null until the work is done."""

    progress: float
    decisions: list[PlainDecision] | None
    report: str | None


class Branching(Repeatable, kw_only=True):
    """With `step` it begins at that step of the side's, and otherwise as the phase begins."""

    side: Side
    opponent: str
    turn: Count
    phase: Count = 0
    step: Step | None = None


async def _finished(request: Request) -> tuple[Match, Seat]:
    match, seat = await seated(request)
    if not match.over:
        raise Problem("not_over")
    if bulk(match) > MOST_REPLAYED:
        raise Problem("too_long_to_replay")
    return match, seat


async def _made(request: Request, make: Callable[[Match, str, Seat], T]) -> T:
    await seat_of(request)
    async with desk_of(request).replaying:  # first, so that those who wait hold no game in memory
        match, seat = await _finished(request)
        return await asyncio.to_thread(make, match, language_of(request), seat)


def _replay_and_report(match: Match, language: str, seat: Seat) -> bytes:
    game, reader = match.umpire, seat.side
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
    def make(match: Match, language: str, seat: Seat) -> str:
        return report_file(match.umpire, language, seat.side, reviews.finished(match, seat))

    page = await _made(request, make)
    headers = {"Content-Disposition": 'attachment; filename="after-action-report.html"'}
    return Response(page, headers=headers, media_type="text/html")


@router.get("/api/decisions")
async def costliest_decisions(request: Request) -> Weighing:
    def make(match: Match, language: str, seat: Seat) -> Weighing:
        found = reviews.finished(match, seat) or {}
        told, report = second_thoughts(match.umpire, language, seat.side, found)
        return {"progress": 1, "decisions": [each.to_dict() for each in told], "report": report}

    match, seat = await _finished(request)
    if reviews.finished(match, seat):
        return await _made(request, make)
    progress = desk_of(request).reviewer.progress(match, seat)
    return {"progress": round(progress, 2), "decisions": None, "report": None}


@router.post("/api/branch")
async def play_on_from(request: Request, body: Body[Branching]) -> Ticket:
    seat, wanted = await seat_of(request), await body.read()
    side, bot = wanted.side, wanted.opponent
    if bot not in SHIPPED:
        raise Problem("unknown_opponent", name=brief(bot), choices=", ".join(SHIPPED))

    def make(match: Match, _language: str, seat: Seat) -> Match:
        step = (wanted.step, side) if wanted.step else None
        try:
            umpire = branch(match.umpire, wanted.turn, wanted.phase, step)
        except Diverged:
            raise Problem("cannot_branch") from None
        if umpire is None:
            raise Problem("no_such_step", turn=wanted.turn, phase=wanted.phase)
        return sequels.taken_up(match, umpire, seat, side, bot)

    new, count = await _made(request, make), partial(count_new_game, request)
    mark = f"{token_of(request)} {json.encode(wanted).decode() if wanted.id else new.id}"
    game, token = await sequels.branch(hall_of(request), seat, mark, new, side, count)
    return {"id": game, "seat": token}
