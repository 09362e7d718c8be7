"""What sets a ruleset apart from the shipped one that it is most like."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypedDict

from msgspec import json
from msgspec.structs import asdict

from kubosen.files.rulesets import read_ruleset, shipped_rulesets
from kubosen.model.ruleset import Ruleset


class ChangedRule(TypedDict):
    key: str
    value: str
    usual: str | None


class Variant(TypedDict):
    """`basis` is a shipped ruleset's name. `switched` has the options that differ from its own."""

    basis: str
    changes: list[ChangedRule]
    switched: list[str]


def variant_of(rules: Ruleset) -> Variant:
    values, options = _values(json.encode(rules)), asdict(rules.options)

    def against(basis: Ruleset) -> Variant:
        usual = _values(json.encode(basis))
        changes: list[ChangedRule] = [
            {"key": key, "value": value, "usual": usual.get(key)}
            for key, value in values.items()
            if value != usual.get(key)
        ]
        switched = [name for name, on in asdict(basis.options).items() if options[name] != on]
        return {"basis": basis.name, "changes": changes, "switched": switched}

    found = [against(read_ruleset(name)) for name in shipped_rulesets()]
    return min(
        found, key=lambda it: (len(it["changes"]), it["basis"] != rules.name, len(it["switched"]))
    )


@lru_cache(maxsize=16)
def _values(rules: bytes) -> dict[str, str]:
    """By dotted key. Shared: do not change it."""
    document = json.decode(rules)
    return {
        key: value
        for name, table in document.items()
        if name not in ("format", "name", "options")
        for key, value in _leaves(name, table)
    }


def _leaves(key: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _leaves(f"{key}.{name}", inner)
    else:
        yield key, json.format(json.encode(value), indent=0).decode().replace('"', "")
