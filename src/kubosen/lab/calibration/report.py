"""A calibration as tables for people."""

from rich import box
from rich.table import Table
from rich.text import Text

from kubosen.files.errors import printable
from kubosen.lab.calibration.figures import Figure, PastAction, PastStrike, StrickenShip
from kubosen.lab.calibration.fit import FEWEST_BOMBERS, LIKELY, Measure
from kubosen.lab.calibration.run import Calibration
from kubosen.lab.calibration.ship_damage import OUTCOMES
from kubosen.words.messages import say


def tables(result: Calibration) -> list[Table | Text]:
    ships = [row for row in result.rows if isinstance(row, StrickenShip)]
    fought = [row for row in result.rows if not isinstance(row, StrickenShip)]
    rows = _casualties(ships) if ships else _fought(fought)
    if ships:
        key = say("calibrate.key_damage", likely=f"{LIKELY:.0%}")
    else:
        key = say("calibrate.key")
        if isinstance(fought[0], PastStrike):
            key += " " + say("calibrate.key_strikes", fewest=FEWEST_BOMBERS)
    fit = _fit(result.measures) if result.measures else Text(say("calibrate.no_record"))
    return [rows, Text(key), fit]


def _table(*columns: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for n, column in enumerate(columns):
        heading = say(f"calibrate.column.{column.replace(' ', '_')}")
        table.add_column(heading, justify="right" if n else "left", overflow="fold")
    return table


def _fought(rows: list[PastStrike | PastAction]) -> Table:
    table = _table("id", *rows[0].figures)
    for row in rows:
        table.add_row(Text(printable(row.id)), *map(_figure, row.figures.values()))
    return table


def _figure(figure: Figure) -> Text:
    missed = figure.record is not None and not figure.inside
    record = "?" if figure.record is None else f"{'*' * missed}{figure.record}"
    band = f"({figure.p5}-{figure.p95})"
    return Text(f"{record} {figure.mean:4.1f} {band:<7}".replace(" ", "\xa0"), "yellow" * missed)


def _casualties(ships: list[StrickenShip]) -> Table:
    table = _table("ship", "type", "hits", "record", *OUTCOMES)
    for ship in ships:
        missed = bool(ship.judged and ship.record and ship.chance(ship.record) < LIKELY)
        cells = (
            printable(ship.id),
            ship.type,
            "/".join(map(str, ship.hits)),
            "*" * missed + (ship.record or "?"),
            *(f"{ship.chance(outcome):.0%}" for outcome in OUTCOMES),
        )
        table.add_row(*map(Text, cells), style="yellow" * missed if ship.judged else "dim")
    return table


def fit_cells(measure: Measure) -> tuple[str, str, str]:
    """What is measured, how it came out, and its target."""
    figure = say(f"calibrate.column.{measure.figure}")
    name = say(f"calibrate.measure.{measure.side or measure.kind}", figure=figure)
    if measure.kind == "sum":
        share, target = f"{measure.value:+.0%}", f"±{measure.target:.0%}"
    else:
        share, target = (
            f"{measure.value:.0%}",
            say("calibrate.least", share=f"{measure.target:.0%}"),
        )
    words = {"game": f"{round(measure.game, 1):g}", "record": f"{measure.record:g}", "share": share}
    return name, say(f"calibrate.value.{measure.kind}", **words), target


def _fit(measures: list[Measure]) -> Table:
    table = _table("measure", "game", "target", "met")
    for measure in measures:
        verdict = say("calibrate.met" if measure.met else "calibrate.missed")
        table.add_row(*fit_cells(measure), Text(verdict, "green" if measure.met else "red"))
    return table
