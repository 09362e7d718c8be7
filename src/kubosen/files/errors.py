"""What is wrong with a file, gathered so that every mistake is reported at once."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from kubosen.files.limits import MOST_MISTAKES
from kubosen.words import messages

DATA = Path(__file__).parent.parent / "data"
_SHOWN_LETTERS = 60
_SHOWN_CHOICES = 20

# The way to a value: the names of tables, and places in lists counted from 0.
Key = tuple[str | int, ...]

_language = ContextVar("language", default=messages.DEFAULT_LANGUAGE)


class Mistake(NamedTuple):
    """For the editor, which shows it beside the value."""

    key: Key
    sentence: str
    text: str
    advice: bool = False


class FileError(ValueError):
    """A file is missing, unreadable or wrong. The message has one line for each mistake."""


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """All that is said of files meanwhile, in this thread or task, is in the language."""
    before = _language.set(language)
    try:
        yield
    finally:
        _language.reset(before)


def say(sentence: str, /, **words: object) -> str:
    return printable(messages.say(f"files.{sentence}", _language.get(), **words))


def refusal(file: object, sentence: str, /, **words: object) -> FileError:
    return FileError(f"{printable(str(file))}: {say(sentence, **words)}")


def printable(text: str) -> str:
    """One line that cannot steer a terminal."""
    return "".join(c if c.isprintable() or c == "\u3000" else ascii(c)[1:-1] for c in text)


def brief(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return text if len(text) <= _SHOWN_LETTERS else f"{text[:_SHOWN_LETTERS]}..."


def nearest(word: str, choices: Collection[str]) -> str | None:
    folded = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(brief(word).casefold(), folded, n=1)
    return folded[close[0]] if close else None


def suggestion(word: str, choices: Collection[str]) -> str:
    if close := nearest(word, choices):
        return say("did_you_mean", word=close)
    if not choices:
        return say("no_choices")
    shown = [*choices][:_SHOWN_CHOICES] + ["..."] * (len(choices) > _SHOWN_CHOICES)
    return say("choose_from", choices=", ".join(shown))


class Mistakes:
    """The mistakes in one file.

    With `advice`, they include faults of design that would not stop the game from being played.
    """

    def __init__(self, file: object, *, advice: bool = False) -> None:
        self.file = file
        self.advice = advice
        self.document: Any = None  # where list items' names are looked up
        self.lines: list[str] = []
        self.found: list[Mistake] = []
        self._unread: set[Key] = set()

    def add(self, key: Key, sentence: str, /, **words: object) -> None:
        if not self.is_read(key):
            return
        if len(self.lines) >= MOST_MISTAKES:
            raise FileError("\n".join([*self.lines, str(refusal(self.file, "too_many_mistakes"))]))
        where = f"{self.file}: {self.spell(key)}" if key else self.file
        self.lines.append(str(refusal(where, sentence, **words)))
        self.found.append(Mistake(key, sentence, say(sentence, **words)))

    def advise(self, key: Key, sentence: str, /, **words: object) -> None:
        if self.advice:
            before = len(self.found)
            self.add(key, sentence, **words)
            self.found[before:] = [each._replace(advice=True) for each in self.found[before:]]

    def unread(self, key: Key, sentence: str, /, **words: object) -> None:
        """Report a value that a stand-in replaces, and say nothing later of the stand-in."""
        self.add(key, sentence, **words)
        self._unread.add(key)

    def is_read(self, *keys: Key) -> bool:
        return not any(key[:n] in self._unread for key in keys for n in range(len(key) + 1))

    def spell(self, key: Key) -> str:
        """Such as `japan.fleets[Convoy].ships[2].type`: items by name, or counted from 1."""
        text, here = "", self.document
        for part in key:
            if isinstance(part, str):
                here = here.get(part) if isinstance(here, dict) else None
                text += f".{brief(part)}"
            else:
                here = here[part] if isinstance(here, list | tuple) and part < len(here) else None
                name = (here.get("name") or here.get("id")) if isinstance(here, dict) else None
                text += f"[{brief(name) if name and isinstance(name, str) else part + 1}]"
        return text.removeprefix(".")


def raise_any(*files: Mistakes) -> None:
    if lines := [line for mistakes in files for line in mistakes.lines]:
        raise FileError("\n".join(lines))
