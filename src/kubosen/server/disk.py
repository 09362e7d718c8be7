"""What is wrong when the games cannot be read or written, since each cause has its own remedy."""

import errno
import os
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Final

from kubosen.server.problems import CannotStart

_LEAST_FREE_BYTES: Final = 1_000_000


class DamagedDatabase(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def examine(connection: sqlite3.Connection) -> None:
    """Read every table and index through, and raise `sqlite3.Error` at the first fault."""
    (found,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if found != "ok":
        raise DamagedDatabase(found.splitlines()[-1])


def is_damage(error: object) -> bool:
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_full(folder: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(folder).free < _LEAST_FREE_BYTES
    return False


def diagnosis(error: object, path: Path) -> CannotStart:
    """Why the file or folder at `path` failed."""
    why, number = getattr(error, "strerror", None) or error, getattr(error, "errno", None)
    folder = next(each for each in (path, *path.parents) if os.path.isdir(each))  # noqa: PTH112
    if is_damage(error):
        return CannotStart("damaged_database", path=path, why=why)
    if _code(error) == sqlite3.SQLITE_BUSY:
        return CannotStart("locked_database", path=path)
    # SQLite calls most of these only "disk I/O error" or "unable to open database file".
    refused = number in (errno.EROFS, errno.EACCES, errno.EPERM)
    if refused or _code(error) == sqlite3.SQLITE_READONLY or not os.access(folder, os.W_OK):
        return CannotStart("read_only", path=path, why=why)
    full = number in (errno.ENOSPC, errno.EDQUOT) or _code(error) == sqlite3.SQLITE_FULL
    if full or is_full(folder):
        return CannotStart("disk_full", folder=folder)
    return CannotStart("bad_place", path=path, why=why)


def _code(error: object) -> int:
    """SQLite's primary result code, or 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
