"""Limits on messages that anyone can cause to be sent: codes, tests and keys."""

from typing import Final

from kubosen.server.rates import Rate
from kubosen.server.seats import Seat

CODE_DIGITS: Final = 8
CODE_SECONDS: Final = 86_400
MOST_GUESSES: Final = 5
_HOUR: Final = 3600
_PROBLEM: Final = "too_many_messages"


def _inbox(address: str) -> str:
    """Many spellings reach one inbox."""
    name, at, domain = address.lower().partition("@")
    return f"{name.partition('+')[0].replace('.', '')}@{domain}" if at else name


class FirstMessages:
    def __init__(self) -> None:
        self._by_seat = Rate(_PROBLEM, 5, _HOUR)
        self._by_caller = Rate(_PROBLEM, 10, _HOUR)
        self._to_inbox = Rate(_PROBLEM, 5, 24 * _HOUR)
        self._in_all = Rate(_PROBLEM, 100, _HOUR)

    def spend(self, seat: Seat | None, caller: str | None, address: str) -> None:
        if seat:
            self._by_seat.spend(seat)
        if caller is not None:
            self._by_caller.spend(caller)
        self._to_inbox.spend(_inbox(address))
        self._in_all.spend(None)
