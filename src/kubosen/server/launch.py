"""Starting the server: a folder, a port, and perhaps a browser."""

import asyncio
import errno
import gc
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Final

from msgspec.structs import replace

from kubosen.server.address import public_address
from kubosen.server.database import Database
from kubosen.server.disk import diagnosis
from kubosen.server.folder import InUse, claim, note_address
from kubosen.server.problems import CannotStart, Problem
from kubosen.server.settings import Settings
from kubosen.words.messages import say

USUAL_PORT: Final = 1942
_PORTS_TRIED: Final = 20
_COLLECT_AFTER = 2000, 10, 200
_EVERYWHERE: Final = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_STOPS: Final = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
# These would take over the terminal, and cannot show the page.
_TEXT_BROWSERS: Final = ("www-browser", "links", "elinks", "lynx", "w3m")


def launch(settings: Settings, port: int | None, *, browser: bool) -> None:
    """Serve until stopped. With a browser, a busy port or a second start is no mistake."""
    settings = replace(settings, public_url=public_address(settings.public_url))
    if settings.battles and not os.path.isdir(settings.battles):  # noqa: PTH112 (it never raises)
        raise CannotStart("no_battles", folder=settings.battles)
    if settings.public_url and port is None:
        port = USUAL_PORT  # a proxy would not follow it to another
    try:
        with (
            suppress(KeyboardInterrupt),
            _stopped_by(signal.default_int_handler),
            claim(settings.data),
            listen(settings.host, port, insist=not browser) as listener,
            closing(Database(settings.data)) as database,
        ):
            _serve(settings, listener, database, browser)
    except InUse as running:
        if not (browser and running.url):
            raise
        _tell("already_open", url=running.url)
        open_browser(running.url)


def listen(host: str, port: int | None, *, insist: bool) -> socket.socket:
    first = USUAL_PORT if port is None else port
    ports = [first]
    if port is None or not insist:
        ports += [*range(first + 1, min(first + _PORTS_TRIED, 65536)), 0]
    why = ""
    for number in ports:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            if not host:
                raise OSError(errno.EINVAL, "")  # which would mean every address
            listener = socket.create_server((host, number), family=family, backlog=2048)
        except (OSError, TypeError, UnicodeError) as error:
            code = getattr(error, "errno", None) or 0
            why = why or (os.strerror(code) if code > 0 else str(error).partition(" (while")[0])
            continue
        # Connections inherit this. Without it an answer can wait 40 ms for the last one's receipt.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if number != first:
            _tell("port_moved", port=first)
        return listener
    raise CannotStart("bad_address", host=host, port=first, why=why)


def open_browser(url: str) -> None:
    try:
        chosen = webbrowser.get()
        text_only = Path(getattr(chosen, "name", "")).name in _TEXT_BROWSERS
        opened = not text_only and chosen.open(url)
    except (webbrowser.Error, OSError):
        opened = False
    if not opened:
        _tell("no_browser", url=url)


def _serve(settings: Settings, listener: socket.socket, database: Database, browser: bool) -> None:
    # Imported last, because they take seconds and a mistake should not wait for them.
    from kubosen.server.app import create_app
    from kubosen.server.hall import Hall
    from kubosen.server.http import http_server

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    app = create_app(Hall(settings, database))
    if settings.battles:  # now, so that the host sees any mistake in them
        offers = app.state.library.offers(local=False).values()
        _tell("offered", count=sum(it.source == "host" for it in offers), folder=settings.battles)
    server = http_server(app, lifespan="off")

    async def run() -> None:
        # Opened here, since uvicorn would answer a failure with a traceback.
        async with app.router.lifespan_context(app):
            _announce(settings, listener.getsockname()[1], browser)
            # A full collection stalls every game, so it skips the libraries and comes seldom.
            gc.freeze()
            gc.set_threshold(*_COLLECT_AFTER)
            await server.serve([listener])

    try:
        with _stopped_by(server.handle_exit):
            asyncio.run(run())
    except Problem as problem:
        raise diagnosis(problem.details.get("why"), database.path) from None


@contextmanager
def _stopped_by(handler: Callable[[int, Any], object]) -> Iterator[None]:
    """Left to themselves, these signals end the process with its database still open."""
    known = [getattr(signal, name) for name in _STOPS if hasattr(signal, name)]
    # One that is ignored, as under nohup, stays so.
    heeded = [each for each in known if signal.getsignal(each) is not signal.SIG_IGN]
    before = {each: signal.signal(each, handler) for each in heeded}
    try:
        yield
    finally:
        for each, old in before.items():
            signal.signal(each, old)


def _announce(settings: Settings, port: int, browser: bool) -> None:
    url = settings.public_url or _url(_EVERYWHERE.get(settings.host, settings.host), port)
    note_address(settings.data, url)
    _tell("ready", url=url)
    if settings.host in _EVERYWHERE and not settings.public_url:
        _tell("also", url=_url(socket.gethostname().partition(".")[0] + ".local", port))
    _tell("kept", folder=settings.data)
    if browser:
        threading.Thread(target=open_browser, args=(url,), daemon=True).start()


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _tell(key: str, **details: object) -> None:
    text = say(f"serve.{key}", **details)
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding), flush=True)
