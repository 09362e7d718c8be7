"""From names, files or uploaded bytes to a checked battle."""

import os
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import get_args

from msgspec import json
from msgspec.structs import replace

from kubosen.files.documents import parse
from kubosen.files.errors import (
    DATA,
    FileError,
    Mistakes,
    brief,
    nearest,
    raise_any,
    refusal,
    say,
    suggestion,
)
from kubosen.files.limits import MOST_BYTES
from kubosen.files.maps import check_map, fit_map, shipped_map, shipped_maps
from kubosen.files.rulesets import (
    STANDARD,
    check_ruleset,
    fit_ruleset,
    ruleset_path,
    shipped_rulesets,
    standard_rules,
    unknown_ruleset,
    with_overrides,
)
from kubosen.files.scenarios import check_scenario, fit_scenario
from kubosen.files.schema import fit
from kubosen.files.text import fold, read_bytes
from kubosen.model.battle import Battle
from kubosen.model.hexes import HexMap
from kubosen.model.ruleset import Ruleset
from kubosen.model.scenario import Scenario

SCENARIO_FILE = "scenario.toml"
RULES_FILE = "rules.toml"
_FIRST = "eastern-solomons"
_Parts = tuple[Scenario, Ruleset, HexMap]


@cache
def shipped_scenarios() -> Mapping[str, Path]:
    """Each shipped scenario's file, by its id, with the one to play first at the head."""
    paths = sorted((DATA / "scenarios").glob("*.toml"), key=lambda p: (p.stem != _FIRST, p.stem))
    return {path.stem: path for path in paths}


def chart_path(map_id: str) -> Path | None:
    """The coastline and places to draw, if the map is a shipped one."""
    path = shipped_maps().get(map_id)
    return path.with_suffix(".chart.json") if path else None


def scenario_path(scenario: str | Path) -> Path:
    """The file that a shipped name or a path stands for."""
    shipped = shipped_scenarios()
    if isinstance(scenario, str) and fold(scenario) in shipped:
        return shipped[fold(scenario)]
    path = Path(scenario)
    if not (path.suffix or path.parent.name or os.path.lexists(path)):
        raise _unknown_scenario(str(scenario))
    if os.path.isfile(path / SCENARIO_FILE):  # noqa: PTH113 (it never raises)
        raise refusal(path, "design_folder", scenario=path / SCENARIO_FILE, rules=path / RULES_FILE)
    return path


def read_battle(
    scenario: str | Path, rules: str | Path | None = None, *, advice: bool = False
) -> Battle:
    """A scenario under a ruleset, each a shipped name or a file. The standard rules by default.

    `advice` also refuses faults of design, such as a convoy that cannot arrive.
    """
    rules_path = STANDARD if rules is None else ruleset_path(rules)
    shipped = isinstance(scenario, str) and scenario in shipped_scenarios()
    if shipped and rules_path in shipped_rulesets().values() and not advice:
        return _shipped_battle(scenario_path(scenario), rules_path)
    return _battle_in(scenario_path(scenario), rules_path, advice)


def _battle_in(path: Path, rules: Path, advice: bool = False) -> Battle:
    return _battle(
        read_bytes(path, MOST_BYTES),
        Mistakes(path, advice=advice),
        None if rules == STANDARD else read_bytes(rules, MOST_BYTES),
        Mistakes(rules),
        path.parent,
    )


_shipped_battle = cache(_battle_in)


def battle_from_bytes(
    scenario: bytes | str, rules: bytes | str | None, options: dict[str, bool]
) -> Battle:
    """For a server: text is a shipped name only, and no upload can make it read a file."""
    if isinstance(scenario, str) and fold(scenario) not in shipped_scenarios():
        raise _unknown_scenario(scenario)
    if isinstance(rules, str) and fold(rules) not in shipped_rulesets():
        raise unknown_ruleset(rules)
    if isinstance(scenario, str) and not isinstance(rules, bytes):
        battle = read_battle(fold(scenario), rules)
    else:
        data = scenario if isinstance(scenario, bytes) else scenario_path(scenario).read_bytes()
        rules = ruleset_path(rules).read_bytes() if isinstance(rules, str) else rules
        battle = _battle(data, Mistakes(say("scenario")), rules, Mistakes(say("ruleset")), None)
    if not options:
        return battle
    chosen = with_overrides(battle.rules, {f"options.{key}": on for key, on in options.items()})
    return battle if chosen == battle.rules else Battle(battle.scenario, chosen, battle.map)


