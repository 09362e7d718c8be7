"""A battle as one file, to send to a friend."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

import tomlkit
from msgspec import json

from kubosen.files.battles import battle_from_bytes, folder_rules, read_battle, scenario_path
from kubosen.files.documents import Document, plain_text, read_document, stated
from kubosen.files.errors import Mistakes, refusal
from kubosen.files.limits import MOST_BYTES
from kubosen.files.map_text import is_seal, map_text
from kubosen.files.maps import is_map
from kubosen.files.outputs import marked
from kubosen.files.parts import files_named
from kubosen.files.remarks import comments_in, remarked, remarks
from kubosen.files.rulesets import (
    fit_ruleset,
    read_ruleset,
    ruleset_path,
    shipped_rulesets,
    standard_rules,
)
from kubosen.files.shipped import is_neighbour
from kubosen.files.text import fold, read_bytes
from kubosen.model.ruleset import Ruleset

# A battle that is there already may have been edited since it was packed.
PACKED: Final = marked("packed", rb"\A\Z")


def pack(scenario: str | Path, rules: str | Path | None = None) -> str:
    """The scenario as it is written, and after it whatever of its rules and map is not shipped."""
    battle, path = read_battle(scenario, rules), scenario_path(scenario)
    document = tomlkit.parse(_text(path))
    tables = []
    given = folder_rules(scenario) if rules is None else ruleset_path(rules)
    found = _remarks([path, *([given] if given else [])])
    usual = {each for file in shipped_rulesets().values() for each in comments_in(_text(file))}
    if _own_rules(document.unwrap()) != battle.rules:
        _remove(document, "rules")
        changes = min(_ways_to_say(battle.rules), key=lambda way: len(repr(way)))
        if changes.keys() == {"extends"}:
            document["rules"] = changes["extends"]
        else:
            tables.append(tomlkit.dumps({"rules": changes}))
        written = "".join(tables)
        tables = [remarked(written, found["rules"], usual | comments_in(document.as_string()))]
    if is_neighbour(battle.scenario.map):
        _remove(document, "map")
        written = map_text(battle.map, "map")
        tables.append(remarked(written, found["map"], [c for _, c in found["map"] if is_seal(c)]))
    parts = (document.as_string(), *tables)
    text = "\n".join(f"{part.strip()}\n" for part in parts if part.strip())
    if len(text.encode()) > MOST_BYTES:
        raise refusal(path, "pack_too_large", most=MOST_BYTES)
    battle_from_bytes(text.encode(), None, {})
    return text


def _text(path: Path) -> str:
    return plain_text(read_bytes(path, MOST_BYTES), path)


def _remarks(paths: list[Path]) -> dict[str, list[tuple[str, str]]]:
    """The comments in these files and those that they name, by the table that they go with."""
    found: dict[str, list[tuple[str, str]]] = {"rules": [], "map": []}
    for path in dict.fromkeys(file for each in paths for file in (each, *files_named(each))):
        if not os.path.isfile(path):  # noqa: PTH113 (named by rules that others have replaced)
            continue
        table = "" if path == paths[0] else "map" if is_map(read_document(path)) else "rules"
        for key, comment in remarks(_text(path), table):
            found.get(key.partition(".")[0], []).append((key, comment))
    return found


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
