"""`kubosen backup` and `kubosen restore`."""

from pathlib import Path
from typing import Annotated

import typer

from kubosen.cli.serve import Data, refusing
from kubosen.files.errors import printable


def backup(
    target: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="The backup, or a folder to put a dated one in."),
    ],
    data: Data = None,
) -> None:
    """Copy all of a server's games and kept battles to one file. The server may be running."""
    from kubosen.server.backups import back_up
    from kubosen.server.folder import default_folder
    from kubosen.words.messages import say

    with refusing():
        path, games = back_up(data or default_folder(), target)
    print(printable(say("serve.backed_up", path=path, games=games)))


def restore(
    backup: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")], data: Data = None
) -> None:
    """Put a backup's games in place of a stopped server's, which are kept beside them."""
    from kubosen.server import backups
    from kubosen.server.folder import default_folder
    from kubosen.words.messages import say

    folder = data or default_folder()
    with refusing():
        games, kept = backups.restore(backup, folder)
    print(printable(say("serve.restored", folder=folder, games=games)))
    if kept:
        print(printable(say("serve.set_aside", path=kept)))
