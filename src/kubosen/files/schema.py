"""Fit a document to one of the model's types, and report all that does not fit.

msgspec stops at the first mistake. This walks the same type, and puts a stand-in where a value is
wrong, so that the checks which follow can still run on the rest.
"""

import math
import re
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from typing import Any

from msgspec import inspect

from kubosen.files.documents import Document
from kubosen.files.errors import Key, Mistakes, brief, nearest, say, suggestion
from kubosen.files.limits import MOST_ITEMS, MOST_LETTERS, MOST_TYPES
from kubosen.files.text import fold

TRUTHS = dict.fromkeys(("true", "yes", "y", "on", "1", "はい"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0", "いいえ"), False
)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_LARGEST = 1_000_000_000
_SHOWN_HOMES = 4

_shape = cache(inspect.type_info)


def fit(document: Document, model: type, mistakes: Mistakes, base: Any = None) -> Document:
    """Plain data that `msgspec.convert` takes as the model. `base` gives what is left out."""
    mistakes.document = document
    fitted: Document = _fit(document, _shape(model), (), mistakes, base)
    mistakes.document = fitted
    return fitted


def _fit(value: Any, shape: inspect.Type, key: Key, mistakes: Mistakes, base: Any = None) -> Any:
    if isinstance(shape, inspect.UnionType):  # a figure that may be left out
        if value is None:
            return None
        (shape,) = [each for each in shape.types if not isinstance(each, inspect.NoneType)]
    if isinstance(shape, inspect.StructType) and isinstance(value, dict):
        return _table(value, shape, key, mistakes, base or {})
    if isinstance(shape, inspect.DictType) and isinstance(value, dict):
        return _entries(value, shape, key, mistakes, base or {})
    if isinstance(value, list | tuple) and (items := _item_shapes(shape, len(value))) is not None:
        return [_fit(value[n], item, (*key, n), mistakes) for n, item in enumerate(items)]
    if (single := _single(value, shape)) is not None:
        return single
    if isinstance(shape, inspect.LiteralType) and isinstance(value, str):
        hint = suggestion(value, [str(choice) for choice in shape.values])
        mistakes.unread(key, "unknown_word", word=brief(value), hint=hint)
    elif isinstance(shape, inspect.StrType) and isinstance(value, str) and _CONTROL.search(value):
        mistakes.unread(key, "control_character")
    else:
        mistakes.unread(key, "wrong_value", found=_found(value), wanted=_wanted(shape))
    return _stand_in(shape) if base is None else base


def _table(
    given: Document, shape: inspect.StructType, key: Key, mistakes: Mistakes, base: Document
) -> Document:
    fields = {field.encode_name: field for field in shape.fields}
    stated, unknown = _sort_keys(given, fields, key, mistakes)
    for name, value in [*stated.items()]:
        # A switch may have the name of the table that it switches on.
        is_table = isinstance(fields[name].type, inspect.StructType)
        if is_table and type(value) is bool and (homes := _homes(name, fields)):
            mistakes.add((*key, name), "belongs", keys=", ".join(homes[:_SHOWN_HOMES]))
            del stated[name]
    for word in unknown:
        homes = _homes(fold(word), fields)[:_SHOWN_HOMES]
        meant = None if homes else nearest(word, [name for name in fields if name not in stated])
        hint = say("belongs", keys=", ".join(homes)) if homes else suggestion(meant or word, fields)
        mistakes.add((*key, word), "unknown_key", hint=hint)
        if meant:  # so that one slip is one mistake, and what is under it is still checked
            stated[meant] = given[word]
    fitted = dict(base)
    for name, field in fields.items():
        if name in stated:
            fitted[name] = _fit(stated[name], field.type, (*key, name), mistakes, base.get(name))
        elif field.required and name not in base:
            mistakes.unread((*key, name), "missing_key", wanted=_wanted(field.type))
            fitted[name] = _stand_in(field.type)
    return fitted


def _homes(word: str, fields: Mapping[str, inspect.Field]) -> list[str]:
    """The dotted keys of the inner tables' values that have this name."""
    found = []
    for name, field in fields.items():
        if isinstance(field.type, inspect.StructType):
            inner = {each.encode_name: each for each in field.type.fields}
            ways = [word] if word in inner else _homes(word, inner)
            found += [f"{name}.{way}" for way in ways]
    return found


def _entries(
    given: Document, shape: inspect.DictType, key: Key, mistakes: Mistakes, base: Document
) -> Document:
    """A table whose keys are the designer's own, such as the types of ship."""
    fitted, kind = dict(base), shape.value_type
    if len(given) > MOST_TYPES:
        mistakes.unread(key, "too_many", count=len(given), most=MOST_TYPES)
        return fitted
    stated, new = _sort_keys(given, base, key, mistakes)
    fields = kind.fields if isinstance(kind, inspect.StructType) else ()
    required = [field.encode_name for field in fields if field.required]
    for name in new:
        entry = stated[name] = given[name]
        if isinstance(entry, dict) and not set(required) <= set(map(fold, entry)):
            hint = suggestion(name, base)
            mistakes.unread((*key, name), "unknown_entry", hint=hint, keys=", ".join(required))
    for name, entry in stated.items():
        fitted[name] = _fit(entry, kind, (*key, name), mistakes, base.get(name))
    return fitted


def _sort_keys(
    given: Document, known: Mapping[str, object], key: Key, mistakes: Mistakes
) -> tuple[Document, list[str]]:
    """The values of the known keys, under their proper spelling, and the keys left over."""
    if given.keys() <= known.keys():
        return dict(given), []
    proper = {fold(name): name for name in known}
    stated: Document = {}
    unknown = []
    for word, value in given.items():
        name = proper.get(fold(word))
        if name is None:
            unknown.append(word)
        elif name in stated:
            mistakes.add((*key, word), "key_twice", name=name)
        else:
            stated[name] = value
    return stated, unknown


def _item_shapes(shape: inspect.Type, count: int) -> tuple[inspect.Type, ...] | None:
    if isinstance(shape, inspect.TupleType) and count == len(shape.item_types):
        return shape.item_types
    if isinstance(shape, inspect.VarTupleType):
        least, most = _lengths(shape)
        return (shape.item_type,) * count if least <= count <= most else None
    return None


def _single(value: Any, shape: inspect.Type) -> Any:
    """A value that is not a table or list, in its proper type, or None if it does not fit."""
    if isinstance(value, int) and abs(value) > _LARGEST:
        return None
    match shape:
        case inspect.StrType():
            text = str(value) if type(value) is int else value
            fits = isinstance(text, str) and len(text) <= (shape.max_length or MOST_LETTERS)
            return text.strip() if fits and not _CONTROL.search(text) else None
        case inspect.BoolType() if isinstance(value, str | int):
            return TRUTHS.get(fold(str(value)))
        case inspect.LiteralType() if isinstance(value, str):
            return next((word for word in shape.values if fold(str(word)) == fold(value)), None)
        case inspect.IntType() | inspect.FloatType() if type(value) in (int, float, str):
            try:
                number = float(fold(value) if isinstance(value, str) else value)
            except ValueError:
                return None
            least, most = _bounds(shape)
            if not (math.isfinite(number) and least <= number <= most):
                return None
            if isinstance(shape, inspect.FloatType):
                return number
            return int(number) if number.is_integer() else None
        case inspect.DateTimeType() if isinstance(value, datetime):
            return value.replace(tzinfo=None)  # day and night go by the clock as written
        case inspect.DateTimeType() if isinstance(value, str) and ":" in fold(value):
            try:
                return _single(datetime.fromisoformat(fold(value).upper().replace("/", "-")), shape)
            except ValueError:
                return None
    return None


def _bounds(shape: inspect.IntType | inspect.FloatType) -> tuple[float, float]:
    return -_LARGEST if shape.ge is None else shape.ge, _LARGEST if shape.le is None else shape.le


def _lengths(shape: inspect.VarTupleType) -> tuple[int, int]:
    return shape.min_length or 0, shape.max_length or MOST_ITEMS


def _stand_in(shape: inspect.Type) -> Any:
    match shape:
        case inspect.StructType():
            return {f.encode_name: _stand_in(f.type) for f in shape.fields if f.required}
        case inspect.DictType():
            return {}
        case inspect.TupleType():
            return [_stand_in(item) for item in shape.item_types]
        case inspect.VarTupleType():
            return [_stand_in(shape.item_type) for _ in range(shape.min_length or 0)]
        case inspect.IntType() | inspect.FloatType():
            return shape.ge or 0
        case inspect.LiteralType():
            return shape.values[0]
        case inspect.DateTimeType():
            return datetime.min
        case inspect.BoolType():
            return False
    return ""


def _found(value: Any) -> str:
    if isinstance(value, dict):
        return say("found_table")
    if isinstance(value, list | tuple):
        return say("found_list", count=len(value))
    if isinstance(value, int) and abs(value) > _LARGEST:
        return say("found_huge")
    return f'"{brief(value)}"' if isinstance(value, str) else brief(value)


def _wanted(shape: inspect.Type) -> str:
    match shape:
        case inspect.StructType():
            keys = [field.encode_name for field in shape.fields if field.required]
            return say("wanted_keys", keys=", ".join(keys)) if keys else say("found_table")
        case inspect.TupleType():
            return say("found_list", count=len(shape.item_types))
        case inspect.VarTupleType():
            least, most = _lengths(shape)
            if least == most:
                return say("found_list", count=least)
            return say("wanted_list", least=least, most=most)
        case inspect.IntType() | inspect.FloatType():
            kind = "wanted_whole" if isinstance(shape, inspect.IntType) else "wanted_number"
            low, high = _bounds(shape)
            return say(kind) if shape.le is None else say(f"{kind}_between", least=low, most=high)
        case inspect.LiteralType():
            return say("wanted_word", choices=", ".join(map(str, shape.values)))
        case inspect.DateTimeType():
            return say("wanted_time")
        case inspect.BoolType():
            return say("wanted_truth")
        case inspect.StrType():
            return say("wanted_text", most=shape.max_length or MOST_LETTERS)
    return say("found_table")
