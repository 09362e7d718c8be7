"""The playtest lab's commands."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Protocol

import typer
from typer import Argument, Option

from kubosen.cli.battles import named_battle
from kubosen.cli.saves import Force
from kubosen.files.errors import printable

if TYPE_CHECKING:
    from kubosen.lab.batch import Batch

_BOT = "a shipped bot's name, module:Class or file.py:Class."
_DEFAULT_BOT = "captain"
_GAMES = 200
_TOURNAMENT_GAMES = 40
_BATTLE = "eastern-solomons"
_CAMPAIGN = "guadalcanal-campaign"
_PATIENCE = 60.0
_INTERRUPTED = 130

Scenario = Annotated[str, Argument(metavar="SCENARIO", help="A shipped scenario, or a file.")]
Japan = Annotated[str, Option(metavar="BOT", help=f"Japan's player: {_BOT}")]
Us = Annotated[str, Option(metavar="BOT", help="The US player.")]
Rules = Annotated[str | None, Option(metavar="NAME|FILE", help="A ruleset, such as first-edition.")]
WhatIfs = Annotated[
    list[str] | None,
    Option("--what-if", metavar="ID", help="Choose one of the battle's what-ifs. May be repeated."),
]
Each = Annotated[int, Option(min=1, metavar="N", help="Games of each.")]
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
Report = Annotated[
    Path | None,
    Option(metavar="FILE.html", help="Write a page of plots, and three replays beside it."),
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
def mistakes() -> Iterator[None]:
    from kubosen.lab.errors import LabError
    from kubosen.umpire.bot import BotError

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
    what_ifs: WhatIfs = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write a row for each game.")] = None,
    report: Report = None,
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
    from kubosen.files.outputs import BATCH, SAVE
    from kubosen.lab.errors import LabError, check_outputs
    from kubosen.lab.pairing import Entrant, Pairing
    from kubosen.lab.report.examples import report_outputs
    from kubosen.lab.simulation import Simulation, save_game

    with mistakes():
        pairing = Pairing(
            named_battle(scenario, rules, what_ifs),
            Entrant.named(japan),
            Entrant.named(us),
            patience,
        )
        wanted = (csv, BATCH), *report_outputs(report), (save[1] if save else None, SAVE)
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


def balance(
    scenario: Scenario,
    games: Annotated[
        int | None,
        Option(min=2, metavar="N", help="Games between captains.", show_default="1000"),
    ] = None,
    trick_games: Annotated[
        int | None,
        Option(min=1, metavar="N", help="The most for one trick in one seat.", show_default="200"),
    ] = None,
    quick: Annotated[
        bool, Option("--quick", help="A first look: 200 games, and 40 for a trick.")
    ] = False,
    thorough: Annotated[
        bool, Option("--thorough", help="Give every trick all its games, however hopeless.")
    ] = False,
    parts: Annotated[
        str,
        Option(metavar="LIST", help="From captains,tricks,dummies,ensign,random; or all."),
    ] = "captains,tricks",
    strict: Annotated[
        bool, Option("--strict", help="Exit with status 1 if something is wrong.")
    ] = False,
    report: Report = None,
    seed: Seed = 1,
    rules: Rules = None,
    what_ifs: WhatIfs = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
    force: Force = False,
) -> None:
    """Say what is wrong with a battle's design, find its par, and try the cheap tricks."""
    from msgspec import to_builtins

    from kubosen.lab import printing
    from kubosen.lab.balance.figures import to_dict
    from kubosen.lab.balance.study import QUICK, Balance, Plan, parts_named
    from kubosen.lab.balance.verdict import verdict
    from kubosen.lab.errors import LabError, check_outputs
    from kubosen.lab.report.examples import report_outputs
    from kubosen.lab.run import Terminal, choose_workers
    from kubosen.lab.telling import Teller
    from kubosen.lab.words import count

    with mistakes():
        usual, battle = QUICK if quick else Plan(), named_battle(scenario, rules, what_ifs)
        sizes = games or usual.games, trick_games or usual.trick_games
        plan = Plan(parts_named(parts), *sizes, thorough, seed)
        if report and "captains" not in plan.parts:
            raise LabError("A report is made from the captains' games. Add captains to --parts.")
        check_outputs(report_outputs(report), [name for name in (scenario, rules) if name], force)
        study = Balance(battle, plan, details=bool(report))
        if not study.run(choose_workers(study.batch, jobs, scheduler), Terminal()):
            print(f"Interrupted after {count(study.played, 'game')}.", file=sys.stderr)
        told = verdict(study, Teller())
        if report:
            study.write_report(report, told)
    if as_json:
        print(json.dumps({"findings": to_builtins(told.findings)} | to_dict(study), indent=2))
    elif study.played:
        print(printing.told(printing.heading(battle, study.played, seed), told))
        print("\nA score counts a draw as half. Brackets hold 95% intervals.")
    if not study.finished:
        raise typer.Exit(_INTERRUPTED)
    if strict and any(finding.level == "fault" for finding in told.findings):
        raise typer.Exit(1)


