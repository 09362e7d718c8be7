"""Knowing the kit's own files again, and writing its pictures."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Final

from kubosen.files.errors import refusal
from kubosen.files.outputs import Kind, marked
from kubosen.saves.atomic import write_atomically

INDEX: Final = "index.json"
_AUTHOR: Final = b"<rdf:li>Kubosen</rdf:li>"  # in the metadata, which ends the file
_ENDING_BYTES: Final = 200_000
_LISTING: Final = marked("pictures", rb'"kubosen"\s*:\s*"pictures"')


def _is_kit(path: Path) -> bool:
    if not path.is_file():
        return True
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _ENDING_BYTES))
        ending = file.read()
    return not ending or _AUTHOR in ending


def _is_for_pictures(folder: Path) -> bool:
    """Whether nothing of anyone else's would be lost."""
    if not folder.is_dir():
        return False
    index = folder / INDEX
    return _LISTING.replaces(index) if index.exists() else not (folder / "map.png").exists()


KIT: Final = Kind("kit", _is_kit)
PICTURES: Final = Kind("pictures", _is_for_pictures)


def check_apart(paths: list[Path]) -> None:
    places = [os.path.realpath(path) for path in paths]
    for path, place in zip(paths, places, strict=True):
        if places.count(place) > 1:
            raise refusal(path, "print.twice")


def write_pictures(folder: Path, files: dict[str, bytes]) -> None:
    """Pictures that the folder's old index lists, and the new one does not, are removed."""
    old: list[str] = []
    with suppress(OSError, ValueError):
        if _LISTING.replaces(folder / INDEX):
            old = re.findall(r'"([a-z0-9-]+\.png)"', (folder / INDEX).read_text(encoding="utf-8"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in set(old) - set(files):
            (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise refusal(folder, "print.no_folder", why=error.strerror) from None
    for name, data in files.items():
        write_atomically(folder / name, data)
