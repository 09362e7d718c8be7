"""The chart as it stood after each event of a log, for playing out what a player has missed."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from kubosen.belief.tracker import Deal, Tracker, follow, passages
from kubosen.belief.tracks import Column
from kubosen.fog.enemy import Sighting, Threat
from kubosen.fog.view import View
from kubosen.model import events as e
from kubosen.model.hexes import Hex
from kubosen.model.terms import JAPAN, SIDES, Chit, Side, Step


class Clock(Struct, frozen=True):
    turn: int
    night: bool
    phase: int = 0
    step: Step = "setup"
    to_move: Side = JAPAN
    first: Side | None = None
    chits: dict[Side, tuple[Chit, ...]] = {}  # drawn in this turn


class Scene(Struct, frozen=True):
    """Both sides as their enemies could see them."""

    clock: Clock
    markers: dict[Side, tuple[Sighting, ...]]  # by label
    strikes: dict[Side, tuple[Threat, ...]]  # in the air
    sunk: dict[str, Hex]  # both sides' ships
    columns: tuple[Column, ...]  # the enemy's


def columns(view: View, log: Sequence[e.Event]) -> tuple[Column, ...]:
    """What is remembered of each enemy fleet that has been contacted, by column."""
    return follow(view, log).columns()


def retrace(view: View, log: Sequence[e.Event], since: int = 0) -> list[Scene]:
    """The scene after the first `since` events, and then after each later one.

    An event that changes nothing gives the same object again. A step's deals of labels all give
    the scene after the last of them.
    """
    scenes: list[Scene] = []
    for told, (clock, trackers) in enumerate(_stages(view, log)):
        if told >= min(since, len(log)):
            scene = _scene(clock, trackers, view.enemy.side)
            scenes.append(scenes[-1] if scenes[-1:] == [scene] else scene)
    return scenes


def _stages(view: View, log: Sequence[e.Event]) -> Iterator[tuple[Clock, dict[Side, Tracker]]]:
    clock = Clock(1, view.battle.is_night(1), chits=dict.fromkeys(SIDES, ()))
    trackers = {side: Tracker(view.battle, side) for side in SIDES}
    yield clock, trackers
    for passage in passages(log):
        clock = _after(clock, passage)
        for tracker in trackers.values():
            tracker.note(passage)
        for _ in passage.hexes if isinstance(passage, Deal) else [passage]:
            yield clock, trackers


def _after(clock: Clock, event: e.Event | Deal) -> Clock:
    match event:
        case e.TurnBegan():
            return Clock(event.turn, event.night, step="reorganise", chits=dict.fromkeys(SIDES, ()))
        case e.Initiative():
            return replace(clock, phase=event.phase, first=event.side)
        case e.ChitDrawn(side=Side() as side):
            chits = clock.chits | {side: (*clock.chits[side], event.chit)}
            return replace(clock, step=event.chit, to_move=side, chits=chits)
    return clock


def _scene(clock: Clock, trackers: dict[Side, Tracker], enemy: Side) -> Scene:
    return Scene(
        clock,
        {side: _markers(tracker) for side, tracker in trackers.items()},
        {side: _strikes(tracker) for side, tracker in trackers.items()},
        {name: place for tracker in trackers.values() for name, place in tracker.sunk.items()},
        trackers[enemy].columns(),
    )


def _markers(tracker: Tracker) -> tuple[Sighting, ...]:
    return tuple(
        Sighting(label, track.hex, c.turn, c.column, c.seen, c.blanks)
        if (c := track.contact)
        else Sighting(label, track.hex, report=track.report)
        for label, track in sorted(tracker.tracks.items())
    )


def _strikes(tracker: Tracker) -> tuple[Threat, ...]:
    return tuple(
        sorted(
            Threat(s.origin, s.target if isinstance(s, e.StrikeSeen) else s.route, s.turn)
            for s in tracker.flying
        )
    )