def compare(
    scenario: Scenario,
    a: Annotated[
        str, Argument(metavar="OTHER", help="A second scenario, or the first of two rulesets.")
    ],
    b: Annotated[
        str | None, Argument(metavar="[RULES]", help="The second of two rulesets.")
    ] = None,
    japan: Japan = _DEFAULT_BOT,
    us: Us = _DEFAULT_BOT,
    games: Each = _GAMES,
    seed: Seed = 1,
    rules: Rules = None,
    what_ifs: WhatIfs = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    patience: Patience = _PATIENCE,
    as_json: Json = False,
) -> None:
    """Play two scenarios, or one under two rulesets, and say what changed by more than noise."""
    from kubosen.lab.comparison import Comparison
    from kubosen.lab.errors import LabError
    from kubosen.lab.pairing import Entrant, Pairing

    with mistakes():
        if b is not None and rules is not None:
            raise LabError("--rules is for comparing two scenarios, not two rulesets.")
        names = (scenario, a) if b is None else (a, b)
        both = [(name, rules) if b is None else (scenario, name) for name in names]
        battles = [named_battle(*each, what_ifs) for each in both]
        players = Entrant.named(japan), Entrant.named(us)
        study = Comparison(
            names, [Pairing(each, *players, patience) for each in battles], seed, games
        )
        _play(study, jobs, scheduler)
    _show(study, as_json)


def sweep(
    scenario: Scenario,
    key: Annotated[
        str,
        Argument(metavar="KEY", help="Of the scenario or the rules: victory.par, strikes.range."),
    ],
    values: Annotated[
        list[str], Argument(metavar="VALUE", help="Two or more. The first is the baseline.")
    ],
    japan: Japan = _DEFAULT_BOT,
    us: Us = _DEFAULT_BOT,
    games: Each = _GAMES,
    seed: Seed = 1,
    rules: Rules = None,
    what_ifs: WhatIfs = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    patience: Patience = _PATIENCE,
    as_json: Json = False,
) -> None:
    """Compare the values of one key of the scenario or the rules, on the same seeds."""
    from kubosen.lab.comparison import Comparison
    from kubosen.lab.errors import LabError
    from kubosen.lab.pairing import Entrant, Pairing
    from kubosen.lab.variants import with_value

    with mistakes():
        for word in (scenario, key, *values):
            if word.startswith("-") and not word[1:2].isdigit():
                raise LabError(f"No such option: {word}. See kubosen sweep --help.")
        if len(values) == 1 and not values[0].lstrip().startswith(("[", "{")):
            values = values[0].split(",")
        if len(values) < 2:
            raise LabError("A sweep needs two or more values, such as: strikes.range 4 5 6")
        base, players = (
            named_battle(scenario, rules, what_ifs),
            (Entrant.named(japan), Entrant.named(us)),
        )
        pairings = [Pairing(with_value(base, key, value), *players, patience) for value in values]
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
    what_ifs: WhatIfs = None,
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

    with mistakes():
        names, places = bots or list(SHIPPED), dict.fromkeys(scenarios or [_BATTLE])
        players = [Entrant.named(name) for name in names]
        if len(names) < 2 or len(set(names)) < len(names):
            raise LabError("A tournament needs two or more bots, each named once.")
        if games % 2:
            raise LabError(
                f"--games must be even, not {games}: each seed is played from both sides."
            )
        battles = [named_battle(scenario, rules, what_ifs) for scenario in places]
        study = Tournament(battles, players, seed, games, patience)
        _play(study, jobs, scheduler)
    _show(study, as_json)


def campaign(
    name: Annotated[
        str, Argument(metavar="CAMPAIGN", help="A shipped campaign, a file or a folder.")
    ] = _CAMPAIGN,
    japan: Japan = _DEFAULT_BOT,
    us: Us = _DEFAULT_BOT,
    campaigns: Annotated[int, Option(min=1, metavar="N", help="Campaigns to play.")] = 100,
    refights: Annotated[
        int,
        Option(min=0, metavar="N", help="Fight the last battle up to N more times, with new dice."),
    ] = 4,
    seed: Seed = 1,
    rules: Rules = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    patience: Patience = _PATIENCE,
    as_json: Json = False,
) -> None:
    """Play whole campaigns between two bots: who wins, and does the last battle still matter?"""
    from kubosen.files.campaigns import read_campaign
    from kubosen.lab.campaigns import Campaigns
    from kubosen.lab.pairing import Entrant, Pairing

    with mistakes():
        whole = read_campaign(name, rules)
        pairing = Pairing(whole.battles[0], Entrant.named(japan), Entrant.named(us), patience)
        study = Campaigns(whole, pairing, seed, campaigns, refights)
        _play(study, jobs, scheduler)
    _show(study, as_json)
