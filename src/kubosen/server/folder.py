"""The data folder, which only one server may use at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from kubosen.server.disk import diagnosis
from kubosen.server.problems import CannotStart


class InUse(CannotStart):
    def __init__(self, folder: Path) -> None:
        super().__init__("already_running", folder=folder)
        self.url = ""
        with suppress(OSError, UnicodeError):
            self.url = (folder / "address").read_text(encoding="utf-8").strip()


def default_folder() -> Path:
    return user_data_path("kubosen", appauthor=False)


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with the process however that ends."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / "lock", timeout=1, isolation_level=None)
    except (FileExistsError, NotADirectoryError):
        raise CannotStart("bad_folder", folder=folder) from None
    except (OSError, sqlite3.Error) as error:
        raise diagnosis(error, folder) from None
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InUse(folder) from None
            raise diagnosis(error, folder / "lock") from None
        note_address(folder, "")
        yield


def note_address(folder: Path, url: str) -> None:
    """So that starting the game a second time can open the first."""
    with suppress(OSError):
        (folder / "address").write_text(url, encoding="utf-8")
