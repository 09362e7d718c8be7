"""`kubosen verify` and `kubosen replay`: what can be done with a finished game's save."""

import os
import sys
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from kubosen.files.errors import FileError, printable
from kubosen.files.outputs import AFTER_ACTION, check_output, may_write

Force = Annotated[
    bool, typer.Option("--force", help="Write over a file even if it is of another kind.")
]
SaveFile = Annotated[Path, typer.Argument(help="The save of a finished game.", metavar="SAVE")]


def verify(
    save: SaveFile,
    fingerprint: Annotated[
        str | None, typer.Option(help="The dice fingerprint shown when the game began.")
    ] = None,
) -> None:
    """Check every roll and chit of a finished game against its dice key."""
    from kubosen.saves import verify as checks
    from kubosen.saves.file import read_save
    from kubosen.words.messages import say

    game = read_save(save).umpire
    try:
        tally = checks.verify(game, fingerprint)
    except checks.Unverified as failure:
        raise FileError(printable(f"{save}: {failure}")) from None
    print(say("verify.sound", **tally._asdict(), key=game.key, fingerprint=game.fingerprint))
    for spent in game.table.dice.earlier:
        rolls = sum(len(throw.rolls) for throw in game.history.throws[: spent.throws])
        earlier = {"orders": spent.orders, "rolls": rolls, "fingerprint": spent.dice.fingerprint}
        print(say("verify.taken_up", **earlier))
    print(say("verify.compare" if fingerprint is None else "verify.matched"))


def replay(
    save: SaveFile,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write the report here, and do not open it."),
    ] = None,
    language: Annotated[
        str | None, typer.Option(help="Such as en or ja. By default, this computer's.")
    ] = None,
    force: Force = False,
    decisions: Annotated[
        bool, typer.Option(help="Then find the costliest decisions, and add them to the report.")
    ] = True,
) -> None:
    """Open a finished game's after-action report and replay in the browser."""
    import webbrowser

    from kubosen.afteraction.decisions import review_here
    from kubosen.afteraction.report import report_file
    from kubosen.model.terms import SIDES
    from kubosen.saves.atomic import write_atomically
    from kubosen.saves.file import HUMAN, read_save
    from kubosen.words.messages import languages, say

    if language is not None and language not in languages():
        known = ", ".join(languages())
        raise FileError(printable(say("replay.no_language", language=language, known=known)))
    game, players = read_save(save)
    if game.result is None:
        raise FileError(printable(f"{save}: {say('replay.unfinished')}"))
    path = output or _unused(save)
    if os.path.realpath(path) == os.path.realpath(save):
        raise FileError(printable(f"{save}: {say('replay.over_the_save')}"))
    check_output(path, AFTER_ACTION, force)
    people = [side for side, player in players.items() if player == HUMAN]
    reader, language = people[0] if len(people) == 1 else None, language or _own_language()
    write_atomically(path, report_file(game, language, reader).encode())
    print(printable(say("replay.written", path=path)))
    if output is None:
        webbrowser.open(path.resolve().as_uri())
    if decisions:
        print(say("replay.weighing"), flush=True)
        reviews = {side: review_here(game, side) for side in people or SIDES}
        write_atomically(path, report_file(game, language, reader, reviews).encode())
        print(say("replay.weighed"))


def _unused(save: Path) -> Path:
    """Beside the save, where a sandboxed browser can read it, and over no file but its own."""
    names = (f"{save.stem}-report{f'-{number}' * (number > 1)}.html" for number in count(1))
    paths = map(save.with_name, names)
    return next(path for path in paths if may_write(path, AFTER_ACTION))


def _own_language() -> str:
    setting = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not setting and sys.platform == "win32":
        import ctypes
        import locale

        setting = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return setting[:2].lower()
