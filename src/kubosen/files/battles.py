"""From names, files or uploaded bytes to a checked battle."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import get_args

from msgspec import json

from kubosen.files.documents import parse, read_document, stated
from kubosen.files.errors import FileError, Mistakes, brief, raise_any, refusal, say, suggestion
from kubosen.files.limits import MOST_BYTES
from kubosen.files.maps import check_map
from kubosen.files.parts import GivenRules, fit_battle
from kubosen.files.rulesets import check_ruleset, ruleset_path, shipped_rulesets, with_overrides
from kubosen.files.scenarios import check_scenario
from kubosen.files.schema import fit
from kubosen.files.shipped import path_of, shipped, shipped_path
from kubosen.files.text import fold, read_bytes
from kubosen.model.battle import Battle
from kubosen.model.hexes import HexMap
from kubosen.model.ruleset import Ruleset
from kubosen.model.scenario import Scenario

SCENARIO_FILE = "scenario.toml"
RULES_FILE = "rules.toml"
CAMPAIGN_FILE = "campaign.toml"
_FIRST = "eastern-solomons"
_Parts = tuple[Scenario, Ruleset, HexMap]


def shipped_scenarios() -> Mapping[str, Path]:
    """Each shipped scenario's file, by its id, with the one to play first at the head."""
    return shipped("scenarios", _FIRST)


def shipped_campaigns() -> Mapping[str, Path]:
    return shipped("campaigns")


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (it never raises)


def _named(scenario: str | Path) -> Path:
    if fold(str(scenario)) in shipped_campaigns() and not os.path.lexists(scenario):
        raise refusal(brief(str(scenario)), "a_campaign")
    return path_of(scenario, shipped_scenarios(), "unknown_scenario")


def scenario_path(scenario: str | Path) -> Path:
    """The file that a shipped name, a path or a design's folder stands for."""
    path = _named(scenario)
    if _is_file(path / SCENARIO_FILE):
        return path / SCENARIO_FILE
    if _is_file(path / CAMPAIGN_FILE):
        raise refusal(path, "a_campaign")
    return path


def folder_rules(scenario: str | Path) -> Path | None:
    """A design's folder stands for its scenario under its ruleset."""
    rules = _named(scenario) / RULES_FILE
    return rules if _is_file(rules) else None


def rules_beside(path: Path) -> Path | None:
    """The `rules.toml` in a scenario's folder, unless it is surely for another."""
    rules = path.parent / RULES_FILE
    if not _is_file(rules):
        return None
    with suppress(FileError):
        if path.name != SCENARIO_FILE and stated(read_document(path), "rules") is not None:
            return None
    return rules


def read_battle(
    scenario: str | Path, rules: str | Path | None = None, *, advice: bool = False
) -> Battle:
    """A shipped battle, a file or a design's folder, under its own rules unless others are named.

    `advice` also refuses faults of design, such as a convoy that cannot arrive.
    """
    path = scenario_path(scenario)
    given = folder_rules(scenario) if rules is None else ruleset_path(rules)
    is_shipped = isinstance(scenario, str) and scenario in shipped_scenarios()
    if is_shipped and given in (None, *shipped_rulesets().values()) and not advice:
        return _shipped_battle(path, given)
    try:
        return _battle_in(path, given, advice)
    except FileError as error:
        if given is None and (beside := rules_beside(path)) and _mends(path, beside, error, advice):
            hint = refusal(path, "rules_forgotten", rules=beside)
            raise FileError(f"{error}\n{hint}") from None
        raise


def _mends(path: Path, rules: Path, error: FileError, advice: bool) -> bool:
    """Whether some mistake in a scenario is none under these rules."""
    try:
        _battle_in(path, rules, advice)
    except FileError as other:
        return not set(str(error).split("\n")) <= set(str(other).split("\n"))
    return True


def _battle_in(path: Path, rules: Path | None, advice: bool = False) -> Battle:
    data, mistakes = read_bytes(path, MOST_BYTES), Mistakes(path, advice=advice)
    return _battle(data, mistakes, path.parent, _given(rules) if rules else None)


def _given(rules: Path) -> GivenRules:
    return GivenRules(read_bytes(rules, MOST_BYTES), Mistakes(rules), rules.parent)


_shipped_battle = cache(_battle_in)


def battle_from_bytes(
    scenario: bytes | str, rules: bytes | str | None, options: dict[str, bool]
) -> Battle:
    """For a server: text is a shipped name only, and no upload can make it read a file."""
    data, given = scenario, None
    if isinstance(data, str):
        data = shipped_path(data, shipped_scenarios(), "unknown_scenario").read_bytes()
    if isinstance(rules, str):
        given = _given(shipped_path(rules, shipped_rulesets(), "unknown_ruleset"))
    elif rules is not None:
        given = GivenRules(rules, Mistakes(say("ruleset")))
    if isinstance(scenario, str) and not isinstance(rules, bytes):
        battle = read_battle(fold(scenario), rules)
    else:
        battle = _battle(data, Mistakes(say("scenario")), None, given)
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


def _battle(
    data: bytes, mistakes: Mistakes, folder: Path | None, given: GivenRules | None
) -> Battle:
    files = [given.mistakes, mistakes] if given else [mistakes]
    try:
        parts = fit_battle(parse(data, mistakes.file), mistakes, folder, given)
    except FileError as error:
        # Whatever ended the reading, the mistakes found before it are reported too.
        lines = [*(line for file in files for line in file.lines), *str(error).split("\n")]
        raise FileError("\n".join(dict.fromkeys(lines))) from None
    raise_any(*files)
    return Battle(*parts)
