"""`ignoring:RULE`: a captain who plans as if some optional rules were off, for the lab to weigh."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from kubosen.bots.captain import Captain
from kubosen.fog.choices import outline_table
from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.battle import Battle
from kubosen.model.events import Event
from kubosen.model.ruleset import Options
from kubosen.rules.steps import legal_actions
from kubosen.umpire.bot import BotError


def options_named(names: str) -> tuple[str, ...]:
    """From `weather+arming`."""
    for name in (wanted := tuple(names.split("+"))):
        if name not in Options.__struct_fields__:
            choices = ", ".join(Options.__struct_fields__)
            raise BotError(f"There is no optional rule {name!r} to ignore. Choose from: {choices}.")
    return wanted


@lru_cache(maxsize=32)
def _without(battle: Battle, options: tuple[str, ...]) -> Battle:
    switches = replace(battle.rules.options, **dict.fromkeys(options, False))
    if switches == battle.rules.options:
        return battle
    return Battle(battle.scenario, replace(battle.rules, options=switches), battle.map)


class Ignoring:
    """He chooses among the orders that are legal both with those rules and without them."""

    def __init__(self, options: tuple[str, ...]) -> None:
        self.options = options

    def orders(self, view: View, log: Sequence[Event], rng: Random) -> Sequence[Action]:
        supposed = replace(view, battle=_without(view.battle, self.options))
        if supposed.battle is not view.battle:
            allowed = {*legal_actions(outline_table(supposed))}
            supposed = replace(supposed, actions=tuple([a for a in view.actions if a in allowed]))
        return Captain().orders(supposed, log, rng)
