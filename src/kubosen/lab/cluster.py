"""Playing on a Dask cluster. Every parcel carries its battle and bots, so no disk is shared."""

import logging
import sys
import sysconfig
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from kubosen.bots.bot import bot_maker
from kubosen.bots.folders import is_folder
from kubosen.lab.batch import Batch, Parcel, play_parcel
from kubosen.lab.errors import LabError
from kubosen.lab.pairing import Entrant
from kubosen.words.extras import need

CONNECT_SECONDS = 10.0
IDLE_SECONDS = 60.0  # with no worker at all, before giving up
_PACKAGE = Path(__file__).parent.parent
_DECIDES_RESULTS = ("belief", "bots", "fog", "lab", "model", "rules", "umpire", ".")
_ONE_AT_A_TIME = threading.Lock()


@cache
def code_fingerprint() -> str:
    files = [path for name in _DECIDES_RESULTS for path in _sources(name)]
    # Line by line, since a checkout on Windows may end them otherwise.
    return sha256(b"".join(b"".join(path.read_bytes().splitlines()) for path in files)).hexdigest()


def _sources(folder: str) -> list[Path]:
    found = (_PACKAGE / folder).glob("*.py" if folder == "." else "**/*.py")
    return sorted(found, key=Path.as_posix)


def _play_there(fingerprint: str, packed: bytes, games: range) -> Parcel:
    if fingerprint != code_fingerprint():
        raise LabError("A worker has another version of Kubosen, and would give other results.")
    # A worker's threads would gain nothing by sharing Python, and bots need not be thread-safe.
    with _ONE_AT_A_TIME:
        return play_parcel(packed, games)


def _carried(player: Entrant, cloudpickle: Any) -> Entrant:
    """A user's bot travels as code, with the modules beside it, unless it is installed."""
    if not player.is_imported:
        return player
    kind = bot_maker(player.name)
    top = sys.modules[kind.__module__.partition(".")[0]]
    folder = _folder(top)
    if is_folder(top.__name__):
        cloudpickle.register_pickle_by_value(top)
    elif folder not in [Path(place) for place in sysconfig.get_paths().values()]:
        for name, module in list(sys.modules.items()):
            if "." not in name and name != "kubosen" and folder and _folder(module) == folder:
                cloudpickle.register_pickle_by_value(module)
    return Entrant(player.name, kind)


def _folder(module: Any) -> Path | None:
    """Where a top-level module or package was found."""
    known = getattr(module, "__dict__", {})
    place = next(iter(known.get("__path__", ())), None) or known.get("__file__")
    return Path(place).parent if isinstance(place, str) else None


class Cluster:
    parcel_seconds = 1.0

    def __init__(self, address: str) -> None:
        self._dask = need("cluster", "distributed")
        if not address.strip():  # Dask would start a cluster of its own
            raise LabError("--scheduler needs an address, such as tcp://127.0.0.1:8786.")
        # Dask logs tracebacks for the same faults that it raises.
        for name in ("distributed", "tornado", "asyncio"):
            logging.getLogger(name).handlers = [logging.NullHandler()]
            logging.getLogger(name).propagate = False
        self._address = address
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            cause = error.__cause__ or error
            why = "connection refused" if "Refused" in str(cause) else str(cause) or "no answer"
            raise LabError(f"Cannot reach a Dask scheduler at {address}: {why}.") from None

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except LabError:
            raise
        except self._dask.KilledWorker:
            raise LabError("The same games killed one worker after another.") from None
        except Exception as error:
            if self._client.status != "running" or isinstance(error, OSError):
                raise LabError(f"Lost the Dask scheduler at {self._address}.") from None
            raise LabError(
                f"The cluster could not play: {type(error).__name__}: {error}. The scheduler and "
                "its workers need the same Python, Dask and Kubosen as this computer."
            ) from None

    def _workers(self) -> int:
        return len(self._client.nthreads())

    def count(self) -> int:
        with self._faults():
            return max(1, self._workers())

    def load(self, batch: Batch) -> None:
        cloudpickle = import_module("cloudpickle")
        pairings = tuple(
            replace(m, japan=_carried(m.japan, cloudpickle), us=_carried(m.us, cloudpickle))
            for m in batch.pairings
        )
        try:
            self._packed: bytes = cloudpickle.dumps(replace(batch, pairings=pairings))
        except Exception as error:
            raise LabError(f"A bot cannot be sent to the cluster: {error}") from None

    def send(self, games: range) -> Callable[[], Parcel]:
        with self._faults():
            # Dask plays a parcel again if its worker dies, and the games come out the same.
            work = (_play_there, code_fingerprint(), self._packed, games)
            future = self._client.submit(*work, pure=False, priority=-games.start)
        return lambda: self._wait(future)

    def _wait(self, future: Any) -> Parcel:
        manned, done = time.monotonic(), threading.Event()
        with self._faults():
            # Dask's own time-out can fail as it expires, on a busy machine.
            future.add_done_callback(lambda _: done.set())
            while True:
                if done.wait(min(2, IDLE_SECONDS)):
                    parcel: Parcel = future.result()
                    return parcel
                if self._workers():
                    manned = time.monotonic()
                elif time.monotonic() - manned > IDLE_SECONDS:
                    raise LabError(
                        f"The scheduler at {self._address} has had no workers for "
                        f"{IDLE_SECONDS:g} seconds. Start some with: dask worker {self._address}"
                    )

    def close(self) -> None:
        with suppress(OSError):  # the scheduler may be gone
            self._client.close(timeout=2)
