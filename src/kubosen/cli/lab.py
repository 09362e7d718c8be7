"""The playtest lab's commands."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Protocol

import typer
from typer import Argument, Option

from kubosen.cli.saves import Force
from kubosen.files.errors import printable, say

if TYPE_CHECKING:
    from kubosen.lab.batch import Batch
    from kubosen.model.battle import Battle

_BOT = "a shipped bot's name, module:Class or file.py:Class."
_DEFAULT_BOT = "captain"
_GAMES = 200
_TOURNAMENT_GAMES = 40
_BATTLE = "eastern-solomons"
_PATIENCE = 60.0
_INTERRUPTED = 130

Scenario = Annotated[str, Argument(metavar="SCENARIO", help="A shipped scenario, or a file.")]
Japan = Annotated[str, Option(metavar="BOT", help=f"Japan's player: {_BOT}")]
Us = Annotated[str, Option(metavar="BOT", help="The US player.")]
Rules = Annotated[str | None, Option(metavar="NAME|FILE", help="A ruleset, such as first-edition.")]
Each = Annotated[int, Option(min=1, metavar="N", help="Games under each ruleset.")]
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
    from kubosen.lab.errors import LabError
    from kubosen.umpire.bot import BotError

    try:
        # Whatever a user's bot prints, even as it is imported, must not spoil the JSON.
        with redirect_stdout(sys.stderr):
            yield
    except (BotError, LabError) as error:
        print(printable(str(error)), file=sys.stderr)
        raise typer.Exit(2) from None


def _battle(scenario: str, rules: str | None) -> "Battle":
    from kubosen.files.battles import read_battle
    from kubosen.files.workshop import rules_left_out

    battle = read_battle(scenario, rules)
    if rules is None and (forgotten := rules_left_out(scenario)):
        print(say("rules_left_out", rules=forgotten), file=sys.stderr)
    return battle


def _play(study: _Study, jobs: int | None, scheduler: str | None) -> None:
    from kubosen.lab.run import choose_workers, run

    if not run(study.batch, choose_workers(study.batch, jobs, scheduler), study.fold):
        each = len(study.batch.pairings)
        done, asked = study.rounds * each, study.batch.rounds * each
        print(f"Interrupted after {done} of {asked} games.", file=sys.stderr)


def _show(study: _Study, as_json: bool) -> None:
    interrupted = study.rounds < study.batch.rounds
    if as_json:
        print(json.dumps(study.to_dict() | {"interrupted": interrupted}, indent=2))
    elif study.rounds:
        print(study.to_text())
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
    force: Force = False,
) -> None:
    """Play a batch of games between two bots, and say who wins."""
    from kubosen.files.outputs import BATCH, PLAYTEST, SAVE
    from kubosen.lab.errors import LabError, check_outputs
    from kubosen.lab.pairing import Entrant, Pairing
    from kubosen.lab.simulation import Simulation, save_game

    with _mistakes():
        pairing = Pairing(
            _battle(scenario, rules), Entrant.named(japan), Entrant.named(us), patience
        )
        wanted = (csv, BATCH), (report, PLAYTEST), (save[1] if save else None, SAVE)
        outputs = [(path, kind) for path, kind in wanted if path]
        check_outputs(outputs, [name for name in (scenario, rules) if name], force)
        if save:
            alone = not (games or csv or report or as_json)
            if save[0] < 1 or (not alone and save[0] > (games or _GAMES)):
                raise LabError(f"The batch has no game {save[0]}. Games count from 1 to --games.")
            outcome = save_game(pairing, seed, *save)
            end = f"{outcome.level} win for {outcome.winner}" if outcome.winner else "draw"
            print(printable(f"Saved game {save[0]}, a {end}, as {save[1]}."), file=sys.stderr)
            if alone:
                return
        study = Simulation(pairing, seed, games or _GAMES, csv, report)
        with closing(study):
            _play(study, jobs, scheduler)
        study.write_report()
    _show(study, as_json)


def compare(
    scenario: Scenario,
    a: Annotated[str, Argument(metavar="A.toml", help="A ruleset's file or name.")],
    b: Annotated[str, Argument(metavar="B.toml", help="The ruleset to set against it.")],
    japan: Japan = _DEFAULT_BOT,
    us: Us = _DEFAULT_BOT,
    games: Each = _GAMES,
    seed: Seed = 1,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    patience: Patience = _PATIENCE,
    as_json: Json = False,
) -> None:
    """Play two rulesets on the same seeds, and say what changed by more than noise."""
    from kubosen.files.battles import read_battle
    from kubosen.lab.comparison import Comparison
    from kubosen.lab.pairing import Entrant, Pairing

    with _mistakes():
        battles = [read_battle(scenario, rules) for rules in (a, b)]
        players = Entrant.named(japan), Entrant.named(us)
        study = Comparison(
            (a, b), [Pairing(each, *players, patience) for each in battles], seed, games
        )
        _play(study, jobs, scheduler)
    _show(study, as_json)


def sweep(
    scenario: Scenario,
    key: Annotated[str, Argument(metavar="KEY", help="A ruleset's key, such as strikes.range.")],
    values: Annotated[
        list[str], Argument(metavar="VALUE", help="Two or more. The first is the baseline.")
    ],
    japan: Japan = _DEFAULT_BOT,
    us: Us = _DEFAULT_BOT,
    games: Each = _GAMES,
    seed: Seed = 1,
    rules: Rules = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    patience: Patience = _PATIENCE,
    as_json: Json = False,
) -> None:
    """Compare the values of one key of the rules, on the same seeds."""
    from kubosen.files.battles import checked_battle
    from kubosen.files.rulesets import with_overrides
    from kubosen.lab.comparison import Comparison
    from kubosen.lab.errors import LabError
    from kubosen.lab.pairing import Entrant, Pairing

    with _mistakes():
        for word in (scenario, key, *values):
            if word.startswith("-") and not word[1:2].isdigit():
                raise LabError(f"No such option: {word}. See kubosen sweep --help.")
        if len(values) == 1 and not values[0].lstrip().startswith(("[", "{")):
            values = values[0].split(",")
        if len(values) < 2:
            raise LabError("A sweep needs two or more values, such as: strikes.range 4 5 6")
        base, players = _battle(scenario, rules), (Entrant.named(japan), Entrant.named(us))
        rulesets = [with_overrides(base.rules, {key: value}) for value in values]
        battles = [checked_battle(base.scenario, each, base.map) for each in rulesets]
        pairings = [Pairing(battle, *players, patience) for battle in battles]
        study = Comparison(values, pairings, seed, games, key)
        _play(study, jobs, scheduler)
    _show(study, as_json)


def tournament(
    bots: Annotated[
        list[str] | None,
        Argument(metavar="BOT", help=f"Two or more, each {_BOT}", show_default="all shipped"),
    ] = None,
    scenarios: Annotated[
        list[str] | None,
        Option("--scenario", metavar="SCENARIO", help="Repeat it to pool.", show_default=_BATTLE),
    ] = None,
    games: Annotated[
        int, Option(min=2, metavar="N", help="Games for each pair in each scenario.")
    ] = _TOURNAMENT_GAMES,
    seed: Seed = 1,
    rules: Rules = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    patience: Patience = _PATIENCE,
    as_json: Json = False,
) -> None:
    """Play bots against each other, with sides swapped on the same seeds."""
    from kubosen.bots.bot import SHIPPED
    from kubosen.lab.errors import LabError
    from kubosen.lab.pairing import Entrant
    from kubosen.lab.tournament import Tournament

    with _mistakes():
        names, places = bots or list(SHIPPED), dict.fromkeys(scenarios or [_BATTLE])
        players = [Entrant.named(name) for name in names]
        if len(names) < 2 or len(set(names)) < len(names):
            raise LabError("A tournament needs two or more bots, each named once.")
        if games % 2:
            raise LabError(
                f"--games must be even, not {games}: each seed is played from both sides."
            )
        battles = [_battle(scenario, rules) for scenario in places]
        study = Tournament(battles, players, seed, games, patience)
        _play(study, jobs, scheduler)
    _show(study, as_json)
