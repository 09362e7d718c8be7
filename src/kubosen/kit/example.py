"""The rulebook's worked turn: the most instructive one in a few games of this very battle."""

from collections.abc import Callable, Iterator
from itertools import groupby
from random import Random
from typing import Any, Final

from kubosen.afteraction.phases import Phase, phases_of
from kubosen.afteraction.words import Words
from kubosen.bots.captain import Captain
from kubosen.bots.tricks.crowding import Rush
from kubosen.bots.tricks.raiding import GunRun
from kubosen.kit.chart import shaded, xy
from kubosen.kit.fights import Fight
from kubosen.kit.telling import Line, Teller
from kubosen.kit.waters import Waters
from kubosen.model import events as e
from kubosen.model.battle import Battle
from kubosen.model.hexes import distance
from kubosen.model.rolls import hits_in
from kubosen.model.state import State
from kubosen.model.terms import SIDES
from kubosen.rules.dice import Dice
from kubosen.rules.position import ask_of_state
from kubosen.umpire.bot import Bot
from kubosen.umpire.runner import play_step
from kubosen.umpire.umpire import Umpire

Turn = list[Phase]

_GAMES: Final = 3
_TURNS: Final = 12
_FIGHTS: Final = (e.Raid, e.SurfaceBattle)
# Where captains keep apart, these come to blows.
_BOLDER: Final[tuple[Callable[[], Bot], ...]] = (Rush, GunRun) * 2
# What a turn is worth for showing each kind of event. Any event costs 1.
_LESSONS: Final[dict[type, int]] = {
    e.Searched: 30,
    e.Contacted: 30,
    e.Moved: 20,
    e.DummyRemoved: 15,
    e.CapLaunched: 10,
    e.Encounter: 10,
    e.Reported: 60,
    e.Scouted: 40,
    e.Surfaced: 30,
    e.SubmarineAttack: 30,
    e.Rearmed: 40,
}
# If the turn has none, one is told from another.
_EXCERPTS: Final = (e.Reported, e.SubmarineAttack, e.Rearmed)
_STRAY: Final = 10  # for each cloud or patrol beyond the printed map
_SPREAD: Final = 4  # for each hex between its farthest markers, which shrinks the picture
# What a fight is worth for each of its stages and weapons, and for hitting a ship.
# A volley costs 1.
_VARIETY: Final = 25
_HARM: Final = 50


