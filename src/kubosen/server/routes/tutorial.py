"""The tutorial, its coach, and warnings. All that they say comes from the seat's own view."""

import asyncio
from typing import NotRequired, TypedDict

from fastapi import Request

from kubosen.fog.choices import PlainAction, describe
from kubosen.rules.table import Refusal
from kubosen.server.answers import language_of
from kubosen.server.bodies import Draft
from kubosen.server.desk import count_new_game, hall_of, playing, seat_first_player
from kubosen.server.guard import caller
from kubosen.server.match import Match
from kubosen.server.problems import Illegal, Problem
from kubosen.server.routing import Body, Router
from kubosen.server.seats import Ticket
from kubosen.tutorial import script
from kubosen.tutorial.lessons import lesson
from kubosen.tutorial.mistakes import RULES, mistakes
from kubosen.tutorial.recap import recap, skills
from kubosen.words.messages import say
from kubosen.words.names import Names

router = Router()


class PlainLesson(TypedDict):
    """The optional fields come until the game is over."""

    version: int
    recap: list[str]
    skills: dict[str, bool]
    topic: NotRequired[str]
    title: NotRequired[str]
    reason: NotRequired[str]
    actions: NotRequired[list[PlainAction]]


class Mistake(TypedDict):
    kind: str
    rule: str
    message: str


class Warnings(TypedDict):
    warnings: list[Mistake]


@router.post("/api/tutorial", seat=False)
async def begin(request: Request) -> Ticket:
    count_new_game(request)
    umpire = await asyncio.to_thread(script.begin)
    match = Match.around(umpire, script.PUPIL, script.TUTOR, local=caller(request) is None)
    return await seat_first_player(hall_of(request), match, script.PUPIL)


@router.get("/api/lesson")
async def coach(request: Request) -> PlainLesson:
    """In the shape of the staff's plan, for which it stands in."""
    match, side = await playing(request)
    if match.record.opponent != script.TUTOR:
        raise Problem("wrong_mode")
    view, log, language = match.umpire.view(side), match.umpire.log(side), language_of(request)
    names = Names(view, language)
    told: PlainLesson = {
        "version": match.version(side),
        "recap": [remark.sentence(names) for remark in recap(view, log)],
        "skills": skills(view, log),
    }
    if match.over:
        return told
    match.check_move(side)
    now = lesson(view)
    return {
        **told,
        "topic": now.topic,
        "title": say(f"tutorial.title.{now.topic}", language),
        "reason": now.text.sentence(names),
        "actions": describe(view, now.orders),
    }


@router.post("/api/warnings")
async def warnings(request: Request, body: Body[Draft]) -> Warnings:
    match, side = await playing(request)
    orders = (await body.read()).orders()
    match.check_move(side)
    view = match.umpire.view(side)
    try:
        found = mistakes(view, orders)
    except Refusal as refusal:
        raise Illegal(refusal, view=view) from None
    names = Names(view, language_of(request))
    told: list[Mistake] = [
        {
            "kind": each.key.partition(".")[2],
            "rule": RULES[each.key],
            "message": each.sentence(names),
        }
        for each in found
    ]
    return {"warnings": told}
