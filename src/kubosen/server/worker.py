"""A worker process. It does each job that comes on its standard input, and ends when that closes.

The server's end closes however the server ends, so no worker outlives it.
"""

import os
import pickle
import queue
import struct
import sys
import threading
import traceback
from functools import lru_cache
from typing import BinaryIO, Final

from msgspec.structs import replace

from kubosen.model.battle import Battle

LENGTH: Final = struct.Struct("!Q")


def framed(message: object) -> bytes:
    data = pickle.dumps(message)
    return LENGTH.pack(len(data)) + data


@lru_cache(maxsize=16)
def _unpacked(battle: bytes) -> Battle:
    return Battle(*pickle.loads(battle))


def _listen(source: BinaryIO, jobs: "queue.SimpleQueue[bytes]") -> None:
    while len(head := source.read(LENGTH.size)) == LENGTH.size:
        jobs.put(source.read(LENGTH.unpack(head)[0]))
    os._exit(0)


def _answer(request: bytes) -> bytes:
    """What the job returned, and what it raised."""
    try:
        job, battle, view, log, more = pickle.loads(request)
        return framed((job(replace(view, battle=_unpacked(battle)), log, *more), None))
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return framed((None, error))


def main(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    # A job that reads or prints must not touch the pipes.
    source, sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for number in (0, 1):
        os.dup2(nowhere, number)
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(source, jobs), daemon=True).start()
    try:
        while True:
            sink.write(_answer(jobs.get()))
            sink.flush()
    except BrokenPipeError:
        os._exit(0)
    except BaseException:
        traceback.print_exc()
        os._exit(1)  # Python's own exit would wait for the listener's lock


if __name__ == "__main__":
    main(int(sys.argv[1]))
