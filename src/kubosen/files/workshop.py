"""A designer's folder: starting one, and checking what is in it."""

import os
from contextlib import suppress
from pathlib import Path

from kubosen.files.battles import (
    CAMPAIGN_FILE,
    RULES_FILE,
    SCENARIO_FILE,
    folder_rules,
    read_battle,
    rules_beside,
    scenario_path,
    shipped_campaigns,
)
from kubosen.files.campaigns import campaign_path, read_campaign
from kubosen.files.documents import read_document, stated
from kubosen.files.errors import FileError, Mistakes, printable, raise_any, refusal, say
from kubosen.files.limits import MOST_BYTES
from kubosen.files.maps import fit_map, is_map
from kubosen.files.parts import files_named
from kubosen.files.rulesets import STANDARD, fit_ruleset, is_campaign, is_scenario
from kubosen.files.text import decode_text, fold, read_bytes
from kubosen.model.ruleset import Ruleset


def copy_battle(folder: Path, scenario: str, rules: Path | None) -> list[Path]:
    """Write a scenario and its ruleset into a folder, comments and all. Nothing is overwritten."""
    read_battle(scenario, rules)
    source = scenario_path(scenario)
    rules = rules or folder_rules(scenario)
    texts = {folder / SCENARIO_FILE: _text(source), folder / RULES_FILE: _text(rules or STANDARD)}
    if rules is None and stated(read_document(source), "rules") is not None:
        texts[folder / RULES_FILE] = f"# {say('rules_stub')}\n"
    for path in [*files_named(source), *(files_named(rules) if rules else ())]:
        if rules and path.name in (RULES_FILE, SCENARIO_FILE) and _text(path) != _text(rules):
            raise refusal(path, "new_clash", name=path.name)
        texts[folder / path.name] = _text(path)
    return _write_new(folder, texts)


def copy_campaign(folder: Path, name: str, rules: Path | None) -> list[Path]:
    """Write a shipped campaign into a folder. It goes on naming the shipped battles."""
    read_campaign(name, rules)
    texts = {folder / CAMPAIGN_FILE: _text(campaign_path(name))}
    if rules:
        texts[folder / RULES_FILE] = _text(rules)
        texts |= {folder / path.name: _text(path) for path in files_named(rules)}
    return _write_new(folder, texts)


def _write_new(folder: Path, texts: dict[Path, str]) -> list[Path]:
    try:
        if taken := next((path for path in texts if path.exists()), None):
            raise refusal(taken, "new_exists")
        folder.mkdir(parents=True, exist_ok=True)
        for path, text in texts.items():
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
    except OSError as error:
        raise refusal(folder, "new_failed", cause=error.strerror) from None
    return list(texts)


def _text(path: Path) -> str:
    return decode_text(read_bytes(path, MOST_BYTES), path)


def rules_left_out(scenario: str) -> Path | None:
    """The ruleset beside a scenario, if playing without it makes a difference."""
    if folder_rules(scenario) or (rules := rules_beside(scenario_path(scenario))) is None:
        return None
    try:
        return None if read_battle(scenario, rules).rules == read_battle(scenario).rules else rules
    except FileError:
        return rules


def check_files(names: list[str], rules: Path | None) -> list[str]:
    """A line for each file, or `FileError` with the mistakes in all of them.

    A folder stands for its TOML files, and its scenarios are checked under its `rules.toml`.
    """
    sound: list[str] = []
    wrong: list[str] = []
    for name in names:
        try:
            jobs = _jobs(name, rules)
        except FileError as error:
            jobs = []
            wrong.append(str(error))
        for path, ruleset in jobs:
            try:
                sound.append(f"{printable(str(path))}: {_check(path, ruleset)}")
            except FileError as error:
                wrong += str(error).split("\n")
    if wrong:
        raise FileError("\n".join(dict.fromkeys(wrong)))
    return sound


def toml_files(folder: Path) -> list[Path]:
    try:
        return sorted(file for file in folder.iterdir() if file.suffix.lower() == ".toml")
    except OSError as error:
        raise refusal(folder, "unreadable", cause=error.strerror) from None


def _jobs(name: str, rules: Path | None) -> list[tuple[Path, Path | None]]:
    # What is on disk comes first: a designer may name his folder after a shipped battle.
    find = campaign_path if fold(name) in shipped_campaigns() else scenario_path
    path = Path(name) if os.path.lexists(name) else find(name)
    if not os.path.isdir(path):  # noqa: PTH112 (it never raises)
        return [(path, rules)]
    if not (files := toml_files(path)):
        raise refusal(path, "check_empty")
    return [(file, rules or rules_beside(file)) for file in files]


def _check(path: Path, rules: Path | None) -> str:
    document = read_document(path)
    if is_campaign(document):
        campaign = read_campaign(path, rules, advice=True)
        return say("check_campaign", battles=len(campaign.battles))
    if is_scenario(document):
        battle = read_battle(path, rules, advice=True)
        turns, ships, units = battle.scenario.turns, len(battle.ships), len(battle.units)
        return say("check_battle", turns=turns, ships=ships, units=units)
    mistakes = Mistakes(path, advice=True)
    if is_map(document):
        fit_map(document, mistakes)
    else:
        fit_ruleset(document, mistakes, path.parent, _start(path), (path.name,))
    raise_any(mistakes)
    return say("check_sound" if document else "check_blank")


def _start(rules: Path) -> Ruleset | None:
    """A folder's ruleset may change types that only its scenario's own rules have."""
    with suppress(FileError):
        if rules.name == RULES_FILE:
            return read_battle(rules.with_name(SCENARIO_FILE)).rules
    return None
