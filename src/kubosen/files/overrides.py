"""Setting the values of a ruleset or a scenario by dotted keys."""

import tomllib
from collections.abc import Mapping
from typing import Any

from msgspec import json

from kubosen.files.documents import Document
from kubosen.files.errors import brief, refusal, suggestion
from kubosen.files.text import fold
from kubosen.model.battle import piece_id


def overridden(model: object, overrides: Mapping[str, object], file: object) -> Document:
    """The model as a document with these values, which are yet to be checked.

    A value may be text as typed. Items of a list count from 1, as in `search.air.2.number`, or go
    by name, as in `us.zones.main.radius`.
    """
    document: Document = json.decode(json.encode(model))
    for dotted, value in overrides.items():
        *way, last = dotted.replace("[", ".").replace("]", "").split(".")
        here: Any = document
        for word in way:
            slot = _slot(here, word, dotted, file)
            here = here.setdefault(slot, {}) if isinstance(here, dict) else here[slot]
        here[_slot(here, last, dotted, file)] = _as_typed(value)
    return document


def item_names(items: list[Any]) -> list[str]:
    """What a key calls each item of a list: its name if no other has it, or else its number."""
    names = [
        piece_id(str(item.get("id") or item.get("name") or item.get("type") or ""))
        for item in (each if isinstance(each, dict) else {} for each in items)
    ]
    return [
        name if name and not name.isdecimal() and names.count(name) == 1 else str(n)
        for n, name in enumerate(names, 1)
    ]


def _slot(here: Any, word: str, dotted: str, file: object) -> Any:
    if isinstance(here, dict):
        return next((key for key in here if fold(key) == fold(word)), word)
    if not isinstance(here, list):
        raise refusal(file, "no_inner_key", key=brief(dotted), word=brief(word))
    places, names = [str(n + 1) for n in range(len(here))], item_names(here)
    if fold(word) in places:
        return places.index(fold(word))
    if (name := piece_id(fold(word))) in names and not name.isdecimal():
        return names.index(name)
    if names == places or name.isdecimal():
        raise refusal(file, "no_item", key=brief(dotted), count=len(here))
    raise refusal(file, "no_such_item", key=brief(dotted), hint=suggestion(name, names))


def _as_typed(value: object) -> object:
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        try:
            return tomllib.loads(f"value = {value}")["value"]
        except (ValueError, RecursionError):
            return value  # the schema says what was wanted
    return value