def worked_turn(words: Words, waters: Waters) -> dict[str, Any]:
    """A turn, and one fight of each kind in full: its own, or a far better one from another."""
    printed = set(waters.hexes())

    def worth(turn: Turn) -> tuple[bool, bool, int]:
        events = [event for phase in turn for event in phase.events]
        forces = [force for phase in turn for force in phase.after.forces.values()]
        hexes = {m.hex for force in forces for m in force.markers.values()}
        spread = max((distance(a, b) for a in hexes for b in hexes), default=0)
        lessons = sum(_LESSONS.get(kind, 0) for kind in set(map(type, events)))
        lessons += sum(_worth(fight) for fight, _ in _best([turn]).values())
        clouds = ask_of_state(words.battle, turn[0].after).areas()
        unseen = [area.hexes for area in clouds if area.centre not in printed]
        patrols = {p.hex for force in forces for p in force.submarines} - printed
        lessons -= _STRAY * (len(unseen) + len(patrols))
        # No number may come from a cloud that the reader is not shown.
        used = hexes | {base.hex for base in words.battle.bases.values()}
        plain = not patrols and not any(used & cloud for cloud in unseen)
        return hexes <= printed, plain, lessons - len(events) - _SPREAD * spread

    turns = [turn for seed in range(_GAMES) for turn in turns_of(words.battle, Captain, seed)]
    turn = max(turns, key=worth)
    for seed, bot in enumerate(_BOLDER, _GAMES):
        found = [fight for fight, _ in _best(turns).values() if _worth(fight) >= _HARM]
        if len(found) < len(_FIGHTS):
            turns += turns_of(words.battle, bot, seed)
    best = _best(turns)
    shown = [
        fight
        for kind, (fight, _) in _best([turn]).items()
        if _worth(fight) + _HARM >= _worth(best[kind][0])
    ]
    start, events = turn[0].after, [event for phase in turn for event in phase.events]
    others: list[tuple[e.Event, list[Line]]] = [
        (fight, Teller(words, waters, phase, [fight]).story(fight))
        for kind, (fight, phase) in best.items()
        if kind not in map(type, shown)
    ]
    for lesson in (kind for kind in _EXCERPTS if kind not in map(type, events)):
        cases = [(it, p) for each in turns for p in each for it in p.events if type(it) is lesson]
        if cases:
            it, phase = max(cases, key=lambda case: len(getattr(case[0], "volleys", ())))
            others.append((it, Teller(words, waters, phase, []).excerpt(it)))
    return {
        "turn": start.turn,
        "time": words.time("moment", start.turn),
        "start": _position(start, waters),
        "end": _position(turn[-1].after, waters),
        "clouds": _clouds(words.battle, start, waters),
        "standing": dict(Teller(words, waters, turn[0], []).carried_over()),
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
        "phases": [Teller(words, waters, phase, shown).lines(phase.events) for phase in turn],
        "others": [
            {"kind": it.__struct_config__.tag, "time": words.time("moment", it.turn)}
            | {"lines": lines}
            for it, lines in others
        ],
    }


def _position(state: State, waters: Waters) -> list[dict[str, Any]]:
    """Markers and patrols, each with the `kind` of its face."""
    pieces = []
    for side, force in state.forces.items():
        for m in force.markers.values():
            face = {"kind": "contacted" if m.contact else "marker", "label": m.label}
            pieces.append((side, m.hex, face | {"reported": bool(m.report)}))
        pieces += [(side, p.hex, {"kind": "fix", "reported": False}) for p in force.submarines]
    return [face | {"side": side, "at": xy(waters.at(place))} for side, place, face in pieces]


def _clouds(battle: Battle, state: State, waters: Waters) -> list[dict[str, Any]]:
    printed = set(waters.hexes())
    return [
        {"kind": area.name.rpartition(".")[2], "at": xy(waters.at(area.centre))}
        | {"path": shaded(waters, area.hexes & printed)}
        for area in ask_of_state(battle, state).areas()
        if area.centre in printed
    ]


def _best(turns: list[Turn]) -> dict[type, tuple[Fight, Phase]]:
    """The most instructive fight of each kind in these turns."""
    fights = [
        (it, phase)
        for turn in turns
        for phase in turn
        for it in phase.events
        if isinstance(it, _FIGHTS) and it.volleys
    ]
    return {type(it): (it, phase) for it, phase in sorted(fights, key=lambda f: _worth(f[0]))}


def _worth(fight: Fight) -> int:
    kinds = {(volley.stage, volley.weapon.endswith("torpedo")) for volley in fight.volleys}
    harm = hits_in(fight.volleys, "attack", "surprise", "round") > 0 and bool(
        getattr(fight, "ships", ())
    )
    return _VARIETY * len(kinds) + _HARM * harm - len(fight.volleys)


def turns_of(battle: Battle, player: Callable[[], Bot], seed: int) -> Iterator[Turn]:
    game, rng = Umpire.begin(battle, Dice.from_seed(f"worked turn {seed}")), Random(seed)
    bots = {side: player() for side in SIDES}
    while (side := game.to_move) and game.turn <= _TURNS:
        play_step(game, bots[side], rng)
    if side:
        game.resign(side)  # which lifts the fog
    whole = [phase for phase in phases_of(game) if phase.after.turn <= _TURNS]
    return ([*phases] for _, phases in groupby(whole, lambda phase: phase.after.turn))
