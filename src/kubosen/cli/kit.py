"""`kubosen print`: a battle as a kit for the table."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from kubosen.cli.lab import WhatIfs
from kubosen.cli.saves import Force
from kubosen.files.errors import FileError, printable


class Paper(StrEnum):
    a4 = "a4"
    letter = "letter"


class Backs(StrEnum):
    fold = "fold"
    duplex = "duplex"


def print_kit(
    scenario: Annotated[
        str, typer.Argument(metavar="SCENARIO", help="A battle's id, or a scenario file.")
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write the kit here. With nothing else asked for, it is SCENARIO-kit.pdf.",
        ),
    ] = None,
    rules: Annotated[
        str | None, typer.Option(metavar="RULES", help="A ruleset, by name or file.")
    ] = None,
    what_ifs: WhatIfs = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="Its size.")] = Paper.a4,
    language: Annotated[str, typer.Option(help="Such as en or ja.")] = "en",
    backs: Annotated[
        Backs,
        typer.Option(help="Counters' backs: to fold over, or on the other side of the sheet."),
    ] = Backs.fold,
    poster: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the map as a PDF of one page, for a print shop."),
    ] = None,
    images: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write the map and each counter as a picture."),
    ] = None,
    force: Force = False,
) -> None:
    """Make a PDF to print, cut out and play on a table: map, counters, charts and rules."""
    from msgspec import convert

    from kubosen.cli.battles import named_battle
    from kubosen.files.outputs import check_output
    from kubosen.kit import outputs, press
    from kubosen.kit.order import Order
    from kubosen.model.battle import piece_id
    from kubosen.saves.atomic import write_atomically
    from kubosen.words.messages import languages, say

    if language not in languages():
        known = ", ".join(languages())
        raise FileError(printable(say("files.print.no_language", language=language, known=known)))
    order = convert({"paper": paper.value, "language": language, "backs": backs.value}, Order)
    battle = named_battle(scenario, rules, what_ifs, "kit.rules_left_out")
    if not (output or poster or images):
        output = Path(f"{piece_id(battle.scenario.id)[:100] or 'battle'}-kit.pdf")
    wanted = [(output, outputs.KIT), (poster, outputs.KIT), (images, outputs.PICTURES)]
    outputs.check_apart([path for path, _ in wanted if path])
    for path, kind in wanted:
        if path:
            check_output(path, kind, force)
    # All is made before anything is written, so a refusal leaves nothing behind.
    makers = ((output, press.kit_pdf), (poster, press.poster_pdf))
    made = {path: make(battle, order) for path, make in makers if path}
    if images:
        outputs.write_pictures(images, press.images(battle, order))
        print(printable(say("files.print.pictures", path=images)))
    for path, pdf in made.items():
        write_atomically(path, pdf)
        print(printable(say("files.print.written", path=path)))
