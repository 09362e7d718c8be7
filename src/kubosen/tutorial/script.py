"""Exercises: the tutorial and the puzzles. Each is a battle, with a script for dice and enemy."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Final

from msgspec import Struct, toml

from kubosen.files.battles import read_battle
from kubosen.fog.view import View
from kubosen.model.actions import END, Action, parse_action
from kubosen.model.battle import Battle
from kubosen.model.events import Event
from kubosen.model.hexes import Hex, distance
from kubosen.model.terms import CHITS, DIE_FACES, JAPAN, Chit, Side, Step
from kubosen.rules.dice import Dice
from kubosen.rules.pieces import home_hex
from kubosen.umpire.umpire import Umpire

TUTOR: Final = "tutor"  # the opponent's name, by which a game is known to be an exercise
TUTORIAL: Final = "tutorial"  # the one exercise with a coach
_FOLDER: Final = Path(__file__).parent.parent / "data" / "tutorial"


class Turn(Struct, forbid_unknown_fields=True):
    first: list[Side]  # in each phase
    chits: dict[Side, list[Chit]]  # in the order drawn
    orders: dict[Step, list[str]] = {}  # the enemy's
    asides: list[str] = []  # parts of the page that the coach shows as the turn begins


class Script(Struct, forbid_unknown_fields=True):
    number: int  # its place in the list
    pupil: Side
    seed: str  # for the rolls that `dice` leaves out
    turns: list[Turn]
    dice: dict[str, list[int]]  # as `rules.dice.Dice` takes them


@cache
def scripts() -> dict[str, Script]:
    """By the name of the exercise's folder, which is also its scenario's id."""
    found = {
        path.parent.name: toml.decode(path.read_bytes(), type=Script)
        for path in _FOLDER.glob("*/script.toml")
    }
    return dict(sorted(found.items(), key=lambda each: each[1].number))


def puzzles() -> list[str]:
    return [name for name in scripts() if name != TUTORIAL]


@cache
def battle_of(name: str) -> Battle:
    return read_battle(_FOLDER / name / "battle.toml")


def this_turn(view: View) -> Turn:
    return scripts()[view.battle.scenario.id].turns[view.turn - 1]


def begin(name: str = TUTORIAL) -> Umpire:
    script = scripts()[name]
    rolls = dict(script.dice)
    for number, turn in enumerate(script.turns, 1):
        for phase, first in enumerate(turn.first, 1):
            rolls[f"{number}/{phase}/{JAPAN}/initiative"] = [1 if first is JAPAN else DIE_FACES]
        for side, chits in turn.chits.items():
            cup = list(CHITS)
            for phase, chit in enumerate(chits, 1):
                rolls[f"{number}/{phase}/{side}/chit"] = [cup.index(chit) + 1]
                cup.remove(chit)
    return Umpire.begin(battle_of(name), Dice.from_seed(script.seed, rolls))


def move_towards(view: View, marker: str, goal: Hex) -> Action | None:
    """The move that ends nearest the goal by sea and meets nobody, if it gains anything."""
    board, taken = view.battle.board, {sighting.hex for sighting in view.enemy.markers}
    away = board.voyages(goal)
    gaps = {
        action: away[board.hexes[action.target]]
        for action in view.actions
        if action.verb == "move"
        and action.piece == marker
        and board.hexes[action.target] not in taken
    }
    best = min(gaps, key=gaps.__getitem__, default=None)
    return best if best and gaps[best] < away[view.own.markers[marker].hex] else None


def _strike_nearest(view: View, unit: str) -> Action | None:
    """Of two markers as near as each other, the first by label."""
    places = {sighting.label: sighting.hex for sighting in view.enemy.markers}
    strikes = [a for a in view.actions if (a.verb, a.piece) == ("strike", unit)]

    def nearness(strike: Action) -> tuple[int, str]:
        home = home_hex(view.battle, view.own, view.own.air[unit].home)
        return distance(home, places[strike.target]), strike.target

    return min([a for a in strikes if a.target in places], key=nearness, default=None)


def _possible(view: View, order: Action) -> Action | None:
    if order.verb == "move":
        return move_towards(view, order.piece, view.battle.board.hexes[order.target])
    if order.target == "nearest":
        return _strike_nearest(view, order.piece)
    return order if order in view.actions else None


class ScriptedEnemy:
    """A bot that gives the script's next order that is still possible.

    A move goes as near its hex as it can, and a strike may name the `nearest` marker.
    """

    def orders(self, view: View, log: Sequence[Event], rng: Random) -> list[Action]:
        wanted = map(parse_action, this_turn(view).orders.get(view.step, ()))
        return [next(filter(None, (_possible(view, order) for order in wanted)), END)]
