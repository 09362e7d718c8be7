"""A folder of battles: files, and designs in folders of their own."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from kubosen.files.battles import RULES_FILE, SCENARIO_FILE, read_battle, rules_beside
from kubosen.files.campaigns import read_campaign, scenario_files
from kubosen.files.documents import read_document
from kubosen.files.errors import FileError, brief, refusal, say
from kubosen.files.limits import MOST_BYTES
from kubosen.files.packing import pack
from kubosen.files.parts import files_named
from kubosen.files.rulesets import is_campaign, is_scenario
from kubosen.files.shipped import is_neighbour
from kubosen.files.text import read_bytes
from kubosen.files.workshop import toml_files
from kubosen.model.battle import Battle
from kubosen.model.campaign import Campaign

_Stamp = list[tuple[Path, int, int]]


class Packed(NamedTuple):
    battle: Battle
    data: bytes  # as one file


def packed(path: Path) -> Packed:
    """A scenario with all that it needs from its folder, as `check` reads the folder."""
    rules = rules_beside(path)
    battle = read_battle(path, rules)
    if rules is None and not any(files_named(path)):
        return Packed(battle, read_bytes(path, MOST_BYTES))
    return Packed(battle, pack(path, rules).encode())


def packed_from(files: Mapping[str, bytes]) -> Packed:
    """Uploaded files, by name: one scenario, and perhaps its rules and its map."""
    with _uploaded(files) as paths:
        return packed(_scenario_among(paths))


def campaign_from(files: Mapping[str, bytes], rules: Path | None) -> Campaign:
    """Uploaded files, by name: one campaign, and any battles, rules and maps of its own."""
    with _uploaded(files) as paths:
        found = [path for path in paths if is_campaign(read_document(path))]
        if len(found) != 1:
            raise FileError(say("no_campaign"))
        for path in scenario_files(found[0]):
            if path not in paths:
                raise refusal(found[0], "stage_not_chosen", name=brief(path.name))
        return read_campaign(found[0], rules)


@contextmanager
def _uploaded(files: Mapping[str, bytes]) -> Iterator[list[Path]]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        try:
            yield [_put(folder, *file) for file in files.items()]
        except FileError as error:
            raise FileError(str(error).replace(f"{folder}{os.sep}", "")) from None


def _put(folder: Path, name: str, data: bytes) -> Path:
    try:
        if is_neighbour(name):
            (folder / name).write_bytes(data)
            return folder / name
    except (OSError, ValueError):
        pass  # a name that this system does not allow
    raise refusal(brief(name), "not_toml")


def _scenario_among(paths: list[Path]) -> Path:
    if campaign := next((path for path in paths if is_campaign(read_document(path))), None):
        raise refusal(campaign, "a_campaign")
    scenarios = [path for path in paths if is_scenario(read_document(path))]
    if len(scenarios) != 1:
        raise FileError(say("many_battles" if scenarios else "no_battle"))
    (scenario,) = scenarios
    if missing := next((path for path in files_named(scenario) if path not in paths), None):
        raise refusal(scenario, "not_chosen", name=brief(missing.name))
    needed = [scenario, *files_named(scenario)]
    if rules := rules_beside(scenario):
        needed += [rules, *files_named(rules)]
    if spare := next((path for path in paths if path not in needed), None):
        raise refusal(spare, "not_named")
    return scenario


class BattleFolder:
    """It is looked at afresh each time, and only what has changed is read again."""

    def __init__(self, folder: Path, complain: Callable[[FileError], object]) -> None:
        self.folder = folder
        self._complain = complain
        self._read: dict[Path, tuple[_Stamp, Packed | None]] = {}

    def battles(self) -> dict[Path, Packed]:
        self._read = {path: self._fresh(path) for path in self._files()}
        return {path: found for path, (_, found) in self._read.items() if found}

    def _files(self) -> Iterator[Path]:
        try:
            yield from toml_files(self.folder)
            yield from sorted(self.folder.glob(f"*/{SCENARIO_FILE}"))
        except (FileError, OSError):
            return  # it may not have been made yet

    def _fresh(self, path: Path) -> tuple[_Stamp, Packed | None]:
        known = self._read.get(path)
        if known and known[0] == [_stamp(file) for file, *_ in known[0]]:
            return known
        rules = path.with_name(RULES_FILE)
        stamp = [_stamp(file) for file in (path, rules, *files_named(path), *files_named(rules))]
        try:
            return stamp, packed(path) if is_scenario(read_document(path)) else None
        except FileError as error:
            self._complain(error)
            return stamp, None


def _stamp(path: Path) -> tuple[Path, int, int]:
    try:
        return path, (status := path.stat()).st_mtime_ns, status.st_size
    except (OSError, ValueError):
        return path, -1, -1
