"""The tutorial battle, and the script that its dice and its enemy follow."""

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
from kubosen.model.terms import CHITS, DIE_FACES, JAPAN, US, Chit, Side, Step
from kubosen.rules.dice import Dice
from kubosen.umpire.umpire import Umpire

TUTOR: Final = "tutor"  # the opponent's name, by which a game is known to be the tutorial
PUPIL: Final = US
_FOLDER: Final = Path(__file__).parent.parent / "data" / "tutorial"


class _Turn(Struct, forbid_unknown_fields=True):
    first: list[Side]
    chits: dict[Side, list[Chit]]
    orders: dict[Step, list[str]]


class _Script(Struct, forbid_unknown_fields=True):
    seed: str
    turns: list[_Turn]
    dice: dict[str, list[int]]


@cache
def _script() -> _Script:
    return toml.decode((_FOLDER / "script.toml").read_bytes(), type=_Script)


@cache
def _battle() -> Battle:
    return read_battle(_FOLDER / "battle.toml")


def begin() -> Umpire:
    script = _script()
    rolls = dict(script.dice)
    for number, turn in enumerate(script.turns, 1):
        for phase, first in enumerate(turn.first, 1):
            rolls[f"{number}/{phase}/{JAPAN}/initiative"] = [1 if first is JAPAN else DIE_FACES]
        for side, chits in turn.chits.items():
            cup = list(CHITS)
            for phase, chit in enumerate(chits, 1):
                rolls[f"{number}/{phase}/{side}/chit"] = [cup.index(chit) + 1]
                cup.remove(chit)
    return Umpire.begin(_battle(), Dice.from_seed(script.seed, rolls))


def move_towards(view: View, marker: str, goal: Hex) -> Action | None:
    """The move that ends nearest the goal and meets nobody, if it gains anything."""
    hexes, taken = view.battle.board.hexes, {sighting.hex for sighting in view.enemy.markers}
    gaps = {
        action: distance(hexes[action.target], goal)
        for action in view.actions
        if action.verb == "move" and action.piece == marker and hexes[action.target] not in taken
    }
    best = min(gaps, key=gaps.__getitem__, default=None)
    return best if best and gaps[best] < distance(view.own.markers[marker].hex, goal) else None


class ScriptedEnemy:
    """A bot that gives the script's next order that is still possible."""

    def orders(self, view: View, log: Sequence[Event], rng: Random) -> list[Action]:
        for text in _script().turns[view.turn - 1].orders.get(view.step, ()):
            order = parse_action(text)
            if order.verb == "move":
                if move := move_towards(view, order.piece, view.battle.board.hexes[order.target]):
                    return [move]
            elif order in view.actions:
                return [order]
        return [END]
