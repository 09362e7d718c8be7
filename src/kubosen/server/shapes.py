"""Python's types as JSON Schema.

msgspec's own schemas describe what it would read. These describe what is sent: a field with a
default is always there, and a hex in an event is `[q, r]`.
"""

from inspect import cleandoc
from typing import Any, Final, get_args, get_origin

from msgspec import UNSET, inspect

from kubosen.advice.standing.orders import Policy
from kubosen.model import terms
from kubosen.model.events import Event, GameOver, SurfaceBattle, TurnBegan
from kubosen.model.wire import SideName
from kubosen.server.match import Mode
from kubosen.server.notify.services import Service

Schema = dict[str, Any]

HOME: Final = "#/components/schemas/"
_VOCABULARIES: Final = {
    frozenset(get_args(words)): name
    for name, words in (
        vars(terms) | {"Side": SideName, "Mode": Mode, "Policy": Policy, "Service": Service}
    ).items()
    if get_origin(words) is get_origin(SideName)
}
# The state's own records, as an event holds them, differ from a view's of the same names.
_BARE: Final = "kubosen.model.state"
_ABOUT_BOTH: Final = (TurnBegan, SurfaceBattle, GameOver)  # the events whose `side` may be null
_SIMPLE: Final[dict[type, Schema]] = {
    inspect.AnyType: {},
    inspect.NoneType: {"type": "null"},
    inspect.BoolType: {"type": "boolean"},
    inspect.IntType: {"type": "integer"},
    inspect.FloatType: {"type": "number"},
    inspect.StrType: {"type": "string"},
    inspect.DateTimeType: {"type": "string"},
    inspect.BytesType: {"type": "string", "contentEncoding": "base64"},
}
_HEX: Final = {
    "description": "Axial `[q, r]`.",
    "type": "array",
    "prefixItems": [{"type": "integer"}, {"type": "integer"}],
    "items": False,
    "minItems": 2,
}
_BOUNDS: Final = {"ge": "minimum", "le": "maximum", "pattern": "pattern"}
_COUNTED: Final = {"string": "Length", "array": "Items", "object": "Properties"}


class Shapes:
    """Gathers the schemas that have names. `PlainView` goes by `View`, and so on."""

    def __init__(self) -> None:
        self.named: dict[str, Schema] = {"Hex": _HEX}
        self._owners: dict[str, object] = {"Hex": None}

    def of(self, shape: Any, *, taken: bool = False) -> Schema:
        """`taken` is for a request, from which a field with a default may be left out."""
        if shape is Event:
            kinds = sorted(Event.__subclasses__(), key=lambda kind: kind.__name__)
            self.named["GameEvent"] = {"oneOf": [self.of(kind) for kind in kinds]}
            return _ref("GameEvent")
        return self._schema(inspect.type_info(shape), taken)

    def _schema(self, info: inspect.Type, taken: bool) -> Schema:
        match info:
            case inspect.Metadata(extra={"hex": True}):
                return _ref("Hex")
            case inspect.Metadata(extra={"shapes": shapes}):
                parts = [self.of(shape) for shape in shapes]
                return parts[0] if len(parts) == 1 else {"allOf": parts}
            case inspect.Metadata():
                return self._schema(info.type, taken)
            case inspect.UnionType():
                return {"anyOf": [self._schema(each, taken) for each in info.types]}
            case inspect.LiteralType():
                return self._vocabulary(list(info.values))
            case inspect.EnumType():
                return self._vocabulary([member.value for member in info.cls])
            case inspect.StructType() | inspect.TypedDictType():
                return self._record(info, taken)
        schema = self._unlimited(info, taken)
        counted = _COUNTED.get(schema.get("type", ""))
        names = _BOUNDS | {"min_length": f"min{counted}", "max_length": f"max{counted}"}
        limits = {word: getattr(info, name, None) for name, word in names.items()}
        return schema | {word: limit for word, limit in limits.items() if limit is not None}

    def _unlimited(self, info: inspect.Type, taken: bool) -> Schema:
        match info:
            case inspect.CollectionType():
                return {"type": "array", "items": self._schema(info.item_type, taken)}
            case inspect.TupleType():
                items_in_turn = [self._schema(each, taken) for each in info.item_types]
                return {"type": "array", "prefixItems": items_in_turn, "items": False}
            case inspect.DictType():
                return {
                    "type": "object",
                    "propertyNames": self._schema(info.key_type, taken),
                    "additionalProperties": self._schema(info.value_type, taken),
                }
        return _SIMPLE[type(info)]

    def _vocabulary(self, words: list[Any]) -> Schema:
        schema = {"enum": sorted(words)}
        if name := _VOCABULARIES.get(frozenset(words)):
            self.named[name] = schema
            return _ref(name)
        return schema

    def _record(self, info: inspect.StructType | inspect.TypedDictType, taken: bool) -> Schema:
        kind = info.cls
        if get_origin(kind):  # a generic record differs from use to use
            return self._fields(info, taken)
        name: str = kind.__name__.removeprefix("Plain")
        if kind.__module__ == _BARE:
            name = f"Bare{name}"
        if isinstance(info, inspect.StructType) and issubclass(kind, Event):
            name += "Event"
        if name not in self._owners:
            self._owners[name] = kind
            about = {"description": cleandoc(kind.__doc__)} if kind.__doc__ else {}
            self.named[name] = about | self._fields(info, taken)
        if self._owners[name] is not kind:
            raise TypeError(f"{kind} and {self._owners[name]} cannot both be called {name}")
        return _ref(name)

    def _fields(self, info: inspect.StructType | inspect.TypedDictType, taken: bool) -> Schema:
        fields = {field.encode_name: self._schema(field.type, taken) for field in info.fields}
        required = [field.encode_name for field in info.fields if field.required]
        if isinstance(info, inspect.StructType):
            kind = get_origin(info.cls) or info.cls
            if not taken and not kind.__struct_config__.omit_defaults:
                required = [f.encode_name for f in info.fields if f.default is not UNSET]
            if issubclass(kind, Event) and kind not in _ABOUT_BOTH:
                fields["side"] = self.of(SideName)
            if info.tag_field:
                fields[info.tag_field] = {"enum": [info.tag]}
                required.append(info.tag_field)
        return {"type": "object", "properties": fields, "required": sorted(required)}


def _ref(name: str) -> Schema:
    return {"$ref": HOME + name}
