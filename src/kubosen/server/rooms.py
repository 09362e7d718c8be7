"""The matches that are in memory: those in use, and as many of the most recent as fit."""

import asyncio
from collections import OrderedDict
from typing import Final
from weakref import WeakValueDictionary

from kubosen.saves import pieces
from kubosen.server.match import Match
from kubosen.server.settings import Settings

# Near enough what Python takes for them.
_PIECE_BYTES: Final = 60  # a ship or an air unit, in one phase
_PHASE_BYTES: Final = 2000
_ENTRY_BYTES: Final = 300  # an order, a roll or an event


def bulk(match: Match) -> int:
    """Its ships and air units, times its phases: what its memory and its replay grow with."""
    battle = match.umpire.battle
    return (len(battle.ships) + len(battle.units)) * pieces.mark(match.umpire).snapshots


def _bytes(match: Match) -> int:
    length = pieces.mark(match.umpire)
    entries = length.orders + length.rolls + length.events
    return bulk(match) * _PIECE_BYTES + length.snapshots * _PHASE_BYTES + entries * _ENTRY_BYTES


class Room:
    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.match: Match | None = None
        self.bytes = 0


class Rooms:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._all: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._recent: OrderedDict[str, Room] = OrderedDict()

    def __getitem__(self, game: str) -> Room:
        room = self._all.get(game)
        if room is None:
            room = self._all[game] = Room()
        self._recent[game] = room
        self._recent.move_to_end(game)
        if len(self._recent) > self._settings.games_in_memory:
            self._recent.popitem(last=False)
        return room

    def keep(self, match: Match) -> None:
        """As it now is in the database. However large it is, it stays until another is kept."""
        room = self[match.id]
        room.match, room.bytes = match, _bytes(match)
        held = sum(each.bytes for each in self._recent.values())
        while held > self._settings.bytes_in_memory and len(self._recent) > 1:
            held -= self._recent.popitem(last=False)[1].bytes
