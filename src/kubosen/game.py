"""`Game`: the public face of the engine."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from random import Random

from kubosen.files.battles import read_battle, with_what_ifs
from kubosen.fog.view import View
from kubosen.model.actions import Action, parse_action
from kubosen.model.events import Event
from kubosen.model.state import Result
from kubosen.model.terms import Side
from kubosen.rules.dice import Dice
from kubosen.rules.steps import legal_actions
from kubosen.rules.table import Refusal
from kubosen.saves.file import read_save, write_save
from kubosen.umpire.bot import Bot
from kubosen.umpire.runner import play_step
from kubosen.umpire.sample import sample_game
from kubosen.umpire.umpire import Umpire
from kubosen.words.messages import say

Source = str | PathLike[str]


class IllegalAction(ValueError):
    """An order that the rules forbid. The message says why, and the game is as it was."""


def _illegal(refusal: Refusal) -> IllegalAction:
    return IllegalAction(say(f"refusal.{refusal.reason}", **refusal.details))


def _parsed(text: object) -> Action:
    if not isinstance(text, str):
        raise _illegal(Refusal("unknown_order", order=repr(text)))
    return parse_action(text.strip())


def _source(name: Source) -> str | Path:
    return name if isinstance(name, str) else Path(name)


def side_named(name: Side | str) -> Side:
    try:
        return Side(name)
    except ValueError:
        raise ValueError(f"A side is 'japan' or 'us', not {name!r}.") from None


def _dice(seed: int | None) -> Dice | None:
    return None if seed is None else Dice.from_seed(seed)


class Game:
    """One game of Kubosen. Start one with `Game.new` or `Game.load`."""

    __slots__ = ("_umpire",)

    def __init__(self, umpire: Umpire) -> None:
        if not isinstance(umpire, Umpire):
            raise TypeError("Start a game with Game.new(scenario) or Game.load(path).")
        self._umpire = umpire

    @classmethod
    def new(
        cls,
        scenario: Source,
        seed: int | None = None,
        rules: Source | None = None,
        what_ifs: Iterable[str] | None = None,
    ) -> "Game":
        """Begin a shipped scenario, by name, or the one in a file.

        The same seed and orders give the same game. With no seed the dice cannot be guessed.
        `what_ifs` has the ids of those of the scenario's what-ifs that are chosen.
        """
        battle = read_battle(_source(scenario), None if rules is None else _source(rules))
        if what_ifs is not None:
            battle = with_what_ifs(battle, what_ifs)
        return cls(Umpire.begin(battle, _dice(seed)))

    @classmethod
    def load(cls, path: Source) -> "Game":
        """Open a save, or raise `FileError` saying what is wrong with it."""
        return cls(read_save(path).umpire)

    @classmethod
    def sample(cls, view: View, log: Sequence[Event], seed: int | None = None) -> "Game":
        """A whole game that fits what one side knows, with the secrets guessed and new dice.

        The same view, log and seed give the same sample, whatever the real secrets are.
        """
        return cls(sample_game(view, log, seed))

    def save(self, path: Source) -> None:
        """Write the game, with both sides' secrets. A failure leaves any old file as it was."""
        if self._umpire.history.sampled:
            raise ValueError("A sample cannot be saved: it has no orders or rolls for its past.")
        write_save(path, self._umpire)

    @property
    def over(self) -> bool:
        return self._umpire.table.state.result is not None

    @property
    def to_move(self) -> Side | None:
        """The side whose step it is, or None once the game is over."""
        return self._umpire.to_move

    @property
    def result(self) -> Result | None:
        """None until the game is over."""
        return self._umpire.result

    def view(self, side: Side | str) -> View:
        """All that a side may know now."""
        return self._umpire.view(side_named(side))

    def events(self, side: Side | str) -> list[Event]:
        """All that a side has been told, oldest first."""
        return self._umpire.log(side_named(side))

    def orders(self) -> list[tuple[Side, Action]]:
        """Every order given so far, with its side, oldest first. Undone ones are left out."""
        return self._umpire.orders()

    def legal_actions(self, *, battle_orders: bool = True) -> list[Action]:
        """Every order that the side to move can give, or all but `orders`. The last is `end`."""
        return legal_actions(self._umpire.table, battle_orders)

    def play(self, action: Action | str) -> None:
        """Give an order, or its text, for the side to move."""
        if not isinstance(action, Action):
            action = _parsed(action)
        try:
            self._umpire.play(action)
        except Refusal as refusal:
            raise _illegal(refusal) from None

    def play_step(self, bot: Bot, rng: Random) -> None:
        """Let a bot give the rest of this step's orders, from the view of the side to move."""
        if isinstance(bot, str | type):
            raise TypeError(f"play_step needs a bot, as make_bot(name) gives, not {bot!r}.")
        if self.over:
            raise _illegal(Refusal("game_over"))
        play_step(self._umpire, bot, rng)

    def undo(self) -> None:
        """Take back the last order, unless it brought a roll or a sighting, or ended the step."""
        try:
            self._umpire.undo()
        except Refusal as refusal:
            raise _illegal(refusal) from None

    def resign(self, side: Side | str | None = None) -> None:
        """Give up the game for a side, by default the one to move."""
        try:
            self._umpire.resign(self._umpire.shown.to_move if side is None else side_named(side))
        except Refusal as refusal:
            raise _illegal(refusal) from None

    def clone(self, seed: int | None = None) -> "Game":
        """An independent copy. Its dice to come are this game's, or with a seed new ones."""
        return Game(self._umpire.clone(_dice(seed)))

    # A shallow copy would be the same game under another name.
    __copy__ = clone
