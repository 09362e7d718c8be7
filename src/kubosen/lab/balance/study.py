"""`kubosen balance`: what is played, and in what order. It can be judged at any moment."""

from pathlib import Path
from typing import Final, Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from kubosen.files.text import fold
from kubosen.lab.balance.bench import Bench, Series
from kubosen.lab.balance.trial import Trial, against_the_captain, scores
from kubosen.lab.balance.tricks import FULL_TRIAL, LOOK, Race
from kubosen.lab.batch import Batch, Venue
from kubosen.lab.errors import LabError
from kubosen.lab.job import Doing
from kubosen.lab.par import even_par, is_fair, is_lopsided
from kubosen.lab.report.findings import Details, Findings
from kubosen.lab.run import Progress, sitting
from kubosen.lab.stats import Estimate
from kubosen.lab.summary import Summary
from kubosen.lab.telling import LabPar, Told
from kubosen.model.battle import Battle
from kubosen.model.scenario import VictoryLevels
from kubosen.model.terms import SIDES, Side
from kubosen.words.messages import DEFAULT_LANGUAGE

Part = Literal["captains", "tricks", "dummies", "ensign", "random"]
PARTS: Final[tuple[Part, ...]] = get_args(Part)
# The least that the captain should score against each, and its games for one of the captains'.
RIVALS: Final[dict[Part, tuple[float, float]]] = {"ensign": (0.5, 0.1), "random": (0.9, 0.05)}
_CONFIRMING: Final = 0.4  # of the captains' games


class Plan(Struct, frozen=True):
    parts: tuple[Part, ...] = ("captains", "tricks")
    games: int = 1000
    trick_games: int = FULL_TRIAL
    thorough: bool = False
    seed: int = 1


QUICK: Final = Plan(games=200, trick_games=40)


def parts_named(text: str) -> tuple[Part, ...]:
    names = fold(text).replace(",", " ").split()
    if not names or not {*names} <= {*PARTS, "all"}:
        raise LabError(f"--parts takes some of {','.join(PARTS)}, or all, and not {text!r}.")
    return tuple(part for part in PARTS if part in names or "all" in names)


class Balance:
    """With `details`, the captains' games are also gathered for a report."""

    def __init__(self, battle: Battle, plan: Plan, details: bool = False) -> None:
        self.battle, self.plan, self._details = battle, plan, details
        self.captains = Series(against_the_captain(battle))
        self.summary, self.findings = Summary(), Findings()
        self.par: LabPar | None = None
        self.fitted_on = 0  # the captains' first games. The rest confirm it
        self.race: Race | None = None
        self.bare: dict[Side, Series] = {}  # by the side that has no dummies
        self.rivals: dict[tuple[Part, Side], Series] = {}  # by the rival and his side
        self.doing: Doing = "par"
        self.played, self.finished = 0, False
        self._wanted: dict[Series, int] = {}
        self._choose()

    def _choose(self) -> None:
        plan, battle = self.plan, self.battle
        in_full = {"captains", "dummies"} & {*plan.parts}
        self._wanted[self.captains] = plan.games if in_full else LOOK * ("tricks" in plan.parts)
        if "tricks" in plan.parts:
            self.race = Race(battle, plan.trick_games, plan.thorough)
        for side in SIDES:
            if "dummies" in plan.parts and any(z.dummies for z in battle.scenario.of(side).zones):
                self.bare[side] = Series(against_the_captain(_without_dummies(battle, side)))
                self._wanted[self.bare[side]] = plan.games
            for rival in filter(RIVALS.__contains__, plan.parts):
                series = self.rivals[rival, side] = Series(against_the_captain(battle, rival, side))
                self._wanted[series] = max(2, round(plan.games * RIVALS[rival][1]))

    @property
    def batch(self) -> Batch:
        """Enough of one to choose the workers by."""
        return Batch((self.captains.pairing,), self.plan.seed, self.planned)

    @property
    def planned(self) -> int:
        left = sum(max(0, count - len(each.trials)) for each, count in self._wanted.items())
        return self.played + left + (self.race.games_left() if self.race else 0)

    @property
    def confirming(self) -> list[Trial]:
        return self.captains.trials[self.fitted_on :] if self.par else []

    @property
    def confirmation(self) -> Estimate:
        """Japan's score under the par that was found, in games that had no say in it."""
        assert self.par
        return scores(self.confirming, self._under(self.par.value)).share()

    @property
    def own_score(self) -> Estimate:
        """Japan's, under the battle's own par."""
        return scores(self.captains.trials, self.battle.scenario.victory).share()

    @property
    def levels(self) -> VictoryLevels:
        """What all else is judged by: the battle's own par if that is fair, or the one found."""
        if self.par and not is_fair(self.own_score):
            return self._under(self.par.value)
        return self.battle.scenario.victory

    def _under(self, par: int) -> VictoryLevels:
        return replace(self.battle.scenario.victory, par=par)

    def run(self, workers: Venue, progress: Progress) -> bool:
        """Whether all was played. Ctrl-C stops it, and keeps the games so far."""
        planned = self.planned

        def counted(details: Details | None) -> None:
            nonlocal planned
            self.played += 1
            if details:
                self.summary.add(details.outcome)
                self.findings.add(details)
            planned = self.planned if self.played % LOOK == 0 else max(planned, self.played)
            progress.show(self.played, planned)

        with sitting(workers, progress) as interrupt:
            self._play(Bench(workers, self.plan.seed, interrupt, counted))
            self.finished = True
        return self.finished

    def write_report(self, path: Path, verdict: Told, language: str = DEFAULT_LANGUAGE) -> None:
        if self.summary.games:
            from kubosen.lab.report.files import write_report  # Matplotlib takes a second to load

            batch = self.captains.pairing, self.plan.seed, self._wanted[self.captains]
            write_report(path, *batch, self.summary, self.findings, verdict, language)

    def _play(self, bench: Bench) -> None:
        bench.seat([self.captains], self._details)
        if "captains" in self.plan.parts:
            self._find_par(bench)
        bench.play({self.captains: self._wanted[self.captains]})
        if self.race:
            self.doing = "tricks"
            bench.play({self.captains: LOOK})
            # One trick reads the score, so they play under the par that they are judged by.
            scenario = replace(self.battle.scenario, victory=self.levels)
            battle = Battle(scenario, self.battle.rules, self.battle.map)
            self.race = Race(battle, self.plan.trick_games, self.plan.thorough)
            self.race.run(bench, self.captains.trials)
        if rest := [*self.bare.values(), *self.rivals.values()]:
            self.doing = "rest"
            bench.seat(rest)
            bench.play({series: self._wanted[series] for series in rest})

    def _find_par(self, bench: Bench) -> None:
        """A par that fails on new seeds is found once more from all the games, and tried again."""
        fresh = max(1, round(self.plan.games * _CONFIRMING))
        for count in (self.plan.games - fresh, self.plan.games):
            self._wanted[self.captains] = count + fresh
            bench.play({self.captains: count})
            self.par = even_par(
                (trial.lead for trial in self.captains.trials), self.battle.scenario.victory
            )
            self.fitted_on, self.doing = count, "confirm"
            bench.play({self.captains: count + fresh})
            if not is_lopsided(self.confirmation):
                return


def _without_dummies(battle: Battle, side: Side) -> Battle:
    entry = getattr(battle.scenario, side.value)
    bare = replace(entry, zones=tuple(replace(zone, dummies=0) for zone in entry.zones))
    return Battle(replace(battle.scenario, **{side.value: bare}), battle.rules, battle.map)
