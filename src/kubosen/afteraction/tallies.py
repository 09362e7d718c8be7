"""What the optional rules came to for each side, whether or not it made a turning point."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

from kubosen.afteraction.engagements import Engagement
from kubosen.afteraction.narrative import is_wrong
from kubosen.afteraction.phases import Phase
from kubosen.model import events as e
from kubosen.model.battle import Battle
from kubosen.model.terms import ENEMY, SIDES, Side

_ROWS: Final = {
    "range_and_dusk": ("way_home",),
    "weather": ("into_cloud",),
    "scouting": ("scouts",),
    "arming": ("rearmed", "misarmed"),
    "wrong_reports": ("reports", "wrong"),
    "submarines": ("attacks", "torpedoes", "patrols_lost"),
}


def tallies(battle: Battle, phases: list[Phase], fights: list[Engagement]) -> dict[str, list[int]]:
    """By row, each side's count. Only the rules in force have rows."""
    counts: Counter[tuple[str, Side | None]] = Counter()
    for row, side, count in _counted(battle, phases, fights):
        counts[row, side] += count
    rows = [
        row for rule, own in _ROWS.items() if getattr(battle.rules.options, rule) for row in own
    ]
    return {row: [counts[row, side] for side in SIDES] for row in rows}


def _counted(
    battle: Battle, phases: list[Phase], fights: list[Engagement]
) -> Iterator[tuple[str, Side | None, int]]:
    for fight in fights:
        yield "way_home", fight.attack.side, fight.astray
        yield "into_cloud", fight.attack.side, fight.cloud is not None
        yield "misarmed", fight.attack.side, fight.misarmed
    for phase in phases:
        for event in phase.events:
            match event:
                case e.Scouted():
                    yield "scouts", event.side, len(event.units)
                case e.Rearmed():
                    yield "rearmed", event.side, len(event.units)
                case e.Reported() if event.side:
                    marker, finder = phase.marker(event.side, event.label), ENEMY[event.side]
                    yield "reports", finder, 1
                    yield "wrong", finder, bool(marker and is_wrong(battle, marker, event.said))
                case e.SubmarineAttack():
                    yield "attacks", event.side, 1
                    yield "torpedoes", event.side, event.hits
                    yield "patrols_lost", event.side, event.sunk
