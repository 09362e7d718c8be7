"""`kubosen chance`."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from kubosen.cli.design import Force, quoted
from kubosen.cli.maps import named_map

_FRESH_SEEDS = 100_000  # short enough to tell a friend


def chance(
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The battle's number, if not a new one.")
    ] = None,
    sea: Annotated[
        str | None,
        typer.Option("--map", metavar="MAP", help="A map or a battle, by its id or its file."),
    ] = None,
    size: Annotated[
        str | None,
        typer.Option("--size", metavar="SIZE", help="small, medium (the usual) or large."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Where to write, if not by its id."),
    ] = None,
    force: Force = False,
) -> None:
    """Make a fresh, fair battle by chance, and write it as one file."""
    from kubosen.files.battles import battle_from_bytes
    from kubosen.files.errors import printable, say
    from kubosen.files.outputs import Kind, check_output
    from kubosen.files.packing import PACKED
    from kubosen.files.shipped import is_toml
    from kubosen.saves.atomic import write_atomically
    from kubosen.workshop.chance.battle import chance_battle
    from kubosen.workshop.chance.recipe import MOST_SEED, USUAL_SIZE

    seed = secrets.randbelow(_FRESH_SEEDS) if seed is None else seed
    if not 0 <= seed <= MOST_SEED:
        raise typer.BadParameter(f"It is from 0 to {MOST_SEED:,}.", param_hint="--seed")
    data = chance_battle(seed, size or USUAL_SIZE, named_map(sea) if sea else None).encode()
    scenario = battle_from_bytes(data, None, {}).scenario
    output = output or Path(f"{scenario.id}.toml")
    if not output.suffix and not output.exists():  # the start screen knows a battle by this
        output = output.with_suffix(".toml")
    nothing_lost = Kind(PACKED.name, lambda it: PACKED.replaces(it) or it.read_bytes() == data)
    check_output(output, nothing_lost, force)
    write_atomically(output, data)
    print(printable(say("chance_done", file=output, name=scenario.name, summary=scenario.summary)))
    print(say("chance_next" if is_toml(output.name) else "chance_misnamed", file=quoted(output)))
