"""The tutorial, its coach, and warnings. All that they say comes from the seat's own view."""

import asyncio

from fastapi import APIRouter, Request, Response

from kubosen.fog.choices import describe
from kubosen.model.actions import parse_action
from kubosen.rules.table import Refusal
from kubosen.server.answers import answer, language_of, read_json
from kubosen.server.guard import caller
from kubosen.server.match import Match
from kubosen.server.problems import Illegal, Problem
from kubosen.server.routes.advice import Draft
from kubosen.server.routes.desk import count_new_game, hall_of, playing
from kubosen.server.routes.games import seat_first_player
from kubosen.tutorial import script
from kubosen.tutorial.lessons import lesson
from kubosen.tutorial.mistakes import RULES, mistakes
from kubosen.tutorial.recap import recap, skills
from kubosen.words.messages import say
from kubosen.words.names import Names

router = APIRouter()


@router.post("/api/tutorial")
async def begin(request: Request) -> Response:
    count_new_game(request)
    umpire = await asyncio.to_thread(script.begin)
    match = Match.around(umpire, script.PUPIL, script.TUTOR, local=caller(request) is None)
    return answer(await seat_first_player(hall_of(request), match, script.PUPIL))


@router.get("/api/lesson")
async def coach(request: Request) -> Response:
    """In the shape of the staff's plan, for which it stands in."""
    match, side = await playing(request)
    if match.record.opponent != script.TUTOR:
        raise Problem("wrong_mode")
    view, log, language = match.umpire.view(side), match.umpire.log(side), language_of(request)
    names = Names(view, language)
    told = {
        "version": match.version(side),
        "recap": [remark.sentence(names) for remark in recap(view, log)],
        "skills": skills(view, log),
    }
    if match.over:
        return answer(told)
    match.check_move(side)
    now = lesson(view)
    return answer(
        told
        | {
            "topic": now.topic,
            "title": say(f"tutorial.title.{now.topic}", language),
            "reason": now.text.sentence(names),
            "actions": describe(view, now.orders),
        }
    )


@router.post("/api/warnings")
async def warnings(request: Request) -> Response:
    match, side = await playing(request)
    orders = [parse_action(text) for text in (await read_json(request, Draft)).actions]
    match.check_move(side)
    view = match.umpire.view(side)
    try:
        found = mistakes(view, orders)
    except Refusal as refusal:
        raise Illegal(refusal, view=view) from None
    names = Names(view, language_of(request))
    told = [
        {
            "kind": each.key.partition(".")[2],
            "rule": RULES[each.key],
            "message": each.sentence(names),
        }
        for each in found
    ]
    return answer({"warnings": told})
