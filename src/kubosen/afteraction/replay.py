"""A finished game as plain data, phase by phase, for the page's replay."""

from typing import Any

from msgspec.structs import replace

from kubosen.afteraction.engagements import engagements_of
from kubosen.afteraction.moments import turning_points
from kubosen.afteraction.phases import phases_of
from kubosen.afteraction.words import Words
from kubosen.fog.audience import audience
from kubosen.fog.view import view_of
from kubosen.model.hexes import axial
from kubosen.model.terms import SIDES, Side
from kubosen.umpire.umpire import Umpire
from kubosen.words.messages import DEFAULT_LANGUAGE


def replay(
    game: Umpire, language: str = DEFAULT_LANGUAGE, reader: Side | None = None
) -> dict[str, Any]:
    """Each side's `views` as each phase ended, and each phase's `events` with who was `told`.

    The two sides' own halves of their views are together the truth.
    """
    phases = phases_of(game)
    # With its result, the last state would show each side everything.
    states = [replace(phase.after, result=None) for phase in phases]
    words = Words(game.battle, language, reader)
    moments = turning_points(words, phases, engagements_of(game.battle, phases))
    return {
        "moments": [
            {"phase": m.phase.number, "hex": [*axial(m.hex)], "title": m.title, "text": m.text}
            for m in moments
        ],
        "views": {
            str(side): [view_of(game.battle, state, side).to_dict() for state in states]
            for side in SIDES
        },
        "events": [
            [event.to_dict() | {"told": [*map(str, audience(event))]} for event in phase.events]
            for phase in phases
        ],
    }
