"""Fighting every row of a historical table, whichever of the three kinds it is."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from kubosen.calibration import air_strikes, fit, ship_damage, surface_actions
from kubosen.calibration.figures import Action, Casualty, Strike
from kubosen.calibration.usual import RECORD
from kubosen.files.errors import FileError, printable
from kubosen.files.limits import MOST_MISTAKES
from kubosen.files.tables import Row, Table, read_table
from kubosen.messages import say
from kubosen.model.ruleset import Ruleset

T = TypeVar("T")

_COLUMNS = {"id", *air_strikes.COLUMNS, *surface_actions.COLUMNS, *ship_damage.COLUMNS}


class Calibration(Struct, frozen=True):
    rows: list[Strike] | list[Action] | list[Casualty]
    measures: list[fit.Measure]

    def to_dict(self) -> dict[str, Any]:
        return {"rows": [{"id": row.id} | _plain(row) for row in self.rows]}


def _plain(row: Strike | Action | Casualty) -> dict[str, Any]:
    if isinstance(row, Casualty):
        return {name.replace(" ", "_"): row.chance(name) for name in ship_damage.OUTCOMES}
    return {name: {"mean": f.mean, "p5": f.p5, "p95": f.p95} for name, f in row.figures.items()}


def shipped_tables() -> dict[str, Path]:
    return {path.stem: path for path in sorted(RECORD.glob("*.csv"))}


def calibrate(file: str | Path, rules: Ruleset, trials: int, seed: int) -> Calibration:
    """`file` is a path, or the name of a shipped table. A row's dice depend on its id alone."""
    path = file if Path(file).exists() else shipped_tables().get(str(file), file)
    table = read_table(path, _COLUMNS)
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
    air, surface, damage = (
        ", ".join(kind.NEEDED) for kind in (air_strikes, surface_actions, ship_damage)
    )
    why = say("calibrate.unknown_table", air=air, surface=surface, damage=damage)
    raise FileError(f"{printable(str(file))}: {why}")


def _each(table: Table, fight: Callable[[Row, str, int], T], trials: int) -> list[T]:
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
