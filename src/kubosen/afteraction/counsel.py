"""The costliest decisions as the reader is told them, in the report and on the chart."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import takewhile
from string import ascii_uppercase
from typing import Final, NamedTuple, TypedDict

from kubosen.afteraction.decisions import Decision, Review
from kubosen.afteraction.orders_told import Kind, Line, Stroke, differences
from kubosen.afteraction.words import Words
from kubosen.belief.plain import PlainColumn, plain_columns
from kubosen.belief.retrace import columns
from kubosen.fog.shapes import PlainView
from kubosen.fog.view import View
from kubosen.model.actions import parse_action
from kubosen.model.events import Event
from kubosen.model.terms import RETURN_PHASE, Side
from kubosen.model.wire import Axial, pair
from kubosen.umpire.rewind import Diverged, stands
from kubosen.umpire.umpire import Umpire
from kubosen.words.messages import say, spoken
from kubosen.words.names import Names

_MOST_LINES: Final = 4
_SUBJECTS: Final = ("label", "marker", "ship", "target")

Reviews = Mapping[Side, Review]


class PlainStroke(TypedDict):
    kind: Kind
    origin: Axial
    hex: Axial
    text: str
    better: bool


class PlainDecision(TypedDict):
    """`view` is the side's as the step began, which was in the replay's `phase`."""

    letter: str
    phase: int
    title: str
    text: str
    given: list[str]
    better: list[str]
    advice: str
    reason: str
    strokes: list[PlainStroke]
    view: PlainView
    columns: list[PlainColumn]


class Counsel(NamedTuple):
    letter: str
    phase: int  # from 0, through the whole game
    view: View
    log: list[Event]
    title: str
    text: str
    given: list[str]
    better: list[str]
    advice: str  # what heads the better orders
    reason: str
    strokes: list[tuple[Stroke, bool]]  # with whether each is of the better orders

    def to_dict(self) -> PlainDecision:
        return {
            "letter": self.letter,
            "phase": self.phase,
            "title": self.title,
            "text": self.text,
            "given": self.given,
            "better": self.better,
            "advice": self.advice,
            "reason": self.reason,
            "strokes": [
                {"kind": kind, "origin": pair(a), "hex": pair(b), "text": text, "better": better}
                for (kind, a, b, text), better in self.strokes
            ],
            "view": self.view.to_dict(),
            "columns": plain_columns(columns(self.view, self.log)),
        }


def counsel(words: Words, game: Umpire, reviews: Reviews) -> list[Counsel]:
    """Each side's decisions, the costliest first."""
    wanted = {
        (each.turn, each.phase, each.step, side): each
        for side, review in reviews.items()
        for each in review.decisions
    }
    seen: dict[object, tuple[View, list[Event]]] = {}
    with suppress(Diverged):
        for umpire, _ in takewhile(lambda _: len(seen) < len(wanted), stands(game)):
            if (clock := umpire.clock) in wanted:
                seen[clock] = umpire.view(clock[3]), umpire.log(clock[3])
    found = [clock for clock in wanted if clock in seen]
    return [
        _told(words, letter, wanted[clock], *seen[clock])
        for letter, clock in zip(ascii_uppercase, found, strict=False)
    ]


def _told(words: Words, letter: str, decision: Decision, view: View, log: list[Event]) -> Counsel:
    lists = ([*map(parse_action, orders)] for orders in (decision.given, decision.better))
    given, better = differences(words, view, *lists)
    his = round(100 * decision.chance)
    chances = {"given": his, "better": min(100, his + round(100 * decision.cost))}
    step = say(f"page.step.{decision.step}", words.language)
    return Counsel(
        letter,
        (decision.turn - 1) * (RETURN_PHASE + 1) + decision.phase,
        view,
        log,
        words("decisions.title", step=step, **chances),
        words("decisions.chances", **chances),
        _listed(words, given) or [words("order.undone")],
        _listed(words, better) or [words("order.forgo")],
        words(f"decisions.advice.{decision.adviser}"),
        _reason(words, view, decision),
        [(s, lines is better) for lines in (given, better) for line in lines for s in line.strokes],
    )


def _listed(words: Words, lines: list[Line]) -> list[str]:
    texts = [line.text for line in lines]
    if len(texts) > _MOST_LINES:
        kept = _MOST_LINES - 1
        texts[kept:] = [words("order.more", count=len(texts) - kept)]
    return texts


def _reason(words: Words, view: View, decision: Decision) -> str:
    """The adviser's, if it names an order that was not given. A plan's name explains no move."""
    new = " ".join(order for order in decision.better if order not in decision.given).split()
    about = [decision.details[name] for name in _SUBJECTS if name in decision.details]
    # A stored review may outlive the sentence that it names.
    if decision.reason not in spoken(words.language) or not (about and {*about} <= {*new}):
        return ""
    return Names(view, words.language).say(decision.reason, **decision.details)
