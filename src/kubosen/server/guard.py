"""The server answers only its own page, and each address only so often."""

import logging
import socket
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Final
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kubosen.server.answers import refusal
from kubosen.server.problems import Problem
from kubosen.server.rates import Rate
from kubosen.server.settings import Settings

_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "font-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'"
)
_HEADERS: Final = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
_RELAYED: Final = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")
_ONE_IPV6_CUSTOMER: Final = 64
_SEAT: Final = b"kubosen-seat"
_log = logging.getLogger("kubosen")


@lru_cache(maxsize=1024)
def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(name)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


def _host_name(header: str) -> str:
    try:
        parts = urlsplit(f"//{header}")
    except ValueError:
        return ""
    return (parts.hostname or "") if parts.netloc == header and "@" not in header else ""


def caller(request: Request) -> str | None:
    """Whose limits a request counts against: None if it is from the server's own computer."""
    name: str | None = request.scope["kubosen.caller"]
    return name


def _take_seat(scope: Scope) -> bool:
    """Leave the routes a Bearer or nothing. Whether the seat came in `Kubosen-Seat`.

    The page uses that header, since a proxy may want a password in `Authorization`.
    """
    headers = dict(scope["headers"])
    given = b"Bearer " + headers[_SEAT] if _SEAT in headers else headers.get(b"authorization", b"")
    scope["headers"] = [pair for pair in scope["headers"] if pair[0] != b"authorization"]
    if given.lower().startswith(b"bearer"):
        scope["headers"].append((b"authorization", given))
    return _SEAT in headers


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        public = urlsplit(settings.public_url)
        self._path = public.path
        self._public = settings.public_url.removesuffix(public.path)  # the origin
        self._private = is_loopback(settings.host)
        self._names = {"localhost", settings.host.lower(), public.hostname or ""}
        if not self._private:
            own = socket.gethostname().lower()
            self._names |= {own, own.partition(".")[0] + ".local"}
        self._names.discard("")
        self._rate = Rate("too_many_requests", settings.requests_per_minute, 60)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        if scope["path"].startswith(f"{self._path}/"):  # unless the proxy has taken it off
            scope["path"] = scope["path"].removeprefix(self._path)
        api, started = scope["path"].startswith("/api/"), False
        beside_password = _take_seat(scope)

        async def send_guarded(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                headers = [pair for pair in message["headers"] if pair[0] != b"cache-control"]
                caching = (b"cache-control", b"no-store" if api else b"no-cache")
                own = dict(headers)  # a route that serves a document gives its own policy
                usual = [pair for pair in _HEADERS if pair[0] not in own]
                message = {**message, "headers": [*headers, *usual, caching]}
                if beside_password and message["status"] == 401:
                    message["status"] = 403  # or the browser forgets the proxy's password
            await send(message)

        request = Request(scope)
        try:
            self._check(request, api)
            # The page's links are relative, so its address must end in a slash.
            bare = scope["path"] == self._path
            app = RedirectResponse(f"{self._path}/") if bare else self._app
            await app(scope, receive, send_guarded)
        except Exception as error:
            if not isinstance(error, Problem):
                # By the route's pattern: the path itself may hold an invitation.
                _log.exception("%s failed", getattr(scope.get("route"), "path", "A request"))
            if not started:
                problem = error if isinstance(error, Problem) else Problem("fault")
                await refusal(request, problem)(scope, receive, send_guarded)

    def _check(self, request: Request, api: bool) -> None:
        headers = request.headers
        host = headers.get("host", "").lower()
        name = _host_name(host)
        # Another site can point a name of its own at this server, but never a bare address.
        address = _address(name)
        if not (name in self._names or (address and (address.is_loopback or not self._private))):
            raise Problem("bad_host", host=host[:100])
        origin = headers.get("origin")
        own = (f"http://{host}", f"https://{host}", self._public or None)
        if origin is not None and origin.lower() not in own:
            raise Problem("bad_origin")
        if api and headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            raise Problem("bad_origin")
        who = request.scope["kubosen.caller"] = self._caller(request, name)
        if api and who is not None:
            self._rate.spend(who)

    def _caller(self, request: Request, host: str) -> str | None:
        peer = request.client.host if request.client else ""
        relayed = self._public or any(header in request.headers for header in _RELAYED)
        if is_loopback(peer) and is_loopback(host) and not relayed:
            return None
        address = _address(peer)
        if isinstance(address, IPv6Address):
            return str(ip_network((int(address), _ONE_IPV6_CUSTOMER), strict=False))
        return str(address or peer)
