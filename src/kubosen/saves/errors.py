"""Why a save cannot be opened."""

from typing import Literal

from kubosen.files.errors import FileError, brief, printable
from kubosen.messages import DEFAULT_LANGUAGE, say

Cause = Literal[
    "not_a_save", "cut_short", "newer", "impossible", "too_large", "too_many", "too_deep"
]


class SaveError(FileError):
    """A save that is refused. `cause` is a key under `save` in the catalogue."""

    def __init__(self, cause: Cause, file: object = "", **details: object) -> None:
        self.cause = cause
        self.file = str(file)
        self.details = details
        super().__init__(self.sentence())

    def sentence(self, language: str = DEFAULT_LANGUAGE) -> str:
        text = say(f"save.{self.cause}", language, **self.details)
        return printable(f"{self.file}: {text}" if self.file else text)


class Fault(Exception):
    """Something that no game could hold. `what` is a key under `save.fault`."""

    def __init__(self, what: str, name: object = "") -> None:
        super().__init__(say(f"save.fault.{what}", name=brief(name)))


def require(condition: object, what: str, name: object = "") -> None:
    if not condition:
        raise Fault(what, name)
