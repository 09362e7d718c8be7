"""Where a player wants to be told, as his match keeps it. The record is part of the database."""

import hmac
from typing import Final, Literal

from msgspec import Struct, convert, to_builtins

from kubosen.model.terms import Side
from kubosen.server.match import Match
from kubosen.server.notify.services import Service
from kubosen.server.tokens import derived

_TOPIC: Final = "notify"


class Address(Struct, frozen=True):
    text: str
    language: str
    site: str  # where he reaches the server, for links
    code: str = ""  # the one that was mailed, until he has given it back
    expires: int = 0  # of the code, in Unix seconds
    guesses: int = 0
    last: Literal["untried", "sent", "failed"] = "sent"  # how the last message fared

    def unproven(self, service: Service) -> bool:
        """Whether setting it again sends another code, or another test."""
        return bool(self.code) if service == "mail" else self.last == "failed"


def addresses_of(match: Match, side: Side) -> dict[Service, Address]:
    stored = match.record.players[side].settings.get(_TOPIC)
    return convert(stored, dict[Service, Address]) if stored else {}


def confirmed(match: Match, side: Side) -> dict[Service, Address]:
    """Those that may be sent more than a code."""
    return {service: at for service, at in addresses_of(match, side).items() if not at.code}


def keep(match: Match, side: Side, service: Service, address: Address | None) -> None:
    stored = match.record.players[side].settings.setdefault(_TOPIC, {})
    if address:
        stored[service] = to_builtins(address)
    else:
        stored.pop(service, None)


def stop_token(match: Match, side: Side, address: Address) -> str:
    """It removes this mail address from this game, and opens nothing."""
    return f"{match.id}.{derived(match.record.salt, 'stop', side, address.text)}"


def stopped_by(match: Match, token: str) -> Side | None:
    for side in Side:
        address = addresses_of(match, side).get("mail")
        if address and hmac.compare_digest(
            stop_token(match, side, address).encode(), token.encode()
        ):
            return side
    return None
