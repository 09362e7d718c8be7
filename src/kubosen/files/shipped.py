"""Where a name leads: to a shipped file, or to one of the designer's own."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from kubosen.files.errors import DATA, FileError, brief, say, suggestion
from kubosen.files.text import fold


@cache
def shipped(folder: str, first: str = "") -> Mapping[str, Path]:
    """The files in a folder of `data/`, by name, with one at the head."""
    paths = sorted((DATA / folder).glob("*.toml"), key=lambda path: (path.stem != first, path.stem))
    return {path.stem: path for path in paths}


def shipped_path(name: str, files: Mapping[str, Path], unknown: str) -> Path:
    """`unknown` is the sentence for a name that is not among them."""
    if fold(name) not in files:
        raise FileError(say(unknown, name=brief(name), hint=suggestion(name, files)))
    return files[fold(name)]


def path_of(name: str | Path, files: Mapping[str, Path], unknown: str) -> Path:
    """The file that a shipped name or a path stands for."""
    path = Path(name)
    is_path = path.suffix or path.parent.name or os.path.lexists(path)
    if (isinstance(name, str) and fold(name) in files) or not is_path:
        return shipped_path(str(name), files, unknown)
    return path


def is_toml(name: str) -> bool:
    """The page, and a file that names another, know a designer's file only by this."""
    return name.lower().endswith(".toml")


def is_neighbour(name: str) -> bool:
    """A file may name only another in its own folder."""
    return is_toml(name) and not set(name) & set("/\\:")
