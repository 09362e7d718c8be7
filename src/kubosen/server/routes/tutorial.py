"""The tutorial, the puzzles and the warnings. What they say comes from the seat's own view."""

import asyncio
from typing import NotRequired, TypedDict

from fastapi import Request
from msgspec import Struct

from kubosen.fog.choices import PlainAction, describe
from kubosen.rules.table import Refusal
from kubosen.server.answers import language_of
from kubosen.server.bodies import Draft
from kubosen.server.desk import count_new_game, hall_of, playing, seat_first_player
from kubosen.server.guard import caller
from kubosen.server.match import Match
from kubosen.server.openings import ListedBattle, listed_battle
from kubosen.server.problems import Illegal, Problem
from kubosen.server.routing import Body, Router
from kubosen.server.seats import Ticket
from kubosen.tutorial import script
from kubosen.tutorial.lessons import lesson
from kubosen.tutorial.mistakes import RULES, mistakes
from kubosen.tutorial.recap import debrief, recap, skills
from kubosen.words.messages import say
from kubosen.words.names import Names

router = Router()


class PlainLesson(TypedDict):
    """`debrief` comes when the tutorial is over, and the other optional fields until then."""

    version: int
    recap: list[str]
    skills: dict[str, bool]
    debrief: NotRequired[list[str]]
    asides: NotRequired[list[str]]
    topic: NotRequired[str]
    title: NotRequired[str]
    reason: NotRequired[str]
    actions: NotRequired[list[PlainAction]]


class Puzzles(TypedDict):
    puzzles: list[ListedBattle]


class PuzzleWanted(Struct):
    id: str


class Mistake(TypedDict):
    kind: str
    rule: str
    message: str


class Warnings(TypedDict):
    warnings: list[Mistake]


async def _begin(request: Request, name: str) -> Ticket:
    count_new_game(request)
    umpire, pupil = await asyncio.to_thread(script.begin, name), script.scripts()[name].pupil
    match = Match.around(umpire, pupil, script.TUTOR, local=caller(request) is None)
    return await seat_first_player(hall_of(request), match, pupil)


@router.post("/api/tutorial", seat=False)
async def begin(request: Request) -> Ticket:
    return await _begin(request, script.TUTORIAL)


@router.get("/api/puzzles", seat=False)
def puzzles() -> Puzzles:
    return {"puzzles": [listed_battle(script.battle_of(name)) for name in script.puzzles()]}


@router.post("/api/puzzles", seat=False)
async def begin_puzzle(request: Request, body: Body[PuzzleWanted]) -> Ticket:
    name = (await body.read()).id
    if name not in script.puzzles():
        raise Problem("not_found")
    return await _begin(request, name)


@router.get("/api/lesson")
async def coach(request: Request) -> PlainLesson:
    """In the shape of the staff's plan, for which it stands in."""
    match, side = await playing(request)
    if (match.record.opponent, match.umpire.battle.scenario.id) != (script.TUTOR, script.TUTORIAL):
        raise Problem("wrong_mode")
    view, log, language = match.umpire.view(side), match.umpire.log(side), language_of(request)
    names = Names(view, language)
    told: PlainLesson = {
        "version": match.version(side),
        "recap": [remark.sentence(names) for remark in recap(view, log)],
        "skills": skills(view, log),
    }
    if match.over:
        return {**told, "debrief": [remark.sentence(names) for remark in debrief(view)]}
    match.check_move(side)
    now = lesson(view)
    return {
        **told,
        "asides": script.this_turn(view).asides,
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
