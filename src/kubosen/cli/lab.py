"""The playtest lab's commands."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Protocol

import typer
from typer import Argument, Option

from kubosen.files.errors import printable

if TYPE_CHECKING:
    from kubosen.lab.batch import Batch

_BOT = "a shipped bot's name, module:Class or file.py:Class."
_DEFAULT_BOT = "captain"
_GAMES = 200
_PATIENCE = 60.0
_INTERRUPTED = 130

Scenario = Annotated[str, Argument(metavar="SCENARIO", help="A shipped scenario, or a file.")]
Japan = Annotated[str, Option(metavar="BOT", help=f"Japan's player: {_BOT}")]
Us = Annotated[str, Option(metavar="BOT", help="The US player.")]
Rules = Annotated[str | None, Option(metavar="FILE", help="A ruleset in place of the standard.")]
Seed = Annotated[int, Option(metavar="S", help="The same seed gives the same results.")]
Jobs = Annotated[
    int | None,
    Option(min=1, max=512, metavar="N", help="Processes to use.", show_default="all cores"),
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
]
Patience = Annotated[
    float,
    Option(min=0.1, metavar="SECONDS", help="How long a bot of your own may take to answer."),
]
Json = Annotated[bool, Option("--json", help="Print JSON for programs.")]


class _Study(Protocol):
    """A batch to play, and a way to count and show its results."""

    batch: "Batch"

    @property
    def rounds(self) -> int: ...

    def fold(self, played: list[Any]) -> None: ...

    def to_dict(self) -> dict[str, Any]: ...

    def to_text(self) -> str: ...


@contextmanager
def _mistakes() -> Iterator[None]:
    from kubosen.bots.bot import BotError
    from kubosen.lab.errors import LabError

    try:
        # Whatever a user's bot prints, even as it is imported, must not spoil the JSON.
        with redirect_stdout(sys.stderr):
            yield
    except (BotError, LabError) as error:
        print(printable(str(error)), file=sys.stderr)
        raise typer.Exit(2) from None


def _play(study: _Study, jobs: int | None, scheduler: str | None) -> None:
    from kubosen.lab.run import choose_workers, run

    if not run(study.batch, choose_workers(study.batch, jobs, scheduler), study.fold):
        each = len(study.batch.matches)
        done, asked = study.rounds * each, study.batch.rounds * each
        print(f"Interrupted after {done} of {asked} games.", file=sys.stderr)


def _show(study: _Study, as_json: bool) -> None:
    interrupted = study.rounds < study.batch.rounds
    if as_json:
        print(json.dumps(study.to_dict() | {"interrupted": interrupted}, indent=2))
    elif study.rounds:
        encoding = sys.stdout.encoding or "utf-8"
        print(study.to_text().encode(encoding, "backslashreplace").decode(encoding))
    if interrupted:
        raise typer.Exit(_INTERRUPTED)


def simulate(
    scenario: Scenario,
    japan: Japan = _DEFAULT_BOT,
    us: Us = _DEFAULT_BOT,
    games: Annotated[
        int | None, Option(min=1, metavar="N", help="Games to play.", show_default=str(_GAMES))
    ] = None,
    seed: Seed = 1,
    rules: Rules = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write a row for each game.")] = None,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Write a page of plots.")
    ] = None,
    save: Annotated[
        tuple[int, Path] | None,
        Option(metavar="N FILE", help="Save game N, to watch. Alone, it plays only that game."),
    ] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    patience: Patience = _PATIENCE,
    as_json: Json = False,
) -> None:
    """Play a batch of games between two bots, and say who wins."""
    from kubosen.files.battles import read_battle
    from kubosen.lab.errors import LabError, check_outputs
    from kubosen.lab.match import Match, Player
    from kubosen.lab.simulation import Simulation, save_game

    with _mistakes():
        match = Match(read_battle(scenario, rules), Player.named(japan), Player.named(us), patience)
        outputs = [path for path in (csv, report, save and save[1]) if path]
        check_outputs(outputs, [name for name in (scenario, rules) if name])
        if save:
            alone = not (games or csv or report or as_json)
            if save[0] < 1 or (not alone and save[0] > (games or _GAMES)):
                raise LabError(f"The batch has no game {save[0]}. Games count from 1 to --games.")
            outcome = save_game(match, seed, *save)
            end = f"{outcome.level} win for {outcome.winner}" if outcome.winner else "draw"
            print(printable(f"Saved game {save[0]}, a {end}, as {save[1]}."), file=sys.stderr)
            if alone:
                return
        study = Simulation(match, seed, games or _GAMES, csv)
        with closing(study):
            _play(study, jobs, scheduler)
    _show(study, as_json)
