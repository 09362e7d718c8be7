"""The host's mail server: reading its URL, and saying why a mail did not go."""

import logging
import re
import smtplib
import ssl
import sys
from importlib import import_module
from typing import Any, Final
from urllib.parse import quote, unquote

from kubosen.words.messages import say

# Such a URL means what it seems to, though its path may have a recipient's @ in it.
_PLAIN: Final = re.compile(
    r"[^:]*|([^/#@:]*:[^/#@:]*@)?(([\w-]+\.)+[\w-]+|localhost|\[[\da-f:]+\])(:\d+)?(/.*)?"
)
_ADDRESS: Final = re.compile(r"\S+@\S+")
_log = logging.getLogger("kubosen")


def mail_options(url: str) -> dict[str, Any] | None:
    """Apprise's options for a URL, whose login may be written as it is, with @, / or #."""
    scheme, _, rest = url.strip().partition("://")
    place, mark, query = rest.partition("?")
    # An @ before the first option's = shows that the ? was part of the password.
    if scheme not in ("mailto", "mailtos") or "@" in query.partition("=")[0]:
        return None
    login, at, server = place.rpartition("@")
    if at and not _PLAIN.fullmatch(place):
        place = ":".join(quote(part, safe="%") for part in login.split(":", 1)) + f"@{server}"
    parse = import_module("apprise.plugins.email").NotifyEmail.parse_url
    options: dict[str, Any] | None = parse(f"{scheme}://{place}{mark}{query}")
    if options and "@" in (user := unquote(options.get("user") or "")):
        options["from_addr"] = options["from_addr"] or user
    return options


class Causes(logging.Handler):
    """Apprise keeps a failure to itself, and its own words quote players' addresses.

    But it logs as it catches one, so the exception can be had here.
    """

    def __init__(self) -> None:
        super().__init__()
        self._last: BaseException | None = None

    def emit(self, record: logging.LogRecord) -> None:
        error = sys.exception()
        if isinstance(error, OSError) and error is not self._last:
            self._last = error
            _log.warning("%s", _ADDRESS.sub("…", _cause(error)))


def _cause(error: OSError) -> str:
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return say("serve.login_refused", why=_answer(error.smtp_code, error.smtp_error))
    if isinstance(error, smtplib.SMTPResponseException):
        return say("serve.mail_refused", why=_answer(error.smtp_code, error.smtp_error))
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return say("serve.mail_refused", why=_answer(*next(iter(error.recipients.values()))))
    if isinstance(error, smtplib.SMTPException | ssl.SSLError):
        return say("serve.mail_failed", why=error)
    # A webhook's error would quote its address, which is a secret.
    return say("serve.unreached", why=error.strerror or type(error).__name__)


def _answer(code: int, text: bytes | str) -> str:
    words = text if isinstance(text, str) else text.decode(errors="replace")
    return " ".join([str(code), *words.split()])
