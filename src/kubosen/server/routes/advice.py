"""Help with a decision, worked out from the seat's own view alone."""

import asyncio
from typing import Annotated, Any, Literal, TypedDict

from fastapi import Request

from kubosen.advice.deference import deferring
from kubosen.advice.odds import odds
from kubosen.bots.advisers import Adviser
from kubosen.fog.choices import PlainAction, describe_plan
from kubosen.model.wire import shaped
from kubosen.server import jobs, staff, standing
from kubosen.server.answers import language_of
from kubosen.server.bodies import Draft
from kubosen.server.desk import desk_of, playing, seat_of, work_out
from kubosen.server.match import Match
from kubosen.server.once import Repeatable, once
from kubosen.server.problems import Problem
from kubosen.server.rehearsal import rehearse
from kubosen.server.routing import Body, Router
from kubosen.server.seats import Seat, Status
from kubosen.words.names import Names

router = Router()


class Appointment(Repeatable, kw_only=True):
    name: Adviser


class PlainPlan(TypedDict):
    version: int
    actions: list[PlainAction]
    reason: str
    lull: bool


class Odds(TypedDict):
    kind: Literal["strike", "surface"]
    target: str
    trials: int
    main: str | None
    real: float
    found: float
    hits: float
    sink: float
    cripple: float
    closed: float
    enemy_sunk: float
    own_sunk: float
    enemy_steps: float
    own_steps: float
    surprised: float


class OddsIfAny(TypedDict):
    odds: Annotated[dict[str, Any], shaped(Odds)] | None


class Objection(TypedDict):
    message: str | None


@router.get("/api/staff")
async def staffs_plan(request: Request) -> PlainPlan:
    seat = await seat_of(request)
    # Orders given one by one each ask for a plan. Those that wait get the latest position's.
    async with desk_of(request).consulting.setdefault(seat, asyncio.Lock()):
        match, side = await playing(request)
        match.check_move(side)
        player = match.record.players[side]
        plan = staff.handed(match, side) or await work_out(
            request, match, side, jobs.staff_plan, player.seed, staff.chief(match, side)
        )
    view = match.umpire.view(side)
    names = Names(view, language_of(request))
    reason = names.say(plan.reason, **plan.details)
    if "percent" in plan.details:
        reason = names.say("staff.chance", reason=reason, percent=plan.details["percent"])
    orders = deferring(view, plan.orders, player.battle_orders)
    return {
        "version": match.version(side),
        "actions": describe_plan(view, orders),
        "reason": reason,
        "lull": standing.lull(match, view, orders),
    }


@router.post("/api/staff")
async def appoint(request: Request, body: Body[Appointment]) -> Status:
    await seat_of(request)
    given = await body.read()

    def appointed(match: Match, seat: Seat) -> None:
        staff.appoint(match, seat.playing(match), given.name)

    return (await once(request, given, appointed))[0]


@router.post("/api/odds")
async def odds_of_attack(request: Request, body: Body[Draft]) -> OddsIfAny:
    match, side = await playing(request)
    actions = (await body.read()).orders()
    match.check_move(side)
    return {"odds": await work_out(request, match, side, odds, actions)}


@router.post("/api/why")
async def why(request: Request, body: Body[Draft]) -> Objection:
    match, side = await playing(request)
    actions = (await body.read()).orders()
    try:
        match.check_move(side)
        rehearse(match.umpire.view(side), actions)
    except Problem as refused:
        return {"message": refused.to_dict(language_of(request))["message"]}
    return {"message": None}
