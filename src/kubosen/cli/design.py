"""The designer's commands: `scenarios`, `new`, `check` and `pack`."""

import json
import os
import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

Force = Annotated[bool, typer.Option("--force", help="Write over the file, if there is one.")]


def _ruleset(name: str | None) -> Path | None:
    from kubosen.files.rulesets import ruleset_path

    return None if name is None else ruleset_path(name)


def quoted(path: Path) -> str:
    word = path.as_posix()
    # Windows's command prompt knows only double quotes.
    return f'"{word}"' if os.name == "nt" and shlex.quote(word) != word else shlex.quote(word)


def scenarios(
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False,
) -> None:
    """List the battles."""
    from msgspec import to_builtins

    from kubosen.files.battles import read_battle, shipped_scenarios
    from kubosen.files.errors import say

    shipped = [(read_battle(name).scenario, path) for name, path in shipped_scenarios().items()]
    if as_json:
        keys = ("id", "name", "name_ja", "turns", "summary")
        listed = [
            {key: getattr(scenario, key) for key in keys}
            | {"path": str(path), "what_ifs": to_builtins(scenario.what_ifs)}
            for scenario, path in shipped
        ]
        print(json.dumps(listed, indent=2))
        return
    width = max(len(scenario.id) for scenario, _ in shipped)
    for scenario, _ in shipped:
        title = say("listed", name=scenario.name, start=scenario.start, turns=scenario.turns)
        print(f"{scenario.id:{width}}  {title}\n{'':{width}}  {scenario.summary}")
        for what_if in scenario.what_ifs:
            print(f"{'':{width}}  --what-if {what_if.id}: {what_if.name}")


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to write into.")],
    scenario: Annotated[
        str,
        typer.Option(
            "--from", metavar="SCENARIO", help="A battle or campaign, by id, or a scenario file."
        ),
    ] = "eastern-solomons",
    rules: Annotated[
        str | None, typer.Option(metavar="RULES", help="A ruleset to copy, by name or file.")
    ] = None,
) -> None:
    """Start a design of your own: write a commented copy of a scenario and its ruleset."""
    from kubosen.files.battles import shipped_campaigns, shipped_scenarios
    from kubosen.files.errors import say
    from kubosen.files.shipped import path_of
    from kubosen.files.text import fold
    from kubosen.files.workshop import copy_battle, copy_campaign

    names = {**shipped_scenarios(), **shipped_campaigns()}
    path_of(scenario, names, "unknown_scenario")  # so that a slip may suggest either kind
    whole = fold(scenario) in shipped_campaigns()
    written = (copy_campaign if whole else copy_battle)(folder, scenario, _ruleset(rules))
    # A bare name would be taken for the shipped one.
    taken = fold(str(folder)) in names
    home = ("./" if taken else "") + quoted(folder)
    print(
        say("new_done" if len(written) > 1 else "new_file_done", files=", ".join(map(str, written)))
    )
    print(f"  kubosen check {home}")
    print(f"  kubosen {'campaign' if whole else 'simulate'} {home}")


def check(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Battles, campaigns, rulesets, maps, or folders."),
    ],
    rules: Annotated[
        str | None, typer.Option(metavar="RULES", help="The ruleset that the scenarios are for.")
    ] = None,
) -> None:
    """Report every mistake in a designer's files."""
    from kubosen.files.workshop import check_files

    print("\n".join(check_files(files, _ruleset(rules))))


def pack(
    battle: Annotated[
        str, typer.Argument(metavar="BATTLE", help="A design's folder, a scenario file or an id.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write.")],
    rules: Annotated[
        str | None, typer.Option(metavar="RULES", help="A ruleset, by name or file.")
    ] = None,
    force: Force = False,
) -> None:
    """Write a battle as one file, with its rules and its map, to send to a friend."""
    from kubosen.files import packing
    from kubosen.files.errors import say
    from kubosen.files.outputs import check_output
    from kubosen.files.shipped import is_toml
    from kubosen.files.workshop import rules_left_out
    from kubosen.saves.atomic import write_atomically

    check_output(output, packing.PACKED, force)
    text = packing.pack(battle, rules)
    if rules is None and (forgotten := rules_left_out(battle)):
        print(say("rules_unpacked", rules=forgotten), file=sys.stderr)
    write_atomically(output, text.encode())
    print(say("pack_done" if is_toml(output.name) else "pack_misnamed", file=output))
