"""What is asked of the printer, and why it may be refused. Lengths are in millimetres."""

from typing import Final, Literal

from msgspec import Struct

from kubosen.files.errors import FileError, printable
from kubosen.words.messages import DEFAULT_LANGUAGE, say

Paper = Literal["a4", "letter"]
Backs = Literal["fold", "duplex"]

PAPERS: Final[dict[Paper, tuple[float, float]]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
COUNTER: Final = 25.4 * 5 / 8
HEX: Final = 19.0  # between opposite sides
MARGIN: Final = 9.0  # which any printer can leave


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


class Order(Struct, frozen=True, kw_only=True):
    paper: Paper = "a4"
    language: str = DEFAULT_LANGUAGE
    backs: Backs = "fold"


class Unprintable(FileError):
    def __init__(self, reason: str, language: str, **details: object) -> None:
        super().__init__(printable(say(f"kit.unprintable.{reason}", language, **details)))
