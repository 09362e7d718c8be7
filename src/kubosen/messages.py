"""The message catalogues: every sentence for players, by language."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent / "data" / "messages"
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


def say(key: str, language: str = DEFAULT_LANGUAGE, /, **details: object) -> str:
    """The message with its `{details}` filled in, in English if the language lacks it."""
    known = language if language in languages() else DEFAULT_LANGUAGE
    return (catalogue(known).get(key) or catalogue(DEFAULT_LANGUAGE)[key]).format_map(details)
