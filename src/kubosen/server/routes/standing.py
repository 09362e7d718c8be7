"""Giving standing orders and plotting courses."""

from typing import Annotated, TypedDict

from fastapi import Request
from msgspec import Meta, Struct
from msgspec.structs import replace

from kubosen.advice.standing.alerts import look_out
from kubosen.advice.standing.courses import Courses, check
from kubosen.advice.standing.orders import (
    MOST_WAYPOINTS,
    PRESETS,
    Matter,
    Plot,
    Policy,
    StandingOrders,
)
from kubosen.fog.view import View
from kubosen.model.terms import Side
from kubosen.model.wire import Axial
from kubosen.rules.table import Refusal
from kubosen.server import standing
from kubosen.server.desk import seat_of, seated
from kubosen.server.match import Match
from kubosen.server.once import Repeatable, once
from kubosen.server.problems import Illegal, Problem
from kubosen.server.routing import Body, Router
from kubosen.server.seats import Seat, Status

router = Router()

Word = Annotated[str, Meta(max_length=20)]
Waypoints = dict[Word, Annotated[tuple[Word, ...], Meta(max_length=MOST_WAYPOINTS)]]


class ChosenSteps(Repeatable, kw_only=True):
    steps: dict[Matter, Policy]


class DraftCourses(Struct):
    courses: Waypoints


class Plotted(Repeatable, kw_only=True):
    courses: Waypoints
    until: int | None
    version: int


class Presets(TypedDict):
    presets: dict[str, dict[Matter, Policy]]


class DraftTracks(TypedDict):
    first: int
    tracks: dict[str, list[Axial]]
    waypoints: int


def _side(match: Match, seat: Seat) -> Side:
    if seat.side is None:
        raise Problem("wrong_mode")
    if match.over:
        raise Illegal(Refusal("game_over"))
    return seat.side


def _check(view: View, courses: Courses) -> None:
    try:
        if view.step == "setup":
            raise Refusal("plot_in_setup")
        check(view, courses)
    except Refusal as refusal:
        raise Illegal(refusal, view=view) from None


@router.get("/api/presets", seat=False)
async def presets() -> Presets:
    return {"presets": PRESETS}


@router.post("/api/standing")
async def give_standing_orders(request: Request, body: Body[ChosenSteps]) -> Status:
    await seat_of(request)
    given = await body.read()

    def revise(match: Match, seat: Seat) -> None:
        side = _side(match, seat)
        orders = standing.orders_of(match, side) or StandingOrders()
        standing.revise(match, side, replace(orders, steps=orders.steps | given.steps))

    return (await once(request, given, revise))[0]


@router.post("/api/tracks")
async def try_courses(request: Request, body: Body[DraftCourses]) -> DraftTracks:
    match, seat = await seated(request)
    view = match.umpire.view(_side(match, seat))
    courses = (await body.read()).courses
    _check(view, courses)
    first = standing.first_leg(match, view)
    turns = view.battle.scenario.turns - first + 1
    tracks = standing.drawn(view, courses, turns)
    return {"first": first, "tracks": tracks, "waypoints": MOST_WAYPOINTS}


@router.post("/api/courses")
async def plot_courses(request: Request, body: Body[Plotted]) -> Status:
    await seat_of(request)
    given = await body.read()

    def lay_down(match: Match, seat: Seat) -> None:
        side = _side(match, seat)
        view, plot = match.umpire.view(side), None
        # What he has not yet seen must still count as new.
        if given.version != match.version(side):
            raise Problem("stale")
        if given.until is not None:
            _check(view, given.courses)
            first, last = standing.first_leg(match, view), view.battle.scenario.turns
            if not first <= given.until <= last:
                reason = "plot_turns" if first <= last else "plot_too_late"
                raise Illegal(Refusal(reason, first=first, last=last))
            lookout = look_out(standing.common_of(match, side))
            plot = Plot(given.courses, first, given.until, lookout)
        orders = standing.orders_of(match, side) or StandingOrders()
        standing.revise(match, side, replace(orders, plot=plot))

    return (await once(request, given, lay_down))[0]
