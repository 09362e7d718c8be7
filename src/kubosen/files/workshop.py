"""A designer's folder: starting one, and checking what is in it."""

import os
from pathlib import Path

from kubosen.files.battles import RULES_FILE, SCENARIO_FILE, read_battle, scenario_path
from kubosen.files.documents import parse
from kubosen.files.errors import FileError, Mistakes, printable, raise_any, refusal, say
from kubosen.files.limits import MOST_BYTES
from kubosen.files.maps import fit_map, is_map, shipped_maps
from kubosen.files.rulesets import STANDARD, fit_ruleset, is_scenario, read_ruleset, standard_rules
from kubosen.files.text import decode_text, read_bytes


def copy_battle(folder: Path, scenario: str, rules: Path | None) -> list[Path]:
    """Write a scenario and its ruleset into a folder, comments and all. Nothing is overwritten."""
    battle, source = read_battle(scenario, rules), scenario_path(scenario)
    sources = {folder / SCENARIO_FILE: source, folder / RULES_FILE: rules or STANDARD}
    if battle.scenario.map not in shipped_maps():
        sources[folder / battle.scenario.map] = source.parent / battle.scenario.map
    texts = {to: decode_text(read_bytes(path, MOST_BYTES), path) for to, path in sources.items()}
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


def rules_left_out(scenario: str) -> Path | None:
    """The ruleset beside a scenario, if playing without it makes a difference."""
    rules = scenario_path(scenario).with_name(RULES_FILE)
    try:
        return None if read_ruleset(rules) == standard_rules() else rules
    except FileError:
        return rules if os.path.isfile(rules) else None  # noqa: PTH113 (it never raises)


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


def _jobs(name: str, rules: Path | None) -> list[tuple[Path, Path | None]]:
    # What is on disk comes first: a designer may name his folder after a shipped battle.
    path = Path(name) if os.path.lexists(name) else scenario_path(name)
    try:
        if not path.is_dir():
            return [(path, rules)]
        files = sorted(file for file in path.iterdir() if file.suffix.lower() == ".toml")
    except OSError as error:
        raise refusal(path, "unreadable", cause=error.strerror) from None
    if not files:
        raise refusal(path, "check_empty")
    own = path / RULES_FILE if path / RULES_FILE in files else None
    return [(file, rules or own) for file in files]


def _check(path: Path, rules: Path | None) -> str:
    document = parse(read_bytes(path, MOST_BYTES), path)
    if is_scenario(document):
        battle = read_battle(path, rules, advice=True)
        turns, ships, units = battle.scenario.turns, len(battle.ships), len(battle.units)
        return say("check_battle", turns=turns, ships=ships, units=units)
    mistakes = Mistakes(path, advice=True)
    (fit_map if is_map(document) else fit_ruleset)(document, mistakes)
    raise_any(mistakes)
    return say("check_sound" if document else "check_blank")
