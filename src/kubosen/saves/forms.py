"""The saved form of each of the state's types, worked out from `model.state`.

A hex is its chart number, a set is a sorted list, and a record leaves out its defaults. A plain
`int` is a count, so a number that can be negative states its own bounds.
"""

from collections.abc import Callable, Mapping
from functools import cache
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from msgspec import NODEFAULT, UNSET, Meta, Struct, defstruct
from msgspec.structs import asdict, fields

from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex
from kubosen.saves.errors import Fault

Count = Annotated[int, Meta(ge=0, le=10_000_000)]
Word = Annotated[str, Meta(max_length=2000)]

Change = Callable[[Battle, Any], Any]


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


def _same(_battle: Battle, value: Any) -> Any:
    return value


class Form(NamedTuple):
    """The type that a file is read as, and the ways to it and back."""

    saved: Any
    write: Change = _same
    read: Change = _same


def hex_named(battle: Battle, number: object) -> Hex:
    if not isinstance(number, str) or number not in battle.board.hexes:
        raise Fault("no_hex", number)
    return battle.board.hexes[number]


@cache
def form_of(kind: Any) -> Form:
    origin, parts = get_origin(kind), get_args(kind)
    if kind == Hex:
        return Form(Word, lambda battle, place: battle.board.numbers[place], hex_named)
    if origin in (Union, UnionType):
        (inner,) = [form_of(part) for part in parts if part is not NoneType]
        return Form(inner.saved | None, _unless_none(inner.write), _unless_none(inner.read))
    if origin is frozenset or (origin is tuple and parts[-1] is ...):
        return _list(origin, form_of(parts[0]))
    if origin is tuple:
        return _row([form_of(part) for part in parts])
    if origin is dict:
        return _table(form_of(parts[0]), form_of(parts[1]))
    if origin is None and issubclass(kind, Struct):
        return _record(kind)
    return Form({int: Count, str: Word}.get(kind, kind))


def record_type(name: str, types: Mapping[str, Any], defaults: Mapping[str, Any]) -> Any:
    listed = [(key, kind, defaults.get(key, NODEFAULT)) for key, kind in types.items()]
    return defstruct(name, listed, bases=(Stored,), frozen=True, kw_only=True)


def _record(kind: type[Struct]) -> Form:
    forms = {each.name: form_of(each.type) for each in fields(kind)}
    changed = {name: form for name, form in forms.items() if form.write is not _same}
    defaults = defaults_of(kind)
    saved = record_type(
        kind.__name__,
        {name: form.saved for name, form in forms.items()},
        defaults | dict.fromkeys(defaults.keys() & changed, UNSET),
    )

    def write(battle: Battle, record: Struct) -> Any:
        values = asdict(record)
        for name, form in changed.items():
            value = values[name]
            values[name] = (
                UNSET if value == defaults.get(name, UNSET) else form.write(battle, value)
            )
        return saved(**values)

    def read(battle: Battle, record: Struct) -> Any:
        values = asdict(record)
        for name, form in changed.items():
            if (value := values.pop(name)) is not UNSET:
                values[name] = form.read(battle, value)
        return kind(**values)

    return Form(saved, write, read)


def defaults_of(kind: type[Struct]) -> dict[str, Any]:
    return {
        each.name: each.default if each.default_factory is NODEFAULT else each.default_factory()
        for each in fields(kind)
        if not each.required
    }


def _unless_none(change: Change) -> Change:
    if change is _same:
        return _same
    return lambda battle, value: None if value is None else change(battle, value)


def _list(kind: Any, item: Form) -> Form:
    saved = GenericAlias(tuple, (item.saved, ...))
    if kind is tuple and item.write is _same:
        return Form(saved)
    order: Callable[[Any], Any] = sorted if kind is frozenset else iter
    return Form(
        saved,
        lambda battle, items: tuple([item.write(battle, each) for each in order(items)]),
        lambda battle, items: kind([item.read(battle, each) for each in items]),
    )


def _row(items: list[Form]) -> Form:
    return Form(
        GenericAlias(tuple, tuple(item.saved for item in items)),
        lambda battle, row: tuple(f.write(battle, v) for f, v in zip(items, row, strict=True)),
        lambda battle, row: tuple(f.read(battle, v) for f, v in zip(items, row, strict=True)),
    )


def _table(key: Form, item: Form) -> Form:
    return Form(
        GenericAlias(dict, (key.saved, item.saved)),
        lambda b, table: {key.write(b, k): item.write(b, v) for k, v in table.items()},
        lambda b, table: {key.read(b, k): item.read(b, v) for k, v in table.items()},
    )
