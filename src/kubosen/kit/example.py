"""The rulebook's worked turn: the most instructive one in a few games of this very battle."""

from collections.abc import Iterator
from itertools import groupby
from random import Random
from typing import Any, Final

from kubosen.afteraction.phases import Phase, phases_of
from kubosen.afteraction.words import Words
from kubosen.bots.captain import Captain
from kubosen.kit.chart import xy
from kubosen.kit.telling import Teller
from kubosen.kit.waters import Waters
from kubosen.model import events as e
from kubosen.model.battle import Battle
from kubosen.model.terms import SIDES
from kubosen.rules.dice import Dice
from kubosen.umpire.runner import play_step
from kubosen.umpire.umpire import Umpire

_GAMES: Final = 3
_TURNS: Final = 6
# What a turn is worth for showing a ship damaged, and each kind of event. A volley costs 1.
_HARM: Final = 50
_LESSONS: Final[dict[type, int]] = {
    e.Raid: 60,
    e.Approach: 40,
    e.Searched: 30,
    e.Contacted: 30,
    e.SurfaceBattle: 25,
    e.Interception: 20,
    e.Moved: 10,
    e.DummyRemoved: 10,
    e.Encounter: 10,
}


def worked_turn(words: Words, waters: Waters) -> dict[str, Any]:
    printed = set(waters.hexes())

    def worth(turn: list[Phase]) -> tuple[bool, int]:
        events = [event for phase in turn for event in phase.events]
        forces = [force for phase in turn for force in phase.after.forces.values()]
        on_the_map = all(m.hex in printed for force in forces for m in force.markers.values())
        lessons = sum(_LESSONS.get(kind, 0) for kind in set(map(type, events)))
        lessons += _HARM * any(isinstance(it, e.Damaged) and it.damage > 0 for it in events)
        return on_the_map, lessons - sum(len(getattr(event, "volleys", ())) for event in events)

    turn = max((turn for seed in range(_GAMES) for turn in _turns(words.battle, seed)), key=worth)
    start, events = turn[0].after, [event for phase in turn for event in phase.events]
    return {
        "turn": start.turn,
        "time": words.time("moment", start.turn),
        "markers": [
            {"side": side, "label": m.label, "contacted": m.contact > 0, "at": xy(waters.at(m.hex))}
            for side in SIDES
            for m in start.forces[side].markers.values()
        ],
        "fleets": {
            side: sorted((m.label, words.fleet(side, m)) for m in start.forces[side].fleets())
            for side in SIDES
        },
        "arrows": [
            {"side": it.side, "flown": isinstance(it, e.StrikeSeen)}
            | {"start": xy(waters.at(it.origin)), "end": xy(waters.at(it.hex))}
            for it in events
            if isinstance(it, e.Moved | e.StrikeSeen) and it.origin != it.hex
        ],
        "phases": [Teller(words, phase).lines() for phase in turn],
    }


def _turns(battle: Battle, seed: int) -> Iterator[list[Phase]]:
    game, rng = Umpire.begin(battle, Dice.from_seed(f"worked turn {seed}")), Random(seed)
    captains = {side: Captain() for side in SIDES}
    while (side := game.to_move) and game.turn <= _TURNS:
        play_step(game, captains[side], rng)
    if side:
        game.resign(side)  # which lifts the fog
    whole = [phase for phase in phases_of(game) if phase.after.turn <= _TURNS]
    return ([*phases] for _, phases in groupby(whole, lambda phase: phase.after.turn))