def with_what_ifs(battle: Battle, ids: Iterable[str]) -> Battle:
    """The same battle with just these of its what-ifs chosen, or `FileError`."""
    known = {fold(what_if.id): what_if.id for what_if in battle.scenario.what_ifs}
    names = [str(name) for name in ([ids] if isinstance(ids, str) else ids)]
    for name in names:
        if fold(name) not in known:
            hint = suggestion(name, known.values())
            raise FileError(say("unknown_what_if", name=brief(name), hint=hint))
    scenario = battle.scenario.choosing([known[fold(name)] for name in names])
    if scenario == battle.scenario:
        return battle
    return checked_battle(scenario, battle.rules, battle.map)


def checked_battle(scenario: Scenario, rules: Ruleset, hex_map: HexMap) -> Battle:
    """Join three parts that came from anywhere, or raise `FileError` with all that is wrong."""
    # Every save of a battle holds the same three parts, and they need checking only once.
    return _checked(json.encode((scenario, rules, hex_map)))


@lru_cache(maxsize=32)
def _checked(parts: bytes) -> Battle:
    documents = json.decode(parts)
    found = [Mistakes(say(part)) for part in ("scenario", "ruleset", "map")]
    for document, model, mistakes in zip(documents, get_args(_Parts), found, strict=True):
        fit(document, model, mistakes)
    raise_any(*found)
    scenario, rules, hex_map = json.decode(parts, type=_Parts)
    check_ruleset(rules, found[1])
    check_map(hex_map, found[2])
    if not found[2].lines:
        check_scenario(scenario, rules, hex_map, found[0])
    raise_any(*found)
    return Battle(scenario, rules, hex_map)


def _unknown_scenario(name: str) -> FileError:
    hint = suggestion(name, shipped_scenarios())
    return FileError(say("unknown_scenario", name=brief(name), hint=hint))


def _battle(
    data: bytes,
    mistakes: Mistakes,
    rules_data: bytes | None,
    rules_mistakes: Mistakes,
    folder: Path | None,
) -> Battle:
    try:
        return _fit_battle(data, mistakes, rules_data, rules_mistakes, folder)
    except FileError as error:
        # Whatever ended the reading, the mistakes found before it are reported too.
        lines = [*rules_mistakes.lines, *mistakes.lines, *str(error).split("\n")]
        raise FileError("\n".join(dict.fromkeys(lines))) from None


def _fit_battle(
    data: bytes,
    mistakes: Mistakes,
    rules_data: bytes | None,
    rules_mistakes: Mistakes,
    folder: Path | None,
) -> Battle:
    rules = standard_rules()
    if rules_data is not None:
        rules = fit_ruleset(parse(rules_data, rules_mistakes.file), rules_mistakes)
    scenario = fit_scenario(parse(data, mistakes.file), rules, mistakes)
    hex_map = _map(scenario.map, folder, mistakes)
    if fold(scenario.map) in shipped_maps():
        scenario = replace(scenario, map=hex_map.id)
    check_scenario(scenario, rules, hex_map, mistakes)
    raise_any(rules_mistakes, mistakes)
    return Battle(scenario, rules, hex_map)


def _map(name: str, folder: Path | None, mistakes: Mistakes) -> HexMap:
    """A shipped map, or a map file in the scenario's own folder."""
    shipped = shipped_maps()
    if fold(name) in shipped:
        return shipped_map(fold(name))
    if folder is not None and name.endswith(".toml") and Path(name).name == name:
        found = Mistakes(folder / name)
        hex_map = fit_map(parse(read_bytes(folder / name, MOST_BYTES), found.file), found)
        raise_any(found)
        return hex_map
    sentence = "unknown_map" if folder is not None else "unknown_upload_map"
    mistakes.add(("map",), sentence, name=brief(name), hint=suggestion(name, shipped))
    # A slip in the name should not hide the scenario's other mistakes.
    if name and not nearest(name, shipped):
        raise_any(mistakes)
    return shipped_map(nearest(name, shipped) or next(iter(shipped)))
