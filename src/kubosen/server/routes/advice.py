"""Help with a decision, worked out from the seat's own view alone."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct

from kubosen.advice.odds import odds
from kubosen.fog.choices import describe
from kubosen.model.actions import Action, parse_action
from kubosen.model.terms import Side
from kubosen.rules.table import Refusal
from kubosen.server import jobs
from kubosen.server.answers import answer, language_of, read_json
from kubosen.server.match import Match
from kubosen.server.problems import Illegal, Problem
from kubosen.server.rehearsal import rehearse
from kubosen.server.routes.desk import desk_of, playing
from kubosen.server.routes.orders import Text
from kubosen.server.settings import MOST_ORDERS
from kubosen.words.names import Names

router = APIRouter()

T = TypeVar("T")


class Draft(Struct):
    actions: Annotated[list[Text], Meta(max_length=MOST_ORDERS)]


async def _draft(request: Request) -> list[Action]:
    return [parse_action(text) for text in (await read_json(request, Draft)).actions]


async def work_out(
    request: Request, match: Match, side: Side, job: Callable[..., T], *more: object
) -> T:
    desk, umpire = desk_of(request), match.umpire
    seconds = desk.hall.settings.think_seconds
    try:
        return await desk.think(seconds, job, umpire.view(side), umpire.log(side), *more)
    except Refusal as refusal:
        raise Illegal(refusal, view=umpire.view(side)) from None
    except Exception as error:
        desk.hall.fault(f"Game {match.id}: {job.__name__} failed", error)
        raise Problem("no_answer") from None


@router.get("/api/staff")
async def staff(request: Request) -> Response:
    match, side = await playing(request)
    match.check_move(side)
    plan = await work_out(request, match, side, jobs.staff_plan, match.record.players[side].seed)
    view = match.umpire.view(side)
    names = Names(view, language_of(request))
    return answer(
        {
            "version": match.version(side),
            "actions": describe(view, plan.orders),
            "reason": names.say(plan.reason, **plan.details),
        }
    )


@router.post("/api/odds")
async def odds_of_attack(request: Request) -> Response:
    match, side = await playing(request)
    actions = await _draft(request)
    match.check_move(side)
    return answer({"odds": await work_out(request, match, side, odds, actions)})


@router.post("/api/why")
async def why(request: Request) -> Response:
    match, side = await playing(request)
    actions = await _draft(request)
    try:
        match.check_move(side)
        rehearse(match.umpire.view(side), actions)
    except Problem as refused:
        return answer({"message": refused.to_dict(language_of(request))["message"]})
    return answer({"message": None})
