"""Putting questions to the rules about a position."""

from functools import lru_cache
from typing import Protocol

from kubosen.model.battle import Battle
from kubosen.model.state import State, Weather
from kubosen.rules.options import questions_under
from kubosen.rules.questions import Questions


class Position(Protocol):
    """A table, a side's view, or another turn's `Questions`."""

    @property
    def battle(self) -> Battle: ...
    @property
    def turn(self) -> int: ...
    @property
    def night(self) -> bool: ...
    @property
    def weather(self) -> Weather | None: ...


def ask(position: Position) -> Questions:
    """The same position gets the same object, so answers may be cached by it."""
    return _questions(position.battle, position.turn, position.night, position.weather)


def ask_of_state(battle: Battle, state: State) -> Questions:
    return _questions(battle, state.turn, state.night, state.weather)


def ask_of_turn(battle: Battle, turn: int = 1) -> Questions:
    """For a turn other than the present one, or before there is a game. Its sky is clear."""
    return _questions(battle, turn, battle.is_night(turn), None)


@lru_cache(maxsize=512)
def _questions(battle: Battle, turn: int, night: bool, weather: Weather | None) -> Questions:
    return questions_under(battle.rules.options)(battle, turn, night, weather)
