"""The message catalogues: every sentence for players, by language."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent.parent / "data" / "messages"
DEFAULT_LANGUAGE = "en"


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(path.name for path in _FOLDER.iterdir() if path.is_dir()))


def _flatten(table: dict[str, Any], prefix: str, into: dict[str, str]) -> None:
    for key, value in table.items():
        if isinstance(value, dict):
            _flatten(value, f"{prefix}{key}.", into)
        else:
            into[prefix + key] = value


@cache
def catalogue(language: str) -> dict[str, str]:
    """A language's own messages by dotted key, from all the files in its folder."""
    messages: dict[str, str] = {}
    for path in sorted((_FOLDER / language).glob("*.toml")) if language in languages() else ():
        _flatten(tomllib.loads(path.read_text(encoding="utf-8")), "", messages)
    return messages


@cache
def _filled_out(language: str) -> dict[str, str]:
    own = catalogue(language)
    # A language that has no singular must not be lent the English one.
    english = catalogue(DEFAULT_LANGUAGE).items()
    return {key: own.get(key.removesuffix("_one"), text) for key, text in english} | own


def spoken(language: str) -> dict[str, str]:
    """Every message: in the language if it has it, and otherwise in English."""
    return _filled_out(language if language in languages() else DEFAULT_LANGUAGE)


def say(key: str, language: str = DEFAULT_LANGUAGE, /, **details: object) -> str:
    """The message with its `{details}` filled in."""
    return spoken(language)[key].format_map(details)


def local(owner: object, language: str, field: str = "name") -> str:
    """A field of a scenario in the language, if it has one."""
    text: str = getattr(owner, f"{field}_{language}", "") or getattr(owner, field)
    return text


def short_type(code: str, language: str) -> str:
    """A type of ship or aircraft: its code, unless the language has a word as short."""
    return spoken(language).get(f"page.short.{code}", code)
