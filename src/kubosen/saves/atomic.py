"""Writing a file so that it is either the old one or the new one, whatever goes wrong."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from kubosen.files.errors import FileError, printable
from kubosen.words.messages import say


def write_atomically(path: Path, data: bytes) -> None:
    """Raises `FileError`, as on a full disk, with any old file untouched."""
    try:
        if path.exists() and not path.is_file():
            # Renaming would replace a device or pipe itself. A folder fails here.
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)
    except (OSError, ValueError, RuntimeError) as error:
        why = getattr(error, "strerror", None) or error
        raise FileError(printable(f"{path}: {say('save.unwritable', why=why)}")) from None


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".kubosen-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """A new name must reach the disk too. Windows cannot open a folder, and has no need to."""
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
