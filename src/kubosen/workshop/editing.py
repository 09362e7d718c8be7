"""Changing values in a battle's file. Its comments, order and layout stay as they were."""

import tomllib
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any, Final, Literal

import tomlkit
from msgspec import Meta, Struct
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Item, Table

from kubosen.files.documents import Document
from kubosen.files.text import fold
from kubosen.workshop.layout import Layout
from kubosen.workshop.writing import inline_table, is_tabled, table_text, value_text

_MISFITS: Final = (LookupError, TypeError, ValueError, AttributeError, RecursionError, TOMLKitError)


class Edit(Struct, frozen=True):
    """`key` is the way to a value: tables by name, and items of lists counted from 0.

    `add` puts the items of `value` at the end of a list.
    """

    do: Literal["set", "add", "remove"]
    key: Annotated[tuple[str | int, ...], Meta(min_length=1, max_length=12)]
    value: Any = None


class CannotEdit(ValueError):
    """The edit does not fit the file, or the file would not mean what was asked."""


def edited(text: str, edits: list[Edit]) -> str:
    """`text` must be valid TOML."""
    if not edits:
        return text
    # tomlkit puts a new header in the wrong place among dotted keys, so the result is checked.
    for headers in (True, False):
        with suppress(*_MISFITS):
            meant, layout = tomllib.loads(text), Layout(text)
            written = tomlkit.parse(layout.bare)
            for asked in edits:
                if edit := _fitted(meant, asked):
                    _write(written, meant, edit, headers)
                    _change(meant, edit)
            result = layout.dressed(written.as_string())
            if tomllib.loads(result) == meant:
                return result
    raise CannotEdit


def _fitted(document: Document, edit: Edit) -> Edit | None:
    """The same change, by the file's own spelling and from the last table that the file has."""
    here: Any = document
    way: list[str | int] = []
    for depth, part in enumerate(edit.key):
        if isinstance(here, dict):
            part = part if part in here else _as_spelt(str(part), here)
            if part not in here:
                rest = edit.key[depth + 1 :]
                made = Edit("set", (*way, part), _nested(rest, edit.value))
                return None if edit.do == "remove" else made
        elif not (isinstance(here, list) and isinstance(part, int) and part >= 0):
            raise LookupError(part)
        way.append(part)
        here = here[part]
    if edit.do == "remove":
        return _removal(document, tuple(way))
    if edit.do == "add":
        return Edit("add" if here != [] else "set", tuple(way), list(edit.value))
    if isinstance(here, datetime) and isinstance(edit.value, str):
        with suppress(ValueError):
            return Edit("set", tuple(way), datetime.fromisoformat(edit.value))
    return Edit("set", tuple(way), edit.value)


def _as_spelt(word: str, table: Document) -> str:
    return next((key for key in table if fold(key) == fold(word)), word)


def _nested(way: tuple[str | int, ...], value: Any) -> Any:
    for part in reversed(way):
        if not isinstance(part, str):
            raise LookupError(part)
        value = {part: value}
    return value


def _removal(document: Document, key: tuple[str | int, ...]) -> Edit:
    """A table goes with its last key, and a list stays when its last item goes."""
    while len(key) > 1 and len(_at(document, key[:-1])) == 1:
        if isinstance(key[-1], int):
            return Edit("set", key[:-1], [])
        if isinstance(key[-2], int):
            break
        key = key[:-1]
    return Edit("remove", key)


def _at(document: Any, key: tuple[str | int, ...]) -> Any:
    for part in key:
        document = document[part]
    return document


def _change(document: Document, edit: Edit) -> None:
    holder, last = _at(document, edit.key[:-1]), edit.key[-1]
    if edit.do == "remove":
        del holder[last]
    else:
        holder[last] = holder[last] + edit.value if edit.do == "add" else edit.value


def _write(written: Any, meant: Document, edit: Edit, headers: bool) -> None:
    key, holder = edit.key, _at(written, edit.key[:-1])
    depth = _depth(written, key)
    if edit.do == "add":
        items = holder[key[-1]]
        for value in edit.value:
            items.append(_table(value) if isinstance(items, AoT) else _item(value, depth + 1))
    elif isinstance(holder, InlineTable):
        # Written afresh, since tomlkit spaces a new key badly.
        values = _at(meant, key[:-1])
        texts = {name: _text(holder[name], values[name], depth) for name in holder}
        if edit.do == "remove":
            del texts[str(key[-1])]
        else:
            texts[str(key[-1])] = value_text(edit.value, depth)
        _at(written, key[:-2])[key[-2]] = tomlkit.value(inline_table(texts))
    elif edit.do == "remove":
        del holder[key[-1]]
    elif isinstance(holder, AoT):
        holder[int(key[-1])] = _table(edit.value)
    elif headers and depth == 0:
        holder[key[-1]] = _headed(key, edit.value)
    else:
        holder[key[-1]] = _item(edit.value, depth)


def _depth(written: Any, key: tuple[str | int, ...]) -> int:
    return sum(isinstance(_at(written, key[:n]), Array) for n in range(len(key)))


def _text(item: Any, value: Any, depth: int) -> str:
    """A list as it is written, for it may hold comments."""
    return item.as_string() if isinstance(item, Array) else value_text(value, depth)


def _headed(key: tuple[str | int, ...], value: Any) -> Item:
    """Under a header of its own where a person would give it one."""
    if is_tabled(key[-1], value):
        return AoT([_table(each) for each in value])
    if len(key) <= 2 and isinstance(value, dict) and value:
        table = tomlkit.table()
        for name, inner in value.items():
            table[name] = _headed((*key, name), inner)
        return table
    return _item(value, 0)


def _item(value: Any, depth: int) -> Item:
    return tomlkit.value(value_text(value, depth))


def _table(value: Document) -> Table:
    table = tomlkit.table()
    for name, item in tomlkit.parse(table_text(value)).body:
        table.append(name, item)
    return table
