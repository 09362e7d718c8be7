"""Fighting every row of a historical table, whichever of the three kinds it is."""

import os
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from kubosen.files.errors import FileError, brief, printable
from kubosen.files.limits import MOST_MISTAKES
from kubosen.files.tables import Row, Spreadsheet, read_table
from kubosen.files.text import fold
from kubosen.lab.calibration import air_strikes, fit, ship_damage, surface_actions
from kubosen.lab.calibration.figures import PastAction, PastStrike, StrickenShip
from kubosen.lab.calibration.usual import RECORD
from kubosen.model.ruleset import Ruleset
from kubosen.words.messages import say

T = TypeVar("T")

_KINDS = (air_strikes, surface_actions, ship_damage)
_COLUMNS = {"id", *(column for kind in _KINDS for column in kind.COLUMNS)}
_ALIKE = 0.88  # a slip of one or two letters, and not another word


class Calibration(Struct, frozen=True):
    rows: list[PastStrike] | list[PastAction] | list[StrickenShip]
    measures: list[fit.Measure]

    def to_dict(self) -> dict[str, Any]:
        return {"rows": [{"id": row.id} | _plain(row) for row in self.rows]}


def _plain(row: PastStrike | PastAction | StrickenShip) -> dict[str, Any]:
    if isinstance(row, StrickenShip):
        return {name.replace(" ", "_"): row.chance(name) for name in ship_damage.OUTCOMES}
    return {name: {"mean": f.mean, "p5": f.p5, "p95": f.p95} for name, f in row.figures.items()}


def shipped_tables() -> dict[str, Path]:
    return {path.stem: path for path in sorted(RECORD.glob("*.csv"))}


def calibrate(file: str | Path, rules: Ruleset, trials: int, seed: int) -> Calibration:
    """`file` is a path, or the name of a shipped table. A row's dice depend on its id alone."""
    table = read_table(_path(file), _COLUMNS)
    _check_spelling(table, file)
    if not table.rows:
        raise FileError(f"{printable(str(file))}: {say('calibrate.no_rows')}")
    has = set(table.columns).issuperset
    if has(air_strikes.NEEDED):
        strikes = _each(
            table, lambda row, name, n: air_strikes.fight(row, name, rules, n, seed), trials
        )
        return Calibration(strikes, fit.of_strikes(strikes))
    if has(surface_actions.NEEDED):
        recorded = any(map(surface_actions.has_outcome, table.rows))
        actions = _each(
            table,
            lambda row, name, n: surface_actions.fight(row, name, rules, n, seed, recorded),
            trials,
        )
        return Calibration(actions, fit.of_actions(actions))
    if has(ship_damage.NEEDED):
        ships = _each(
            table, lambda row, name, n: ship_damage.fight(row, name, rules, n, seed), trials
        )
        return Calibration(ships, fit.of_casualties(ships))
    air, surface, damage = (", ".join(kind.NEEDED) for kind in _KINDS)
    why = say("calibrate.unknown_table", air=air, surface=surface, damage=damage)
    raise FileError(f"{printable(str(file))}: {why}")


def _path(file: str | Path) -> str | Path:
    if os.path.lexists(file):
        return file
    shipped = shipped_tables()
    if fold(str(file)) in shipped:
        return shipped[fold(str(file))]
    if Path(file).suffix:
        return file
    why = say("calibrate.no_table", tables=", ".join(shipped))
    raise FileError(f"{printable(str(file))}: {why}")


def _check_spelling(table: Spreadsheet, file: str | Path) -> None:
    """A misspelt column would be passed over, and the one that was meant would read as blank."""
    kind = max(_KINDS, key=lambda each: len(set(each.COLUMNS).intersection(table.columns)))
    absent = [name for name in kind.COLUMNS if name not in table.columns]
    slips = [
        f"{file}: {say('calibrate.misspelt', column=brief(column), meant=close[0])}"
        for column in table.columns
        if column not in _COLUMNS
        and (close := get_close_matches(brief(column), absent, n=1, cutoff=_ALIKE))
    ]
    if slips:
        raise FileError("\n".join(map(printable, slips[:MOST_MISTAKES])))


def _each(table: Spreadsheet, fight: Callable[[Row, str, int], T], trials: int) -> list[T]:
    """One trial of each row comes first, so that every bad row is reported, and at once."""
    mistakes: list[str] = []
    for row in table.rows:
        try:
            fight(row, _name(row), 1)
        except FileError as error:
            mistakes.append(str(error))
    if mistakes:
        raise FileError("\n".join(mistakes[:MOST_MISTAKES]))
    return [fight(row, _name(row), trials) for row in table.rows]


def _name(row: Row) -> str:
    ship = row.text("ship") and f"{row.text('ship')} {row.text('date')}".strip()
    return row.text("id") or ship or str(row.line)
