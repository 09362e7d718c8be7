"""The address that players use, when a proxy stands in front."""

import re
from contextlib import suppress
from typing import Final
from urllib.parse import urlsplit

from kubosen.server.problems import CannotStart

_SCHEMES: Final = {"http": 80, "https": 443}
# A proxy may pass the path on or take it off, so it must not look like one of the server's own.
_PATH: Final = re.compile(r"(?!/(api|web)(/|$))(/[\w~-][\w.~-]*)*", re.ASCII)


def public_address(url: str) -> str:
    """The origin as a browser writes it in a header, and then any path, with no last slash."""
    if not url:
        return ""
    with suppress(ValueError):
        parts = urlsplit(url)
        path = parts.path.removesuffix("/")
        plain = _PATH.fullmatch(path) and not (parts.query or parts.fragment or parts.username)
        if parts.scheme in _SCHEMES and parts.hostname and plain:
            name = parts.hostname.encode("idna").decode()
            host = f"[{name}]" if ":" in name else name
            port = "" if parts.port in (None, _SCHEMES[parts.scheme]) else f":{parts.port}"
            return f"{parts.scheme}://{host}{port}{path}"
    raise CannotStart("bad_public_url", url=url)
