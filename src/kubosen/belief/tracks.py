"""What is remembered of a marker and of a column, and what is left of that after a deal."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum

from msgspec import Struct

from kubosen.model.battle import Battle
from kubosen.model.events import Contacted
from kubosen.model.hexes import Hex
from kubosen.model.state import Report
from kubosen.model.terms import SPEEDS, FleetKind, Speed
from kubosen.rules.position import ask_of_turn

# Ship types face up, and blanks.
Look = tuple[tuple[str, ...], int]

_MOST_LOOKS = 6


class Track(Struct, frozen=True, gc=False):
    """The marker that has some label now."""

    hex: Hex
    contact: Contacted | None = None  # the last report, for as long as it is contacted
    column: int = 0  # as last seen, unless its label has been dealt again since
    # What it was seen to be. After labels are dealt again it may be any of several, or unseen.
    looks: tuple[Look | None, ...] = (None,)
    real: bool = False
    speed: Speed = SPEEDS[-1]  # the slowest that it can be, by its best move
    launched: float = 0.0  # its share of the suspicion for a strike
    flown: tuple[int, float] = (0, 0.0)  # the turn of its last raid, and the bomber steps seen
    deckless: bool = False  # every ship that it may hold has been seen, and none is a carrier
    report: Report | None = None  # for as long as it stands
    said: FleetKind | None = None  # by the last report since its last contact or deal


class Column(Struct, frozen=True, gc=False):
    """A fleet that has been contacted: where and when last, and the best look at it."""

    column: int
    label: str  # "" once its marker can no longer be followed
    hex: Hex
    turn: int
    seen: tuple[str, ...]  # ship types
    blanks: int


def better(old: Look, new: Look) -> Look:
    """A poorer look does not wipe out what an earlier one showed, if the two agree."""
    if len(old[0]) + old[1] <= len(new[0]) + new[1] or old[1] < new[1]:
        return new
    return old if all(new[0].count(type_) <= old[0].count(type_) for type_ in new[0]) else new


def without(look: Look, type_: str) -> Look:
    """The look after a ship of this type has sunk."""
    index = look[0].index(type_)
    return look[0][:index] + look[0][index + 1 :], look[1] + 1


@lru_cache(maxsize=8192)
def shown_by_move(battle: Battle, turn: int, origin: Hex, hexes: int) -> tuple[Speed, bool]:
    """The slowest that a marker can be if it sails so far, and whether no dummy can."""
    rules = ask_of_turn(battle, turn)
    fast_enough = [speed for speed in SPEEDS if rules.pace(speed, origin) >= hexes]
    return max(fast_enough, default=SPEEDS[0]), hexes > rules.dummy_pace(origin)


def shuffled(place: Hex, pool: Sequence[Track], labels: int, deckless: bool) -> Track:
    """Any one of this many labels, when they have been dealt to the markers of the pool."""
    looks: list[Look | None] = [None] if labels > len(pool) else []
    real = not looks and all(track.real for track in pool)
    for track in pool:
        looks += track.looks
    return Track(
        place,
        looks=tuple(looks if len(looks) <= _MOST_LOOKS and any(looks) else dict.fromkeys(looks)),
        real=real,
        speed=max([track.speed for track in pool], default=SPEEDS[-1]),
        launched=fsum([track.launched for track in pool]) / labels,
        flown=max([track.flown for track in pool], default=(0, 0.0)),
        deckless=deckless,
    )
