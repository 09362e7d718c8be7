"""A battle as one file, to send to a friend."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

import tomlkit
from msgspec import json

from kubosen.files.battles import battle_from_bytes, read_battle, scenario_path
from kubosen.files.documents import Document, plain_text, stated
from kubosen.files.errors import Mistakes, refusal
from kubosen.files.limits import MOST_BYTES
from kubosen.files.map_text import map_text
from kubosen.files.outputs import marked
from kubosen.files.rulesets import fit_ruleset, read_ruleset, shipped_rulesets, standard_rules
from kubosen.files.shipped import is_neighbour
from kubosen.files.text import fold, read_bytes
from kubosen.model.ruleset import Ruleset

# A battle that is there already may have been edited since it was packed.
PACKED: Final = marked("packed", rb"\A\Z")


def pack(scenario: str | Path, rules: str | Path | None = None) -> str:
    """The scenario as it is written, and after it whatever of its rules and map is not shipped."""
    battle, path = read_battle(scenario, rules), scenario_path(scenario)
    document = tomlkit.parse(plain_text(read_bytes(path, MOST_BYTES), path))
    tables = []
    if _own_rules(document.unwrap()) != battle.rules:
        _remove(document, "rules")
        changes = min(_ways_to_say(battle.rules), key=lambda way: len(repr(way)))
        if changes.keys() == {"extends"}:
            document["rules"] = changes["extends"]
        else:
            tables.append(tomlkit.dumps({"rules": changes}))
    if is_neighbour(battle.scenario.map):
        _remove(document, "map")
        tables.append(map_text(battle.map, "map"))
    text = "\n".join(f"{part.strip()}\n" for part in (document.as_string(), *tables))
    if len(text.encode()) > MOST_BYTES:
        raise refusal(path, "pack_too_large", most=MOST_BYTES)
    battle_from_bytes(text.encode(), None, {})
    return text


def _own_rules(document: Document) -> Ruleset | None:
    """What the scenario says with no other file to hand."""
    named, mistakes = stated(document, "rules"), Mistakes("")
    if named is None:
        return standard_rules()
    rules = fit_ruleset(named if isinstance(named, dict) else {"extends": named}, mistakes)
    return None if mistakes.lines else rules


def _remove(document: tomlkit.TOMLDocument, name: str) -> None:
    for key in [key for key in document if fold(key) == name]:
        del document[key]


def _ways_to_say(rules: Ruleset) -> Iterator[Document]:
    """As changes to each shipped ruleset from which they can be made."""
    for name in shipped_rulesets():
        wanted, usual = (json.decode(json.encode(each)) for each in (rules, read_ruleset(name)))
        changes = {"extends": name} | _changes(wanted, usual)
        if fit_ruleset(changes, Mistakes("")) == rules:
            yield changes


def _changes(wanted: Document, usual: Any) -> Document:
    return {
        key: _changes(value, usual.get(key, {})) if isinstance(value, dict) else value
        for key, value in wanted.items()
        if value != usual.get(key)
    }
