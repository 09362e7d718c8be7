"""Scenes and remembered fleets as plain data."""

from typing import TypedDict

from kubosen.belief.retrace import Scene
from kubosen.belief.tracks import Column
from kubosen.fog import plain
from kubosen.fog.shapes import PlainMarker, SeenStrike
from kubosen.model.terms import SIDES, Chit, Step
from kubosen.model.wire import SIDE_NAME, Axial, SideName, pair


class PlainColumn(TypedDict):
    """An enemy fleet's last contact and best look. It has a `label` while it can be followed."""

    column: int
    label: str
    hex: Axial
    turn: int
    seen: list[str]
    blanks: int


class PlainClock(TypedDict):
    turn: int
    night: bool
    phase: int
    step: Step
    to_move: SideName
    first: SideName | None
    chits: dict[SideName, list[Chit]]


class PlainScene(TypedDict):
    """Both sides as their enemies could see them, and what is remembered of the enemy's fleets."""

    clock: PlainClock
    markers: list[PlainMarker]
    strikes: dict[SideName, list[SeenStrike]]
    sunk: dict[str, Axial]
    columns: list[PlainColumn]


def plain_columns(columns: tuple[Column, ...]) -> list[PlainColumn]:
    return [
        {
            "column": c.column,
            "label": c.label,
            "hex": pair(c.hex),
            "turn": c.turn,
            "seen": list(c.seen),
            "blanks": c.blanks,
        }
        for c in columns
    ]


def plain_scene(scene: Scene) -> PlainScene:
    clock = scene.clock
    return {
        "clock": {
            "turn": clock.turn,
            "night": clock.night,
            "phase": clock.phase,
            "step": clock.step,
            "to_move": SIDE_NAME[clock.to_move],
            "first": SIDE_NAME[clock.first] if clock.first else None,
            "chits": {SIDE_NAME[side]: list(clock.chits[side]) for side in SIDES},
        },
        "markers": [m for side in SIDES for m in plain.seen_markers(side, scene.markers[side])],
        "strikes": {SIDE_NAME[side]: plain.seen_strikes(scene.strikes[side]) for side in SIDES},
        "sunk": {name: pair(wreck) for name, wreck in scene.sunk.items()},
        "columns": plain_columns(scene.columns),
    }
