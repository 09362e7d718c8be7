"""Why a save cannot be opened."""

from functools import partial
from typing import Literal

from kubosen.files.errors import FileError, brief, printable
from kubosen.model.terms import Side
from kubosen.words.messages import DEFAULT_LANGUAGE, say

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

    def __reduce__(self) -> tuple[object, ...]:
        # An error that cannot be unpickled hangs the pool of processes that it is raised in.
        return partial(SaveError, self.cause, self.file, **self.details), ()

    def sentence(self, language: str = DEFAULT_LANGUAGE) -> str:
        details = {
            name: value.sentence(language) if isinstance(value, Fault) else value
            for name, value in self.details.items()
        }
        text = say(f"save.{self.cause}", language, **details)
        return printable(f"{self.file}: {text}" if self.file else text)


class Fault(Exception):
    """Something that no game could hold. `what` is a key under `save.fault`."""

    def __init__(self, what: str, name: object = "") -> None:
        self.what = what
        self.name = name
        super().__init__(self.sentence())

    def __reduce__(self) -> tuple[object, ...]:
        return Fault, (self.what, self.name)

    def sentence(self, language: str = DEFAULT_LANGUAGE) -> str:
        side = isinstance(self.name, Side)
        name = say(f"save.side.{self.name}", language) if side else brief(self.name)
        return say(f"save.fault.{self.what}", language, name=name)


def require(condition: object, what: str, name: object = "") -> None:
    if not condition:
        raise Fault(what, name)
