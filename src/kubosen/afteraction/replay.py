"""A finished game as plain data, phase by phase, for the page's replay."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, Any, TypedDict

from msgspec.structs import replace

from kubosen.afteraction.chances import chances
from kubosen.afteraction.engagements import engagements_of
from kubosen.afteraction.moments import turning_points
from kubosen.afteraction.packing import Lazy
from kubosen.afteraction.phases import Phase, phases_of
from kubosen.afteraction.words import Words
from kubosen.belief.plain import PlainColumn, plain_columns
from kubosen.belief.retrace import columns
from kubosen.fog.audience import audience
from kubosen.fog.shapes import PlainView
from kubosen.fog.view import View, view_of
from kubosen.model.events import Event
from kubosen.model.terms import SIDES, Side
from kubosen.model.wire import SIDE_NAME, Axial, SideName, pair, shaped
from kubosen.rules.ledger import SCORING
from kubosen.umpire.umpire import Umpire
from kubosen.words.messages import DEFAULT_LANGUAGE


class PlainMoment(TypedDict):
    phase: int
    hex: Axial
    title: str
    text: str


class Audience(TypedDict):
    told: list[SideName]


class Recording(TypedDict):
    """A finished game, phase by phase."""

    moments: list[PlainMoment]
    chances: list[float]
    views: dict[SideName, Sequence[PlainView]]
    columns: dict[SideName, list[list[PlainColumn]]]
    events: list[list[Annotated[dict[str, Any], shaped(Event, Audience)]]]


def replay(game: Umpire, language: str = DEFAULT_LANGUAGE, reader: Side | None = None) -> Recording:
    """Each side's `views` as each phase ended, and each phase's `events` with who was `told`.

    The two sides' own halves of their views are together the truth. Encode it with `packed`.
    """
    phases = phases_of(game)
    told = {side: [e for e in game.log(side) if type(e) in SCORING] for side in SIDES}

    def view(side: Side, phase: Phase) -> View:
        now = phase.after.turn, phase.after.phase
        scoring = tuple([e for e in told[side] if (e.turn, e.phase) <= now])
        # With its result, the last state would show each side everything.
        return view_of(game.battle, replace(phase.after, result=None), side, scoring)

    def seen(side: Side, phase: Phase) -> PlainView:
        return view(side, phase).to_dict()

    def remembered(side: Side) -> Iterator[list[PlainColumn]]:
        log: list[Event] = []
        for phase in phases:
            log = log + [event for event in phase.events if side in audience(event)]
            yield plain_columns(columns(view(side, phase), log))

    words = Words(game.battle, language, reader)
    moments = turning_points(words, phases, engagements_of(game.battle, phases))
    return {
        "moments": [
            {"phase": m.phase.number, "hex": pair(m.hex), "title": m.title, "text": m.text}
            for m in moments
        ],
        "chances": [round(chance, 3) for chance in chances(game.battle, phases)],
        "views": {SIDE_NAME[side]: Lazy(partial(seen, side), phases) for side in SIDES},
        "columns": {SIDE_NAME[side]: [*remembered(side)] for side in SIDES},
        "events": [
            [event.to_dict() | {"told": [*map(str, audience(event))]} for event in phase.events]
            for phase in phases
        ],
    }
