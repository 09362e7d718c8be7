"""Bringing the parts of an older save up to the present format."""

from collections.abc import Callable
from typing import Any, Final, Literal

from msgspec import json
from msgspec.structs import replace

from kubosen.model.battle import Battle
from kubosen.model.events import Approach, Engaged, Event, Labelled, LongRangeWarning, Raid
from kubosen.model.terms import DIE_FACES
from kubosen.rules.combat.bombing import sky_bonus
from kubosen.saves import schema
from kubosen.saves.errors import SaveError

Part = Literal["battle", "head", "history"]
Step = Callable[[Any], Any]

# `STEPS[n][part]` takes a part of format n, as plain data, and returns it in format n + 1.
# Parts migrate one by one, so a database can hold old chunks under a new head.
STEPS: Final[dict[int, dict[Part, Step]]] = {
    1: {},  # format 2 only adds fields with defaults, and kinds of event
}


def check_format(version: int, file: object) -> None:
    if version > schema.FORMAT:
        raise SaveError("newer", file, format=version, known=schema.FORMAT)
    if version < 1:
        raise SaveError("not_a_save", file)


def completed(battle: Battle, event: Event) -> Event:
    """An event with the outcomes that format 1 left to its reader."""
    if isinstance(event, Raid) and not event.sky_bonus and 0 < event.sky <= DIE_FACES:
        return replace(event, sky_bonus=sky_bonus(battle.rules, event.sky))
    if isinstance(event, LongRangeWarning) and not event.due:
        return replace(event, due=event.turn + 1)
    return event


def as_far_as_named(saved: list[Event], replayed: list[Event]) -> list[Event]:
    """`replayed`, less what a game went without when it was played.

    Format 1 had no names, and an approach did not always give the reasons for its numbers.
    """
    kept: list[Event] = []
    named = False
    for event in replayed:
        if not named and isinstance(event, Engaged | Labelled):
            named = saved[len(kept) : len(kept) + 1] == [event]
            if not named:
                continue
        bare = replace(event, cloud=(), for_land=0) if isinstance(event, Approach) else event
        kept.append(bare if saved[len(kept) : len(kept) + 1] == [bare] else event)
    return kept


def migrated(part: Part, data: bytes, version: int) -> bytes:
    for old in range(version, schema.FORMAT):
        if step := STEPS[old].get(part):
            data = json.encode(step(json.decode(data)))
    return data
