"""Putting a bot's orders to the umpire."""

from collections.abc import Mapping, Sequence
from random import Random

from kubosen.model.actions import Action, parse_action
from kubosen.model.terms import SIDES, Side
from kubosen.rules.table import Refusal
from kubosen.umpire.bot import Bot, BotError
from kubosen.umpire.umpire import Umpire
from kubosen.words.messages import say


def play_orders(umpire: Umpire, orders: Sequence[Action | str]) -> bool:
    """Play a bot's orders while they stay legal, and say whether the step has ended."""
    if not isinstance(orders, (list, tuple)):
        raise BotError(f"A bot must return a list of orders, not {orders!r:.60}.")
    if not orders:
        raise BotError(
            "The bot gave no order, and so never ends its step. Return ['end'] for that."
        )
    for index, order in enumerate(orders):
        action = order if isinstance(order, Action) else parse_action(str(order))
        try:
            umpire.play(action)
        except Refusal as refusal:
            if index:
                return False
            why = say(f"refusal.{refusal.reason}", **refusal.details)
            raise BotError(f"The bot's order '{action}' is illegal: {why}") from None
        if action.verb == "end":
            return True
    return False


def play_step(umpire: Umpire, bot: Bot, rng: Random) -> None:
    """Let the bot play out the step of the side to move."""
    side = umpire.to_move
    while side and not play_orders(umpire, bot.orders(umpire.view(side), umpire.log(side), rng)):
        pass


def play_game(umpire: Umpire, bots: Mapping[Side, Bot], seed: int | str) -> None:
    """Play to the end. Each bot has a generator of its own, which owes nothing to the dice."""
    rngs = {side: Random(f"bot {side} {seed}") for side in SIDES}
    while side := umpire.to_move:
        play_step(umpire, bots[side], rngs[side])
