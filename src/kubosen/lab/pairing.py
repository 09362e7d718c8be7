"""One game between two bots, the same wherever it is played."""

import ctypes
import random
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct

from kubosen.bots.bot import bot_maker, is_shipped, make_bot
from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.battle import Battle
from kubosen.model.events import Event
from kubosen.model.terms import JAPAN, SIDES, US, Side
from kubosen.rules.dice import Dice
from kubosen.umpire.bot import Bot, BotError
from kubosen.umpire.runner import play_game
from kubosen.umpire.umpire import Umpire

PATIENCE = 60.0


class Entrant(Struct, frozen=True):
    """A bot by name. Each game gets a new one, so that no game can colour the next."""

    name: str
    make: Callable[[], Bot]

    @classmethod
    def named(cls, name: str) -> "Entrant":
        bot_maker(name)  # a wrong name is refused before any game
        return cls(name, partial(make_bot, name))

    @property
    def is_imported(self) -> bool:
        """From a module or file that its name gives. Training makes its own players."""
        return getattr(self.make, "func", None) is make_bot and not is_shipped(self.name)


class Pairing(Struct, frozen=True):
    """A battle and who plays it. `patience` is the seconds that a user's bot may think at once."""

    battle: Battle
    japan: Entrant
    us: Entrant
    patience: float = PATIENCE


class _Seat:
    """Stands between the runner and a bot, to catch its errors and time its thinking."""

    def __init__(self, player: Entrant) -> None:
        self.player = player
        self.bot: Bot | None = None
        self.thinking_since: float | None = None

    def orders(
        self, view: View, log: Sequence[Event], rng: random.Random
    ) -> Sequence[Action | str]:
        self.thinking_since = time.monotonic()
        try:
            if self.bot is None:
                self.bot = self.player.make()
            return self.bot.orders(view, log, rng)
        except (Exception, SystemExit) as error:
            raise BotError(f"It raised {_describe(error)}") from None
        finally:
            self.thinking_since = None


def _describe(error: BaseException) -> str:
    ours = (__file__, make_bot.__code__.co_filename)
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename not in ours]
    # The last line of the bot's own, if the error came from something that it called.
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{where}"


def play(
    pairing: Pairing, seed: int, number: int, chits_of: Umpire | None = None, part: str = ""
) -> Umpire:
    """Game `number` of the batch with this seed, played to its end.

    With `chits_of` it is a twin: that game's initiative and chits, and all other luck new.
    Each `part` of one game, such as a battle of a campaign, has dice of its own.
    """
    key, script = f"{seed}/{number}{part}", {}
    if chits_of:
        key += "/twin"
        script = {
            throw.place: [value for _, value, _ in throw.rolls]
            for throw in chits_of.history.throws
            if throw.place.split("/")[3] in ("initiative", "chit")
        }
    umpire = Umpire.begin(pairing.battle, Dice.from_seed(key, script))
    seats = {JAPAN: _Seat(pairing.japan), US: _Seat(pairing.us)}
    game = partial(play_game, umpire, seats, key)
    try:
        if all(is_shipped(seat.player.name) for seat in seats.values()):
            game()
        else:
            random.seed(key)  # for a bot that ignores the generator that it is given
            _watch(game, seats, pairing.patience)
    except BotError as error:
        state = umpire.table.state
        raise BotError(
            f"The bot {seats[state.to_move].player.name!r} failed as {state.to_move} in game "
            f"{number}, turn {state.turn}, step {state.step}. {error}"
        ) from None
    return umpire


def _watch(game: Callable[[], None], seats: dict[Side, _Seat], patience: float) -> None:
    """Play in a thread, since nothing else can give up on a bot on every system and on Dask."""
    errors: list[BaseException] = []

    def run() -> None:
        try:
            game()
        except BaseException as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        while thread.is_alive():
            thread.join(min(0.5, patience))
            since = [seats[side].thinking_since for side in SIDES]
            if any(start and time.monotonic() - start > patience for start in since):
                raise BotError(f"It gave no answer in {patience:g} seconds. See --patience.")
    except BaseException:
        # A cluster's worker lives on, and must not be left with a bot that spins.
        ident, stop = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(KeyboardInterrupt)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, stop)
        raise
    if errors:
        raise errors[0]
