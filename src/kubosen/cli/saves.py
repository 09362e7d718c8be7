"""`kubosen verify` and `kubosen replay`: what can be done with a finished game's save."""

from pathlib import Path
from typing import Annotated

import typer

from kubosen.files.errors import FileError, printable

SaveFile = Annotated[Path, typer.Argument(help="The save of a finished game.", metavar="SAVE")]


def verify(
    save: SaveFile,
    fingerprint: Annotated[
        str | None, typer.Option(help="The dice fingerprint shown when the game began.")
    ] = None,
) -> None:
    """Check every roll and chit of a finished game against its dice key."""
    from kubosen.messages import say
    from kubosen.saves import verify as checks
    from kubosen.saves.file import read_save

    game = read_save(save).umpire
    try:
        tally = checks.verify(game, fingerprint)
    except checks.Unverified as failure:
        raise FileError(printable(f"{save}: {failure}")) from None
    print(say("verify.sound", **tally._asdict(), key=game.key, fingerprint=game.fingerprint))
    print(say("verify.compare" if fingerprint is None else "verify.matched"))
