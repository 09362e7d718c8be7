"""The editor's forms, made from the model's types, so that a new key needs no new form."""

from functools import cache
from typing import Any, Literal, NotRequired, TypedDict, get_origin

from msgspec import NODEFAULT, inspect, to_builtins

from kubosen.files.limits import MOST_ITEMS, MOST_LETTERS, MOST_TYPES
from kubosen.words.keys import key_label, key_wording
from kubosen.words.messages import spoken

Kind = Literal["table", "entries", "list", "whole", "number", "truth", "word", "text", "time"]


class FormField(TypedDict):
    """`entries` is a table whose keys are the designer's own.

    `least` and `most` bound a number, or the length of a list or a text.
    """

    key: str
    label: str
    hint: str
    kind: Kind
    required: bool
    default: NotRequired[Any]
    least: NotRequired[float]
    most: NotRequired[float]
    words: NotRequired[list[tuple[str, str]]]  # each with its label
    fields: NotRequired[list["FormField"]]
    item: NotRequired["FormField"]


@cache
def form_of(model: type, language: str) -> FormField:
    """Shared: do not change it."""
    return _field("", "", inspect.type_info(model), language)


def _field(owner: str, key: str, shape: inspect.Type, language: str) -> FormField:
    field: FormField = {
        "key": key,
        "label": key_label(owner, key, language),
        "hint": key_wording("hint", owner, key, language),
        "kind": "text",
        "required": True,
    }
    _describe(field, shape, language)
    return field


def _describe(field: FormField, shape: inspect.Type, language: str) -> None:
    match shape:
        case inspect.Metadata():
            _describe(field, shape.type, language)
        case inspect.UnionType():  # a value or None, which is written by leaving it out
            _describe(field, shape.types[0], language)
        case inspect.StructType():
            owner = (get_origin(shape.cls) or shape.cls).__name__
            field["kind"] = "table"
            field["fields"] = [_member(owner, each, language) for each in shape.fields]
        case inspect.DictType():
            field["kind"], field["most"] = "entries", MOST_TYPES
            field["item"] = _field("", "", shape.value_type, language)
        case inspect.VarTupleType():
            field["kind"], field["item"] = "list", _field("", "", shape.item_type, language)
            field["least"], field["most"] = shape.min_length or 0, shape.max_length or MOST_ITEMS
        case inspect.IntType() | inspect.FloatType():
            field["kind"] = "whole" if isinstance(shape, inspect.IntType) else "number"
            if shape.ge is not None and shape.le is not None:
                field["least"], field["most"] = shape.ge, shape.le
        case inspect.LiteralType():
            said = spoken(language)
            field["kind"] = "word"
            field["words"] = [
                (str(word), said.get(f"workshop.word.{word}", str(word))) for word in shape.values
            ]
        case inspect.BoolType():
            field["kind"] = "truth"
        case inspect.DateTimeType():
            field["kind"] = "time"
        case inspect.StrType():
            field["most"] = shape.max_length or MOST_LETTERS


def _member(owner: str, member: inspect.Field, language: str) -> FormField:
    field = _field(owner, member.encode_name, member.type, language)
    field["required"] = member.required
    if member.default is not NODEFAULT and member.default is not None:
        field["default"] = to_builtins(member.default)
    return field
