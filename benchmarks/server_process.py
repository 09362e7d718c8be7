"""A server in a process of its own, on loopback."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import psutil


@contextmanager
def started(*arguments: str) -> Iterator[tuple[psutil.Process, int]]:
    """Python with these arguments, and the port on the first line that it prints."""
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout
            yield psutil.Process(child.pid), int(child.stdout.readline().rpartition(":")[2])
        finally:
            child.kill()


def kubosen(folder: str) -> AbstractContextManager[tuple[psutil.Process, int]]:
    return started("-m", "kubosen", "serve", "--port", "0", "--data", folder)
