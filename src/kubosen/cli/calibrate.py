"""`kubosen calibrate`: the combat tables set against the record."""

from typing import Annotated

import typer


def calibrate(
    file: Annotated[
        str,
        typer.Argument(
            help="A CSV table, or a shipped one: air-strikes, surface-actions or ship-damage."
        ),
    ],
    trials: Annotated[
        int, typer.Option(min=1, max=1_000_000, help="How often to fight each row.")
    ] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same dice.")] = 1,
    rules: Annotated[
        str | None, typer.Option(help="A ruleset's name or file, in place of the standard rules.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Fight recorded actions with the game's combat rules, and compare the results."""
    import json

    from rich.console import Console

    from kubosen.files.rulesets import read_ruleset
    from kubosen.lab.calibration import report, run

    result = run.calibrate(file, read_ruleset(rules), trials, seed)
    if as_json:
        print(json.dumps(result.to_dict()))
        return
    console = Console()
    for part in report.tables(result):
        console.print(part)
