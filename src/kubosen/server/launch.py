"""Starting the server: a folder, a port, and perhaps a browser."""

import errno
import gc
import logging
import os
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from typing import Final
from urllib.parse import urlsplit

from msgspec.structs import replace
from platformdirs import user_data_path

from kubosen.server.database import Database
from kubosen.server.folder import InUse, claim, note_address
from kubosen.server.problems import CannotStart
from kubosen.server.settings import Settings
from kubosen.words.messages import say

USUAL_PORT: Final = 1942
_PORTS_TRIED: Final = 20
_COLLECT_AFTER = 2000, 10, 200
_EVERYWHERE: Final = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_SCHEMES: Final = {"http": 80, "https": 443}
# These would take over the terminal, and cannot show the page.
_TEXT_BROWSERS: Final = ("www-browser", "links", "elinks", "lynx", "w3m")


def default_folder() -> Path:
    return user_data_path("kubosen", appauthor=False)


def launch(settings: Settings, port: int | None, *, browser: bool) -> None:
    """Serve until stopped. With a browser, a busy port or a second start is no mistake."""
    settings = replace(settings, public_url=_origin(settings.public_url))
    if settings.public_url and port is None:
        port = USUAL_PORT  # a proxy would not follow it to another
    try:
        with (
            claim(settings.data),
            listen(settings.host, port, insist=not browser) as listener,
            closing(Database(settings.data)) as database,
            suppress(KeyboardInterrupt),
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
    server = http_server(create_app(Hall(settings, database)))
    port = listener.getsockname()[1]
    url = settings.public_url or _url(_EVERYWHERE.get(settings.host, settings.host), port)
    note_address(settings.data, url)
    _tell("ready", url=url)
    if settings.host in _EVERYWHERE and not settings.public_url:
        _tell("also", url=_url(socket.gethostname().partition(".")[0] + ".local", port))
    _tell("kept", folder=settings.data)
    if browser:
        threading.Thread(target=open_browser, args=(url,), daemon=True).start()
    # A full collection stalls every game, so it skips the libraries and comes seldom.
    gc.freeze()
    gc.set_threshold(*_COLLECT_AFTER)
    server.run([listener])


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _origin(url: str) -> str:
    """As a browser writes it in the Origin header."""
    if not url:
        return ""
    with suppress(ValueError):
        parts = urlsplit(url.lower())
        plain = parts.path in ("", "/") and not (parts.query or parts.fragment or parts.username)
        if parts.scheme in _SCHEMES and parts.hostname and plain:
            name = parts.hostname.encode("idna").decode()
            host = f"[{name}]" if ":" in name else name
            usual = parts.port in (None, _SCHEMES[parts.scheme])
            return f"{parts.scheme}://{host}" + ("" if usual else f":{parts.port}")
    raise CannotStart("bad_public_url", url=url)


def _tell(key: str, **details: object) -> None:
    text = say(f"serve.{key}", **details)
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding), flush=True)
