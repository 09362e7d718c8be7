"""The battles on offer: the shipped ones, the host's, and those opened on this computer."""

import logging
from functools import cache
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Final, Literal, NamedTuple
from zlib import crc32

from starlette.requests import Request

from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.files.errors import FileError
from kubosen.files.folders import BattleFolder, Packed
from kubosen.files.text import fold
from kubosen.model.battle import piece_id
from kubosen.saves.atomic import write_atomically
from kubosen.server.problems import Problem
from kubosen.server.settings import Settings

Source = Literal["shipped", "host", "own"]

OWN_FOLDER: Final = "battles"
_log = logging.getLogger("kubosen")


class Offer(NamedTuple):
    source: Source
    path: Path
    packed: Packed


@cache
def _shipped() -> dict[str, Offer]:
    return {
        name: Offer("shipped", path, Packed(read_battle(name), path.read_bytes()))
        for name, path in shipped_scenarios().items()
    }


def _left_out(error: FileError) -> None:
    _log.warning("A battle is left out of the list until it is mended:\n%s", error)


def own_id(found: Packed) -> str:
    """A battle with the same id and name is a later version of the same one."""
    scenario = found.battle.scenario
    mark = crc32(f"{scenario.id}\n{scenario.name}".encode())
    return f"{piece_id(scenario.id)[:40]}-{mark:08x}"


class Library:
    """It reads the disk, so call it from a thread. `local` is for this computer's own player."""

    def __init__(self, settings: Settings) -> None:
        self._hosts = BattleFolder(settings.battles, _left_out) if settings.battles else None
        self._own = BattleFolder(settings.data / OWN_FOLDER, _left_out)
        self._lock = Lock()

    def offers(self, local: bool) -> dict[str, Offer]:
        """By the id that a request names, which is the scenario's own unless that is taken."""
        with self._lock:
            hosts = self._hosts.battles() if self._hosts else {}
            own = self._own.battles() if local else {}
        wanted = [(it.battle.scenario.id, Offer("host", path, it)) for path, it in hosts.items()]
        wanted += [(own_id(it), Offer("own", path, it)) for path, it in own.items()]
        offers = dict(_shipped())
        for name, offer in wanted:
            names = (fold(name) if n == 1 else f"{fold(name)}-{n}" for n in count(1))
            offers[next(each for each in names if each not in offers)] = offer
        return offers

    def keep(self, found: Packed) -> str:
        """Returns its id."""
        path = self._own.folder / f"{own_id(found)}.toml"
        try:
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, found.data)
        except (OSError, FileError) as error:
            raise Problem("storage", why=error) from None
        return next(name for name, offer in self.offers(True).items() if offer.path == path)

    def forget(self, name: str) -> None:
        offer = self.offers(True).get(fold(name))
        if offer is None or offer.source != "own":
            raise Problem("not_found")
        try:
            offer.path.unlink(missing_ok=True)
        except OSError as error:
            raise Problem("storage", why=error) from None


def library_of(request: Request) -> Library:
    library: Library = request.app.state.library
    return library
