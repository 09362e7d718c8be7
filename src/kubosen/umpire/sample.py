"""A whole game that fits what one side knows, for a bot to search in."""

from collections.abc import Sequence
from random import Random

from kubosen.belief.guess import guess
from kubosen.belief.tracker import follow
from kubosen.fog.audience import audience
from kubosen.fog.view import View
from kubosen.model.events import Event
from kubosen.model.state import State
from kubosen.rules.dice import KEY_BYTES, Dice
from kubosen.rules.table import Table
from kubosen.umpire.history import History
from kubosen.umpire.umpire import Umpire


def sample_game(view: View, log: Sequence[Event], seed: int | None = None) -> Umpire:
    """It is made from the view, the log and the seed alone, so no secret can show through.

    The side keeps its log, and the enemy has the part of it that both were told. Orders that the
    side has given in this step stand, and cannot be undone.
    """
    _check_log(view, log)
    # Never the dice of `Dice.from_seed`, which may be the real game's.
    rng = Random(None if seed is None else f"sample {seed}")
    return game_from(view, log, guess(view, log, rng), rng)


def game_from(view: View, log: Sequence[Event], state: State, rng: Random) -> Umpire:
    """The game of a state that was guessed from this view and log, with new dice."""
    history = History(sampled=True)
    history.add_events(list(log))
    if view.result:
        history.scoring = dict.fromkeys(history.scoring, view.scoring)
    table = Table(view.battle, state, Dice(rng.randbytes(KEY_BYTES)))
    return Umpire(table, state.copy(), [], history)


def _check_log(view: View, log: Sequence[Event]) -> None:
    if not isinstance(view, View):
        raise TypeError(f"A sample needs game.view(side), not {type(view).__name__}.")
    if not all(isinstance(event, Event) and view.side in audience(event) for event in log):
        raise ValueError(f"This is not the log of {view.side}. Give game.events(view.side).")
    enemy, when = follow(view, log), (log[-1].turn, log[-1].phase) if log else (1, 0)
    charted = sorted([(label, track.hex) for label, track in enemy.tracks.items()])
    shown = [(marker.label, marker.hex) for marker in view.enemy.markers]
    if (when, charted, enemy.sunk) != ((view.turn, view.phase), shown, view.enemy.sunk):
        raise ValueError("The log does not lead to this view. Take both at the same moment.")
