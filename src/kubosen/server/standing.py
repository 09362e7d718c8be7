"""Standing orders as a match keeps them, and what their owner is told of them."""

from collections.abc import Sequence
from typing import Final, TypedDict

from msgspec import convert, to_builtins
from msgspec.structs import replace

from kubosen.advice.standing.common import Common
from kubosen.advice.standing.courses import Courses, tracks
from kubosen.advice.standing.duty import Duty, duty
from kubosen.advice.standing.orders import MATTERS, STEPS, Matter, Policy, StandingOrders
from kubosen.advice.standing.passing import is_empty, is_lull, seems_empty, seems_lull
from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.terms import Side
from kubosen.model.wire import Axial, pair
from kubosen.server.match import Match

_TOPIC: Final = "standing"


class PlainPlot(TypedDict):
    """By marker id: the hex numbers to make for, and where it will be after each turn."""

    courses: dict[str, tuple[str, ...]]
    tracks: dict[str, list[Axial]]
    first: int
    until: int


class PlainStandingOrders(TypedDict):
    steps: dict[Matter, Policy]
    plot: PlainPlot | None
    acting: bool
    why: str | None


def orders_of(match: Match, side: Side) -> StandingOrders | None:
    stored = match.record.players[side].settings.get(_TOPIC)
    return convert(stored, StandingOrders) if stored else None


def keep(match: Match, side: Side, orders: StandingOrders) -> None:
    settings = match.record.players[side].settings
    if orders.plot or any(orders.policy(step) != "ask" for step in STEPS):
        settings[_TOPIC] = to_builtins(orders)
    else:
        settings.pop(_TOPIC, None)


def revise(match: Match, side: Side, orders: StandingOrders) -> None:
    """The player's own change. It takes effect at once, but not on a step that he has begun."""
    view = match.umpire.view(side)
    kept = (view.turn, view.step) if match.umpire.has_begun(side) else None
    keep(match, side, replace(orders, kept=kept))
    # His legal orders may have come or gone, so his other tabs must look again.
    match.record.players[side].changes += 1


def common_of(match: Match, side: Side) -> Common:
    return Common.of(match.umpire.view(side), match.umpire.log(side))


def duty_now(match: Match) -> Duty:
    """Who gives the orders of the step in hand."""
    side = match.umpire.to_move
    orders = orders_of(match, side) if side else None
    if side is None or orders is None or match.umpire.has_begun(side):
        return Duty("player")
    return duty(orders, common_of(match, side))


def passes(match: Match, view: View) -> bool:
    """Whether the page should end the step in hand without asking."""
    if not is_empty(view) or match.umpire.can_undo(view.side) or orders_of(match, view.side):
        return False
    return match.record.mode == "solo" or seems_empty(common_of(match, view.side))


def lull(match: Match, view: View, plan: Sequence[Action]) -> bool:
    """Whether it should end the step after a wait, unless the player stops it."""
    if match.umpire.has_begun(view.side) or orders_of(match, view.side):
        return False
    if match.record.mode == "solo":
        return is_lull(view, plan)
    return seems_lull(common_of(match, view.side))


def first_leg(match: Match, view: View) -> int:
    """The turn in which a plot made now would begin."""
    under_way = view.step == "fleet" and view.to_move is view.side
    untouched = under_way and not match.umpire.has_begun(view.side)
    return view.turn if untouched or "fleet" not in view.own.chits else view.turn + 1


def drawn(view: View, courses: Courses, turns: int) -> dict[str, list[Axial]]:
    return {name: [*map(pair, track)] for name, track in tracks(view, courses, turns).items()}


def describe(match: Match, view: View) -> PlainStandingOrders | None:
    """The `standing` of the answer to `GET /api/view`."""
    orders = None if match.over else orders_of(match, view.side)
    if orders is None:
        return None
    now = duty_now(match) if view.to_move is view.side else Duty("player")
    plot, first = orders.plot, first_leg(match, view)
    plotted: PlainPlot | None = None
    if plot and first <= plot.turn <= plot.until:
        plotted = {
            "courses": {
                name: way for name, way in plot.courses.items() if name in view.own.markers
            },
            "tracks": drawn(view, plot.courses, plot.until - plot.turn + 1),
            "first": plot.turn,
            "until": plot.until,
        }
    return {
        "steps": {matter: orders.policy(matter) for matter in MATTERS},
        "plot": plotted,
        "acting": now.who != "player",
        "why": now.why or None,
    }
