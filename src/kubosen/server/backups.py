"""Copying the games and the kept battles out of a data folder, and back into one."""

import filecmp
import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from kubosen.files.outputs import Kind, may_write
from kubosen.files.shipped import is_neighbour
from kubosen.saves.atomic import sync_folder
from kubosen.server.database import FILE_NAME, format_of, open_existing
from kubosen.server.disk import diagnosis, examine, is_damage
from kubosen.server.folder import InUse, claim
from kubosen.server.library import OWN_FOLDER
from kubosen.server.problems import CannotStart


def back_up(folder: Path, target: Path) -> tuple[Path, int]:
    """The backup, and how many games it has. A server may be using the folder."""
    source = folder / FILE_NAME
    with _blaming(source):
        if not source.is_file():
            raise CannotStart("no_games", folder=folder)
    with _blaming(target):
        if target.is_dir():
            target /= time.strftime("games-%Y%m%d-%H%M%S.sqlite3")
        target = target.resolve()
        if not may_write(target, Kind("backup", _is_backup)):
            raise CannotStart("not_a_backup", path=target)
        with _sound_copy(source, target.parent) as (draft, games):
            _put_battles_in(draft, folder / OWN_FOLDER)
            draft.replace(target)
    return target, games


def restore(backup: Path, folder: Path) -> tuple[int, Path | None]:
    """How many games the folder now has, and where its old ones were put."""
    path = folder / FILE_NAME
    with _blaming(backup):
        if not backup.is_file():
            raise CannotStart("no_backup", path=backup)
    try:
        with claim(folder), _blaming(path), _sound_copy(backup, folder) as (draft, games):
            _take_battles_out(draft, folder / OWN_FOLDER)
            kept = _set_aside(path, draft)
            draft.replace(path)
            _hand_over(folder)
    except InUse:
        raise CannotStart("stop_first", folder=folder) from None
    return games, kept


def _put_battles_in(backup: Path, folder: Path) -> None:
    """They are files in the data folder, and a table only in a backup."""
    files = []
    for path in filter(Path.is_file, sorted(folder.glob("*.toml"))):
        with _blaming(path), suppress(FileNotFoundError):  # it was forgotten just now
            files.append((path.name, path.read_bytes()))
    with closing(sqlite3.connect(backup)) as copy, copy:
        copy.execute("PRAGMA fullfsync = ON")
        copy.execute("DROP TABLE IF EXISTS kept_battles")
        if files:
            copy.execute("CREATE TABLE kept_battles (name TEXT, data BLOB)")
            copy.executemany("INSERT INTO kept_battles VALUES (?, ?)", files)


def _take_battles_out(backup: Path, folder: Path) -> None:
    """A battle that has changed since the backup is kept beside the one that takes its place."""
    with closing(sqlite3.connect(backup)) as copy, copy:
        if not copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'kept_battles'").fetchone():
            return
        folder.mkdir(exist_ok=True)
        for name, data in copy.execute("SELECT name, data FROM kept_battles").fetchall():
            path = folder / name
            if is_neighbour(name) and not (path.exists() and path.read_bytes() == data):
                with suppress(FileNotFoundError):
                    path.replace(_free_name(path))
                path.write_bytes(data)
        copy.execute("DROP TABLE kept_battles")


def _free_name(path: Path) -> Path:
    names = (Path(f"{path}.before-restore-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise diagnosis(error, path) from None


def _is_backup(target: Path) -> bool:
    """Only an earlier backup is written over: no other file, and no server's own database."""
    if target.is_file() and not (target.name == FILE_NAME and target.with_name("lock").exists()):
        with suppress(CannotStart, sqlite3.Error), closing(open_existing(target)) as old:
            format_of(old, target)
            return True
    return False


@contextmanager
def _sound_copy(source: Path, folder: Path) -> Iterator[tuple[Path, int]]:
    """One whole, checked file in the folder, to be renamed, and the number of games in it."""
    handle, name = tempfile.mkstemp(".tmp", ".kubosen-", folder)  # for its owner alone
    os.close(handle)
    draft = Path(name)
    try:
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            try:
                with _reading(source) as original:
                    original.backup(copy)  # in one step, so of one moment
                copy.execute("PRAGMA journal_mode = DELETE")
                examine(copy)
            except sqlite3.Error as error:
                if is_damage(error):
                    raise CannotStart("not_copied", path=source, why=error) from None
                raise
            (games,) = copy.execute("SELECT count(*) FROM games").fetchone()
        yield draft, games
        sync_folder(folder)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    with _blaming(path):
        connection = open_existing(path)
    with closing(connection):
        if not format_of(connection, path):
            raise CannotStart("foreign_database", path=path)
        yield connection


def _set_aside(path: Path, successor: Path) -> Path | None:
    """Move the database away with its log, which SQLite would else apply to its successor."""
    kept = None
    log = Path(f"{path}-wal")
    if log.exists() or (path.exists() and not filecmp.cmp(path, successor, shallow=False)):
        kept = _free_name(path)
    for ending in ("", "-wal", "-journal") if kept else ():
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").replace(f"{kept}{ending}")
    Path(f"{path}-shm").unlink(missing_ok=True)
    return kept


def _hand_over(folder: Path) -> None:
    """What root restores must still open for the user who runs the server."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = folder.stat()
        battles = [f"{OWN_FOLDER}/{it.name}" for it in folder.glob(f"{OWN_FOLDER}/*.toml")]
        for name in (FILE_NAME, "lock", "address", OWN_FOLDER, *battles):
            with suppress(OSError):
                os.chown(folder / name, owner.st_uid, owner.st_gid, follow_symlinks=False)
