"""The services that the host allows, and the only way from a player's text to a call.

A player never gives an Apprise URL, whose options could name another host, recipient or file. He
gives a bare mail address, or plain words to follow a prefix of the host's.
"""

import logging
import re
from typing import Any, Final, Literal

from kubosen.server.notify.mailer import Causes, mail_options
from kubosen.server.problems import CannotStart, Problem
from kubosen.server.settings import Settings
from kubosen.words.extras import MissingExtra, need

Service = Literal["mail", "webhook"]

SERVICES: Final[tuple[Service, ...]] = ("mail", "webhook")
MOST_ADDRESS_LETTERS: Final = 254
ANSWER_SECONDS: Final = 20
_WORD: Final = "[A-Za-z0-9_-]+"
_MAIL: Final = re.compile(
    r"[a-z0-9_][a-z0-9_+-]*(\.[a-z0-9_+-]+)*@([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]+",
    re.ASCII | re.IGNORECASE,
)
_PREFIX: Final = re.compile(rf"https?://([A-Za-z0-9.-]+|\[[0-9a-f:]+\])(:\d{{1,5}})?/({_WORD}/)*")
_PATH: Final = re.compile(rf"{_WORD}(/{_WORD})*")
# These want a body of their own. Any other address is sent Apprise's JSON.
_KNOWN: Final = {
    "https://discord.com/": (rf"api/webhooks/(\d+/{_WORD})", "discord://{}"),
    "https://hooks.slack.com/": (r"services/(T[A-Z0-9]+/B[A-Z0-9]+/[A-Za-z0-9]+)", "slack://{}"),
    "https://ntfy.sh/": (f"({_WORD})", "ntfys://{}?mode=cloud"),
}


class Services:
    """Raises `CannotStart` if the host has named one that cannot be used."""

    def __init__(self, settings: Settings) -> None:
        self.prefixes = [prefix.removesuffix("/") + "/" for prefix in settings.notify_webhooks]
        self._mailer = settings.notify_mail
        for prefix in self.prefixes:
            if not _PREFIX.fullmatch(prefix):
                raise CannotStart("bad_webhook", url=prefix)
        if self._mailer or self.prefixes:
            self._apprise = _apprise()
        if self._mailer and not self._mailer_works():
            raise CannotStart("bad_mailer")  # not quoted, since it holds a password

    def offers(self, service: Service) -> bool:
        return bool(self._mailer if service == "mail" else self.prefixes)

    def allows(self, service: Service, address: str) -> bool:
        if not self.offers(service) or len(address) > MOST_ADDRESS_LETTERS:
            return False
        return bool(_MAIL.fullmatch(address) if service == "mail" else self._hook(address))

    def check(self, service: Service, address: str) -> None:
        if not self.offers(service):
            raise Problem("no_service")
        if not self.allows(service, address):
            code = "bad_mail_address" if service == "mail" else "webhook_not_allowed"
            raise Problem(code, prefixes=" ".join(self.prefixes))

    def sender(self, service: Service, address: str) -> Any:
        """The Apprise plugin that calls this address and no other."""
        self.check(service, address)
        target = self._mail_to(address) if service == "mail" else self._hook(address)
        # A redirect would lead to an address that the host has not seen.
        asset = self._apprise.AppriseAsset(http_redirects=False, image_url_mask="")
        asset.app_id = asset.app_desc = "Kubosen"
        plugin = self._apprise.Apprise.instantiate(target, asset=asset)
        if plugin and service == "webhook":
            plugin.socket_read_timeout = ANSWER_SECONDS
        return plugin

    def send(self, service: Service, address: str, title: str, body: str) -> bool:
        """Blocks until the service has answered. Whether it took the message."""
        plugin, apprise = self.sender(service, address), self._apprise.Apprise()
        if not (plugin and apprise.add(plugin)):
            return False
        if service == "mail":
            # A reader would decode =?utf-8?q?...?= in a name, were a space of no width not in it.
            title = title.replace("=?", "=\u200b?")
        return bool(apprise.notify(body=body, title=title))

    def _hook(self, address: str) -> str:
        """The Apprise URL for an address, or nothing if it is not allowed."""
        rests = [address.removeprefix(p) for p in self.prefixes if address.startswith(p)]
        if not any(_PATH.fullmatch(rest) for rest in rests):
            return ""
        for site, (path, url) in _KNOWN.items():
            if address.startswith(site):
                found = re.fullmatch(path, address.removeprefix(site))
                return url.format(found[1]) if found else ""
        return "json" + address.removeprefix("http")

    def _mail_to(self, address: str) -> dict[str, Any] | None:
        options = mail_options(self._mailer)
        # Looking up a PGP key would call the web server of whatever domain the player named.
        only = {"targets": [address], "cc": None, "bcc": None, "use_wkd": False, "format": "text"}
        return options | only if options else None

    def _mailer_works(self) -> bool:
        sender = self._mail_to("") and self.sender("mail", "player@example.org")
        # smtplib can send no other login.
        return bool(sender and sender.smtp_host and f"{sender.user}{sender.password}".isascii())


def _apprise() -> Any:
    apprise = need("notify", "apprise")
    if not hasattr(apprise.AppriseAsset, "http_redirects"):
        raise MissingExtra("notify", "a newer apprise")
    # Its warnings quote addresses, and a webhook's is a secret.
    log = logging.getLogger("apprise")
    log.propagate, log.handlers = False, [Causes()]
    log.setLevel(logging.DEBUG)
    return apprise
