"""A player's standing orders. These records are part of the server's database."""

from typing import Final, Literal, get_args

from msgspec import Struct, field

from kubosen.model.terms import Step

# `alert` asks when something public calls for it, and otherwise leaves the step to the staff.
Policy = Literal["ask", "alert", "staff"]
# A policy is for a kind of step, or for long-range strikes if Base Operations are set to `alert`.
Matter = Literal[Step, "long_range"]

MATTERS: Final[tuple[Matter, ...]] = get_args(Matter)
STEPS: Final[tuple[Step, ...]] = get_args(Step)
MOST_WAYPOINTS: Final = 12

PRESETS: Final[dict[str, dict[Matter, Policy]]] = {
    "live": dict.fromkeys(MATTERS, "ask"),
    "by_mail": {
        "setup": "ask",
        "reorganise": "staff",
        "cap": "staff",
        "search": "staff",
        "fleet": "ask",
        "carrier": "alert",
        "base": "alert",
        "long_range": "staff",
    },
}


class Lookout(Struct, frozen=True):
    """What both sides could see when a plot was made. Anything beyond it is new."""

    events: int  # public ones so far
    contacts: tuple[str, ...]  # "SIDE LABEL" of each contacted marker
    near: int  # enemy markers within striking range of any own marker
    gap: int  # hexes between the two closest, or one more than striking range


class Plot(Struct, frozen=True):
    """Courses for the whole force. A marker that has none keeps its hex."""

    courses: dict[str, tuple[str, ...]]  # by marker id, the numbers of the hexes still to make for
    turn: int  # of the next leg. If that turn's step is played by hand, the plot has lapsed
    until: int  # the turn of the last leg
    lookout: Lookout


class StandingOrders(Struct, frozen=True):
    steps: dict[Matter, Policy] = field(default_factory=dict)  # `ask` unless listed
    plot: Plot | None = None
    # A step that he had begun when he changed these, as turn and step. It stays his.
    kept: tuple[int, Step] | None = None

    def policy(self, matter: Matter) -> Policy:
        return self.steps.get(matter, "ask")
