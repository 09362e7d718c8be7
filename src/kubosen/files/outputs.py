"""No command writes over a file of another kind unasked."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Final, NamedTuple

from kubosen.files.errors import refusal

_OPENING_BYTES: Final = 2048


class Kind(NamedTuple):
    """What a command writes. `name` is a key under `files.output` in the catalogue."""

    name: str
    replaces: Callable[[Path], bool]  # asked only of a path that is taken


def marked(name: str, mark: bytes) -> Kind:
    """Files whose opening bytes hold this pattern. An empty file or a pipe has nothing to lose."""

    def replaces(path: Path) -> bool:
        if not path.is_file():
            return True
        with path.open("rb") as file:
            opening = file.read(_OPENING_BYTES)
        return not opening or bool(re.search(mark, opening, re.DOTALL))

    return Kind(name, replaces)


SAVE: Final = marked("save", rb'"kubosen"\s*:\s*"save"')
AFTER_ACTION: Final = marked("after_action", rb'\A<!doctype html>\s*<html [^>]*"report-file"')
PLAYTEST: Final = marked("playtest", rb"\A\s*<!doctype html>.*: playtest report</title>")
BATCH: Final = marked("batch", rb"\A(\xef\xbb\xbf)?game,seed,scenario,")


def may_write(path: Path, kind: Kind) -> bool:
    try:
        return not os.path.exists(path) or kind.replaces(path)  # noqa: PTH110 (it never raises)
    except OSError:
        return False


def check_output(path: Path, kind: Kind, force: bool = False) -> None:
    """Raises `FileError`. Call it before the work that makes the file."""
    if not (force or may_write(path, kind)):
        raise refusal(path, f"output.{kind.name}")
