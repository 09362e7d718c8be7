"""A battle's document: its scenario, and the rules and the map that it names or holds."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from kubosen.files.documents import Document, parse, read_document, stated, without
from kubosen.files.errors import (
    FileError,
    Key,
    Mistakes,
    brief,
    nearest,
    raise_any,
    refusal,
    suggestion,
)
from kubosen.files.maps import fit_map, is_map, shipped_map, shipped_maps
from kubosen.files.positions import with_hexes
from kubosen.files.rulesets import fit_ruleset, is_scenario, named_ruleset, standard_rules
from kubosen.files.scenarios import check_scenario, fit_scenario
from kubosen.files.shipped import is_neighbour
from kubosen.files.text import fold
from kubosen.model.hexes import HexMap
from kubosen.model.ruleset import Ruleset
from kubosen.model.scenario import Scenario


class Parts(NamedTuple):
    scenario: Scenario
    rules: Ruleset
    map: HexMap


class GivenRules(NamedTuple):
    """A ruleset that is named apart from the battle, as with `--rules`."""

    data: bytes
    mistakes: Mistakes
    folder: Path | None = None


class _Table(Mistakes):
    """The mistakes in one table of a file, which are told as the file's."""

    def __init__(self, whole: Mistakes, name: str) -> None:
        super().__init__(whole.file, advice=whole.advice)
        self._whole, self._name = whole, name
        self.lines = whole.lines

    def add(self, key: Key, sentence: str, /, **words: object) -> None:
        if self.is_read(key):
            self._whole.add((self._name, *key), sentence, **words)

    def advise(self, key: Key, sentence: str, /, **words: object) -> None:
        if self.is_read(key):
            self._whole.advise((self._name, *key), sentence, **words)


def fit_battle(
    document: Document,
    mistakes: Mistakes,
    folder: Path | None = None,
    given: GivenRules | None = None,
) -> Parts:
    """As far as it could be read, or `FileError` if that is not far enough to check it.

    With no `folder`, no file that it names is read.
    """
    rules = standard_rules()
    if is_scenario(document):
        document, named = without(document, "rules", Scenario, mistakes)
        # An uploaded ruleset stands for the file that could not come with the scenario.
        if given and folder is None and isinstance(named, str) and is_neighbour(named):
            named = None
        rules = _rules(named, folder, given, mistakes)
    source = stated(document, "map")
    if isinstance(source, dict):  # the scenario names it by its id, once that is read
        document = {key: "" if value is source else value for key, value in document.items()}
    try:
        hex_map = _map(source, folder, mistakes)
    except FileError:
        fit_scenario(document, rules, mistakes)
        raise
    scenario = fit_scenario(with_hexes(document, hex_map), rules, mistakes)
    rules = _with_newer_aircraft(rules, scenario)
    if not is_neighbour(scenario.map):
        scenario = replace(scenario, map=hex_map.id)
    if hex_map.coast and hex_map.hex_miles not in (0, rules.pieces.hex_miles):
        miles = {"map": f"{hex_map.hex_miles:g}", "rules": rules.pieces.hex_miles}
        mistakes.advise(("map",), "other_miles", **miles)
    check_scenario(scenario, rules, hex_map, mistakes)
    return Parts(scenario, rules, hex_map)


def _rules(
    named: object, folder: Path | None, given: GivenRules | None, mistakes: Mistakes
) -> Ruleset:
    if isinstance(named, dict):
        own = fit_ruleset(named, _Table(mistakes, "rules"), folder)
    else:
        own = named_ruleset(named, ("rules",), mistakes, folder)
    if given is None:
        return own
    rules = fit_ruleset(parse(given.data, given.mistakes.file), given.mistakes, given.folder, own)
    # Under any rules, a battle needs the types that it made up.
    usual = standard_rules()
    ships = {k: v for k, v in own.ships.items() if k not in usual.ships and k not in rules.ships}
    air = {
        k: v for k, v in own.aircraft.items() if k not in usual.aircraft and k not in rules.aircraft
    }
    return replace(rules, ships=rules.ships | ships, aircraft=rules.aircraft | air)


def _with_newer_aircraft(rules: Ruleset, scenario: Scenario) -> Ruleset:
    """Under an older edition, a battle still has the standard types that it flies."""
    sides = scenario.japan, scenario.us
    ships = [ship for side in sides for fleet in side.fleets for ship in fleet.ships]
    groups = [group for ship in ships for group in ship.air]
    groups += [group for side in sides for base in side.bases for group in base.air]
    lacking = {group.type for group in groups} - rules.aircraft.keys()
    newer = {name: kind for name, kind in standard_rules().aircraft.items() if name in lacking}
    return replace(rules, aircraft=rules.aircraft | newer) if newer else rules


def _map(source: object, folder: Path | None, mistakes: Mistakes) -> HexMap:
    if isinstance(source, dict):
        before = len(mistakes.lines)
        hex_map = fit_map(source, _Table(mistakes, "map"))
        if len(mistakes.lines) > before:
            raise_any(mistakes)
        return hex_map
    shipped = shipped_maps()
    if not isinstance(source, str | int):
        return shipped_map(next(iter(shipped)))  # the scenario's own check says what is wanted
    name = str(source).strip()
    if fold(name) in shipped:
        return shipped_map(fold(name))
    if folder is not None and is_neighbour(name):
        found = Mistakes(folder / name)
        hex_map = fit_map(read_document(folder / name), found)
        raise_any(found)
        return hex_map
    if is_neighbour(name):
        mistakes.add(("map",), "not_packed", name=brief(name))
    else:
        mistakes.add(("map",), "unknown_map", name=brief(name), hint=suggestion(name, shipped))
    # A slip in the name should not hide the scenario's other mistakes.
    if is_neighbour(name) or (name and not nearest(name, shipped)):
        raise_any(mistakes)
    return shipped_map(nearest(name, shipped) or next(iter(shipped)))


def read_map(path: Path) -> HexMap:
    """A map's file, or the map of a scenario, which may have mistakes of its own."""
    document, mistakes = read_document(path), Mistakes(path)
    if is_scenario(document):
        hex_map = _map(stated(document, "map") or "", path.parent, mistakes)
    elif is_map(document):
        hex_map = fit_map(document, mistakes)
    else:
        raise refusal(path, "not_a_map")
    raise_any(mistakes)
    return hex_map


def files_named(path: Path) -> Iterator[Path]:
    """The files beside it that a scenario or a ruleset needs, and those that they need."""
    found = [path]
    for file in found:
        try:
            document = read_document(file)
        except FileError:
            continue
        rules = stated(document, "rules")
        inner = stated(rules, "extends") if isinstance(rules, dict) else rules
        for name in (stated(document, "map"), stated(document, "extends"), inner):
            if isinstance(name, str) and is_neighbour(name := name.strip()):
                other = path.parent / name
                if other not in found:
                    found.append(other)
                    yield other
