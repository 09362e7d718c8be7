"""All that the planners of one step share."""

from collections.abc import Sequence
from functools import cache, cached_property
from random import Random
from zlib import crc32

from kubosen.bots.captain.almanac import almanac_of
from kubosen.bots.captain.doctrine import Doctrine, tempered
from kubosen.bots.captain.plot import Contact, plot
from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.events import Deployed, Event
from kubosen.model.hexes import Hex
from kubosen.model.state import Marker, Spare, State
from kubosen.rules.dice import KEY_BYTES, Dice
from kubosen.rules.position import ask, ask_of_turn
from kubosen.rules.table import Table

_NO_DICE = Dice(bytes(KEY_BYTES))


@cache
def _code(name: str) -> int:
    return crc32(name.encode())


class Situation:
    def __init__(self, view: View, log: Sequence[Event], rng: Random, doctrine: Doctrine) -> None:
        self.view = view
        self.log = log
        self.rng = rng
        self.battle = battle = view.battle
        self.rules = battle.rules
        self.ask = ask(view)
        self.open_sea = ask_of_turn(battle, view.turn)  # the same in every game, to cache by
        self.own = view.own
        self.enemy = view.enemy
        self.almanac = almanac_of(battle)
        self.aims = self.almanac.aims_in(view, view.side)
        self.enemy_aims = self.almanac.aims_in(view, view.enemy.side)
        self.turns_left = battle.scenario.turns - view.turn  # after this one
        self.day_next = self.turns_left > 0 and not battle.is_night(view.turn + 1)
        self._standing = doctrine

    @cached_property
    def doctrine(self) -> Doctrine:
        return tempered(self._standing, self.temper)

    @cached_property
    def temper(self) -> int:
        """A seed from things dealt at random that last a whole game, so it needs no memory."""
        columns: list[Marker | Spare] = [*self.own.markers.values(), *self.own.spares]
        if self.battle.arrivals:
            cards = self.battle.markers[self.own.side]
            columns = [m for m in columns if m.id not in cards or cards[m.id].arrives == 1]
        seed = sum([m.column * _code(m.id) for m in columns])
        for event in self.log[:2]:
            if isinstance(event, Deployed):
                seed += sum([marker.hex for marker in event.markers])
        return seed

    @cached_property
    def contacts(self) -> list[Contact]:
        return plot(self.view, self.log, self.almanac, self._standing)

    @cached_property
    def reported(self) -> list[str]:
        """The labels of which there is only an unconfirmed report."""
        return [marker.label for marker in self.enemy.markers if marker.report]

    @cached_property
    def sting(self) -> dict[str, float]:
        return self.almanac.stings(self.ask, self.own)

    @cached_property
    def table(self) -> Table:
        """This side alone, for asking the rules about its own pieces."""
        view = self.view
        state = State({view.side: self.own}, view.night, view.turn, view.phase, view.step)
        return Table(self.battle, state, _NO_DICE)

    @cached_property
    def laden(self) -> bool:
        """Whether this side has troops at sea."""
        return any(ship.wreck is None for ship in self.own.ships.values() if ship.loads)

    def strike_range(self, here: Hex | None = None) -> int:
        """This side's."""
        return self.ask.strike_range(here, self.view.side)

    def in_enemy_range(self, origin: Hex, there: Hex) -> bool:
        return self.ask.in_strike_range(origin, there, self.enemy.side)

    def legal(self, verb: str) -> list[Action]:
        return [action for action in self.view.actions if action.verb == verb]

    def name(self, piece: str) -> str:
        """A ship's or base's name as players read it."""
        return (self.battle.ships.get(piece) or self.battle.bases[piece]).entry.name
