"""`kubosen` with no command, and `kubosen serve`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated, Any

import typer

Port = Annotated[
    int | None,
    typer.Option(min=0, max=65535, metavar="N", help="1942 or the next free one, unless given."),
]
Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where games are kept, if not in your user data folder."),
]


class LabUsers(StrEnum):
    local = auto()
    everyone = auto()
    nobody = auto()


def play(
    context: typer.Context,
    port: Port = None,
    data: Data = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        from importlib import metadata

        print(f"kubosen {metadata.version('kubosen')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        _launch(port, data, browser=True)
    elif port is not None or data is not None:
        raise typer.BadParameter("Put --port and --data after the command's name.")


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets other computers in.")
    ] = "127.0.0.1",
    port: Port = None,
    data: Data = None,
    battles: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder of battles to offer to everyone.")
    ] = None,
    public_url: Annotated[
        str, typer.Option(metavar="URL", help="The address that players use, behind a proxy.")
    ] = "",
    max_games: Annotated[
        int, typer.Option(min=1, metavar="N", help="Games kept in all.")
    ] = 100_000,
    new_games_per_hour: Annotated[
        int, typer.Option(min=1, metavar="N", help="From one address.")
    ] = 60,
    requests_per_minute: Annotated[
        int, typer.Option(min=1, metavar="N", help="From one address.")
    ] = 1200,
    workers: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Bots of a kind that think at once: one to a core."),
    ] = None,
    lab: Annotated[
        LabUsers, typer.Option(help="Who may use the editor's lab: local is this computer.")
    ] = LabUsers.local,
    notify_mail: Annotated[
        str,
        typer.Option(
            metavar="URL",
            envvar="KUBOSEN_NOTIFY_MAIL",
            help="Let players be told of their move by mail, sent through this Apprise URL.",
        ),
    ] = "",
    notify_webhook: Annotated[
        list[str] | None,
        typer.Option(metavar="PREFIX", help="Allow webhooks that begin so. May be repeated."),
    ] = None,
    notify_after: Annotated[
        int,
        typer.Option(
            min=0, max=86_400, metavar="SECONDS", help="The wait before a player is told."
        ),
    ] = 120,
) -> None:
    """Host games, without opening a browser."""
    _launch(
        port,
        data,
        browser=False,
        host=host,
        battles=battles,
        public_url=public_url,
        most_games=max_games,
        new_games_per_hour=new_games_per_hour,
        requests_per_minute=requests_per_minute,
        workers=workers or 0,
        lab=lab.value,
        notify_mail=notify_mail,
        notify_webhooks=tuple(notify_webhook or ()),
        notify_after=notify_after,
    )


def _launch(port: int | None, data: Path | None, *, browser: bool, **chosen: Any) -> None:
    from kubosen.server.folder import default_folder
    from kubosen.server.launch import launch
    from kubosen.server.settings import Settings

    with refusing():
        launch(Settings(data=data or default_folder(), **chosen), port, browser=browser)


@contextmanager
def refusing() -> Iterator[None]:
    from kubosen.server.problems import CannotStart

    try:
        yield
    except CannotStart as error:
        print(error, file=sys.stderr)
        raise typer.Exit(2) from None
