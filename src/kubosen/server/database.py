"""The SQLite file: its format, its migrations, and the one thread that uses it."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Final, TypeVar

from kubosen.server.disk import diagnosis, is_damage
from kubosen.server.problems import CannotStart, Problem

T = TypeVar("T")
Write = tuple[str, Sequence[object]]

FILE_NAME: Final = "games.sqlite3"
_APPLICATION_ID: Final = int.from_bytes(b"KUBO")
_log = logging.getLogger("kubosen")

# The format's version is the number of these that a file has had. Add one, and never change one.
MIGRATIONS: Final[list[str]] = [
    """
    CREATE TABLE battles (digest BLOB PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        battle BLOB NOT NULL REFERENCES battles,
        local INTEGER NOT NULL,
        automatic INTEGER NOT NULL,
        record BLOB NOT NULL,
        position BLOB NOT NULL
    );
    CREATE INDEX local_games ON games (id) WHERE local;
    CREATE INDEX automatic_games ON games (id) WHERE automatic;
    CREATE INDEX games_by_battle ON games (battle);
    CREATE TABLE history (
        number INTEGER PRIMARY KEY,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        data BLOB NOT NULL
    );
    CREATE INDEX history_by_game ON history (game);
    CREATE TABLE seats (
        digest BLOB PRIMARY KEY,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        side TEXT
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_game ON seats (game);
    CREATE TABLE invites (
        digest BLOB PRIMARY KEY,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        side TEXT,
        expires INTEGER,
        seat BLOB
    ) WITHOUT ROWID;
    CREATE INDEX invites_by_game ON invites (game);
    CREATE TABLE chat (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        side TEXT NOT NULL,
        text TEXT NOT NULL,
        time INTEGER NOT NULL,
        request TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE letters (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        side TEXT NOT NULL,
        service TEXT NOT NULL,
        kind TEXT NOT NULL,
        due REAL NOT NULL,
        tries INTEGER NOT NULL DEFAULT 0,
        UNIQUE (game, side, service)
    );
    CREATE INDEX letters_by_time ON letters (service, due);
    """,
    """
    CREATE TABLE keys (digest BLOB PRIMARY KEY, salt TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE keyed (
        key BLOB NOT NULL REFERENCES keys ON DELETE CASCADE,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        UNIQUE (key, game)
    );
    CREATE INDEX keyed_by_game ON keyed (game);
    CREATE TABLE mailboxes (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        side TEXT NOT NULL,
        address TEXT NOT NULL,
        UNIQUE (game, side)
    );
    CREATE INDEX mailboxes_by_address ON mailboxes (address COLLATE NOCASE);
    INSERT INTO mailboxes
        SELECT id, side, json_extract(mail, '$.text') FROM (
            SELECT id, side, CASE WHEN json_valid(CAST(record AS TEXT)) THEN json_extract(
                CAST(record AS TEXT), '$.players.' || side || '.settings.notify.mail'
            ) END AS mail
            FROM games, (SELECT 'japan' AS side UNION SELECT 'us')
        ) WHERE json_extract(mail, '$.code') = '';
    ALTER TABLE letters RENAME TO old_letters;
    CREATE TABLE letters (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        side TEXT NOT NULL,
        service TEXT NOT NULL,
        kind TEXT NOT NULL,
        due REAL NOT NULL,
        tries INTEGER NOT NULL DEFAULT 0,
        UNIQUE (game, side, service, kind)
    );
    INSERT INTO letters SELECT * FROM old_letters;
    DROP TABLE old_letters;
    CREATE INDEX letters_by_time ON letters (service, due);
    """,
    """
    CREATE TABLE campaigns (
        id TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        fixed BLOB NOT NULL,
        progress BLOB NOT NULL
    );
    """,
]


def connect(path: Path) -> sqlite3.Connection:
    """Open the database, making it or bringing it up to date if need be."""
    try:
        # It holds both sides' secrets, so other users of the computer are kept out.
        os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
        connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise diagnosis(error, path) from None
    try:
        # Without this, macOS calls a write done while it is still in the drive's cache.
        connection.execute("PRAGMA fullfsync = ON")
        _migrate(connection, path)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
    except (CannotStart, OSError, sqlite3.Error) as error:
        connection.close()
        if isinstance(error, CannotStart):
            raise
        raise diagnosis(error, path) from None
    return connection


def open_existing(path: Path) -> sqlite3.Connection:
    """To read a database as it is, which a server may be using."""
    # Even to read, SQLite makes files beside it, unless it is told that nobody can be writing.
    sealed = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    mode = "immutable=1" if sealed else "mode=rw"
    return sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True)


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file. Raises `CannotStart` for one that this Kubosen cannot read."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    empty = not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
    if application != _APPLICATION_ID and not empty:
        raise CannotStart("foreign_database", path=path)
    if version > len(MIGRATIONS):
        raise CannotStart("newer_database", path=path, found=version, known=len(MIGRATIONS))
    return int(version)


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    version = format_of(connection, path)
    if version == len(MIGRATIONS):
        return
    if version:
        kept = path.with_name(f"{path.name}.format-{version}")
        kept.touch(0o600)
        with closing(sqlite3.connect(kept)) as copy:
            connection.backup(copy)
    connection.executescript(
        f"""BEGIN IMMEDIATE; {";".join(MIGRATIONS[version:])};
        PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {len(MIGRATIONS)};
        COMMIT;"""
    )


class Database:
    """Each call raises the problem `storage` if it fails, and has then changed nothing."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._connection = connect(self.path)
        self._thread = ThreadPoolExecutor(1, "database")
        self.failing = False  # whether the last write failed
        self.damage: sqlite3.Error | None = None  # the last that was met

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._thread, work, self._connection)
        except sqlite3.Error as error:
            _log.error("The database failed: %s", error)
            if is_damage(error):
                self.damage = error
            raise Problem("storage", why=error) from None

    async def read(self, query: str, *values: object) -> list[Any]:
        return await self.run(lambda connection: connection.execute(query, values).fetchall())

    async def write(self, writes: Sequence[Write]) -> None:
        """One transaction, which is on the disk when this returns."""

        def transact(connection: sqlite3.Connection) -> None:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                for statement, values in writes:
                    connection.execute(statement, values)

        try:
            await self.run(transact)
        except Problem:
            self.failing = True
            raise
        self.failing = False

    def close(self) -> None:
        """Leave every game in the one file, even if another program has it open."""
        self._thread.shutdown()
        with suppress(sqlite3.Error):
            self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self._connection.close()
