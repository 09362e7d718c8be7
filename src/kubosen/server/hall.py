"""The hall holds every match, and is the one way to change one."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import Final, Protocol

from msgspec import Struct

from kubosen.model.terms import ENEMY, Side
from kubosen.server import store, waits
from kubosen.server.database import Database, Write
from kubosen.server.match import Match, listing_of
from kubosen.server.problems import Problem
from kubosen.server.rooms import Room, Rooms
from kubosen.server.seats import Seat
from kubosen.server.settings import MOST_STREAMS, Settings
from kubosen.server.tokens import digest

_FIRST_RETRY_SECONDS: Final = 0.5
_LAST_RETRY_SECONDS: Final = 60
_SEATS_IN_MEMORY: Final = 10_000
_log = logging.getLogger("kubosen")


class Deputy(Protocol):
    """Gives the orders of a side whose player is not asked. It is woken again after a restart."""

    def stands_in(self, match: Match) -> bool:
        """Whether it has work to do for the side to move. Asked at every change, so be quick."""

    async def act(self, hall: "Hall", match: Match) -> None:
        """Think, and then `hall.change` the match, unless it has moved on in the meantime."""


class Transaction(Struct):
    """A copy of a match to change, and other rows to write in the same transaction."""

    match: Match
    writes: list[Write]


class Hall:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings = settings
        self.database = database
        self.clock: Callable[[], float] = time.time
        self.opened = 0.0  # by that clock
        self.deputies: list[Deputy] = []
        # Called with the match as it was, just before a change is stored. They may add rows.
        self.on_change: list[Callable[[Match, Transaction], None]] = []
        self.faults: deque[str] = deque(maxlen=100)
        self._rooms = Rooms(settings)
        self._seats: dict[bytes, Seat] = {}
        self._listeners: dict[str, dict[asyncio.Event, Side | None]] = {}
        self._at_work: dict[str, asyncio.Task[None]] = {}
        self._games = 0

    async def open(self) -> None:
        self.opened = self.clock()
        self._games = await store.count_games(self.database)
        for game in await store.automatic_games(self.database):
            self._call_deputies(game)

    async def close(self) -> None:
        tasks = list(self._at_work.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def settled(self) -> None:
        """Wait until no deputy has anything left to do."""
        while self._at_work:
            await asyncio.wait(list(self._at_work.values()))

    def fault(self, what: str, error: BaseException | None = None) -> None:
        self.faults.append(f"{what}: {error!r}" if error else what)
        _log.error("%s", what, exc_info=error)

    async def seat(self, token: str) -> Seat:
        key = digest(token)
        if key not in self._seats:
            seat = await store.find_seat(self.database, key)
            if len(self._seats) >= _SEATS_IN_MEMORY:
                self._seats.clear()
            self._seats[key] = seat
        return self._seats[key]

    async def match(self, game: str) -> Match:
        """The match as last stored. It is not to be changed."""
        room = self._rooms[game]
        if room.match:
            return room.match
        async with room.lock:
            return await self._load(game, room)

    def admit(self, match: Match) -> list[Write]:
        """The rows of a new match. Tell the hall that it has `begun` once they are written."""
        if self._games >= self.settings.most_games:
            raise Problem("server_full", most=self.settings.most_games)
        now = match.record.since = int(self.clock())
        match.record.begun = match.record.begun or now
        for player in match.record.players.values():
            player.updated = now
        return store.add_match(match, automatic=self._deputy(match) is not None)

    def begun(self, match: Match) -> None:
        self._games += 1
        self._rooms.keep(match)
        self._after(match)

    async def add(self, match: Match, writes: Sequence[Write]) -> None:
        await self.database.write([*self.admit(match), *writes])
        self.begun(match)

    @asynccontextmanager
    async def change(self, game: str) -> AsyncIterator[Transaction]:
        """Change a copy, which is stored on leaving. If anything is raised, nothing has changed."""
        room = self._rooms[game]
        async with room.lock:
            before = await self._load(game, room)
            change = Transaction(before.copy(), [])
            yield change
            match = change.match
            self._stamp(before, match)
            for hook in self.on_change:
                hook(before, change)
            automatic = self._deputy(match) is not None
            writes = [*store.update_match(before, match, automatic=automatic), *change.writes]
            if not writes:
                return
            try:
                await self.database.write(writes)
            except BaseException:
                room.match = None  # only the database knows how far it got
                raise
            self._rooms.keep(match)
        self._after(match)

    async def remove(self, game: str) -> str:
        """Even if it is damaged, but never once it is shared. Returns the game that it follows."""
        room = self._rooms[game]
        async with room.lock:
            follows = await store.remove_match(self.database, game)
            self._games -= 1
            room.match = None
        self._seats = {key: seat for key, seat in self._seats.items() if seat.game != game}
        self._wake(game)
        return follows

    def listeners(self, seat: Seat) -> int:
        """How many streams the seat has open."""
        return list(self._listeners.get(seat.game, {}).values()).count(seat.side)

    def check_room_to_listen(self, seat: Seat) -> None:
        if self.listeners(seat) >= MOST_STREAMS:
            raise Problem("too_many_streams", most=MOST_STREAMS)

    @contextmanager
    def listen(self, seat: Seat) -> Iterator[asyncio.Event]:
        """An event that is set at every change, secret or not."""
        changed = asyncio.Event()
        listeners = self._listeners.setdefault(seat.game, {})
        listeners[changed] = seat.side
        try:
            yield changed
        finally:
            del listeners[changed]
            if not listeners:
                del self._listeners[seat.game]

    async def _load(self, game: str, room: Room) -> Match:
        if room.match:
            return room.match
        match = await store.load_match(self.database, game)
        self._rooms.keep(match)
        if self._deputy(match):
            self._call_deputies(game)
        return match

    def _stamp(self, before: Match, match: Match) -> None:
        record = match.record
        record.listing = listing_of(match.umpire)
        waits.restart(before, match, int(self.clock()))
        for side, player in record.players.items():
            written = player.chat_lines - before.record.players[side].chat_lines
            record.players[ENEMY[side]].unread += written
            if match.version(side) != before.version(side):
                player.updated = int(self.clock())

    def _after(self, match: Match) -> None:
        self._wake(match.id)
        if self._deputy(match):
            self._call_deputies(match.id)

    def _wake(self, game: str) -> None:
        for changed in self._listeners.get(game, ()):
            changed.set()

    def _deputy(self, match: Match) -> Deputy | None:
        return None if match.over else next((d for d in self.deputies if d.stands_in(match)), None)

    def awaited(self, match: Match) -> Side | None:
        """The side whose player must act before the game can go on."""
        return None if self._deputy(match) else match.umpire.to_move

    def _call_deputies(self, game: str) -> None:
        if game not in self._at_work:
            self._at_work[game] = asyncio.create_task(self._deputise(game))

    async def _deputise(self, game: str) -> None:
        pause = _FIRST_RETRY_SECONDS
        try:
            while True:
                try:
                    match = await self.match(game)
                    deputy = self._deputy(match)
                    if deputy is None:
                        return
                    await deputy.act(self, match)
                    pause = _FIRST_RETRY_SECONDS
                    continue
                except Problem as problem:
                    if problem.code in ("no_seat", "unreadable_game"):
                        return
                    if problem.code != "storage":
                        self.fault(f"Game {game}: a deputy was refused", problem)
                except Exception as error:
                    self.fault(f"Game {game}: a deputy failed", error)
                await asyncio.sleep(pause)
                pause = min(pause * 2, _LAST_RETRY_SECONDS)
        finally:
            del self._at_work[game]
