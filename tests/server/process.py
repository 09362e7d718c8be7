"""`kubosen` in a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

from tests.support.server import PATIENCE


def command(*arguments):
    return [sys.executable, "-m", "kubosen", *map(str, arguments)]


@contextmanager
def running(*arguments, environment=None, under=()):
    """Yields the process, with its `url` and what it has `said` up to that."""
    with subprocess.Popen(
        [*under, *command(*arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | (environment or {}),
    ) as process:
        try:
            process.said = ""
            while not (found := re.search(r"https?://\S+", process.said)):
                line = process.stdout.readline()
                assert line, process.stderr.read()
                process.said += line
            process.url = found[0]
            yield process
        finally:
            process.kill()
            process.wait(PATIENCE)
