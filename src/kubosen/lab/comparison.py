"""Variants of a battle played on the same seeds, each set against the first.

Dice are keyed by their place in the game, so two games on one seed share their chits and most
of their rolls. Differences are taken seed by seed, which cancels much of the luck.
"""

from collections.abc import Sequence
from typing import Any, Final, Literal

from msgspec import Struct

from kubosen.files.errors import printable
from kubosen.lab.batch import Batch
from kubosen.lab.outcome import MEASURES, Outcome
from kubosen.lab.pairing import Pairing
from kubosen.lab.printing import table
from kubosen.lab.stats import LEVEL, Estimate, Sums, holm
from kubosen.lab.summary import Summary, plain
from kubosen.lab.telling import LabFinding, Teller, Told
from kubosen.lab.variants import differences
from kubosen.lab.words import count, figure, percent_range
from kubosen.words.keys import key_trail

SCORE: Final = "japan_score"
_COMPARED: Final = (SCORE, *MEASURES)
_DIFFERENCES_SHOWN: Final = 30
_ENGLISH: Final = Teller()
Verdict = Literal["real", "maybe", "noise", "same"]


class Change(Struct, frozen=True):
    """`chance` is the p-value after allowing for every other change that was looked at."""

    measure: str
    before: float
    after: float
    by: Estimate
    chance: float
    verdict: Verdict

    def cells(self, tell: Teller = _ENGLISH) -> tuple[str, ...]:
        if self.measure == SCORE:
            ends = tell.span(self.by, "{:+.1%}".format)
            shown = f"{self.before:.1%}", f"{self.after:.1%}", f"{self.by.value:+.1%}", ends
        else:
            by = figure(self.by.value, "+"), tell.span(self.by, lambda end: figure(end, "+"))
            shown = figure(self.before), figure(self.after), *by
        return tell(f"measure.{self.measure}"), *shown, tell(f"verdict.{self.verdict}")


class Comparison:
    """With a `key` it is a sweep, and the names are that key's values."""

    def __init__(
        self,
        names: Sequence[str],
        pairings: Sequence[Pairing],
        seed: int,
        games: int,
        key: str = "",
    ) -> None:
        self.names, self.key = names, key
        self.batch = Batch(tuple(pairings), seed, games)
        self.summaries = [Summary() for _ in pairings]
        self._gaps = [{measure: Sums() for measure in _COMPARED} for _ in pairings]
        self._differed = [0] * len(pairings)

    @property
    def rounds(self) -> int:
        return self.summaries[0].games

    def fold(self, played: list[Outcome]) -> None:
        first = played[0]
        for n, outcome in enumerate(played):
            self.summaries[n].add(outcome)
            self._differed[n] += outcome != first
            self._gaps[n][SCORE].add(outcome.score() - first.score())
            for measure in MEASURES:
                self._gaps[n][measure].add(outcome.measures[measure] - first.measures[measure])

    def changes(self) -> dict[int, list[Change]]:
        """For each variant after the first. All of them are corrected as one family of tests."""
        tests = [(n, measure) for n in range(1, len(self.names)) for measure in _COMPARED]
        alone = [self._gaps[n][measure].p_value() for n, measure in tests]
        found: dict[int, list[Change]] = {}
        for (n, measure), single, chance in zip(tests, alone, holm(alone), strict=True):
            gaps = self._gaps[n][measure]
            verdict: Verdict = "real" if chance < LEVEL else "maybe" if single < LEVEL else "noise"
            before, after = (self._mean(which, measure) for which in (0, n))
            by = gaps.score_change() if measure == SCORE else gaps.mean()
            change = Change(measure, before, after, by, chance, verdict if gaps.squares else "same")
            found.setdefault(n, []).append(change)
        return found

    def _mean(self, n: int, measure: str) -> float:
        summary = self.summaries[n]
        return (summary.score.share() if measure == SCORE else summary.mean(measure)).value

    def to_dict(self) -> dict[str, Any]:
        pairing, changes = self.batch.pairings[0], self.changes()
        variants = [
            {"name": name, "scenario": self.batch.pairings[n].battle.scenario.id}
            | self.summaries[n].to_dict()
            | {
                "games_that_differ": self._differed[n],
                "changes": {
                    c.measure: plain(c.by) | {"p": round(c.chance, 6), "verdict": c.verdict}
                    for c in changes.get(n, ())
                },
                "real": [c.measure for c in changes.get(n, ()) if c.verdict == "real"],
            }
            for n, name in enumerate(self.names)
        ]
        return {
            "scenario": pairing.battle.scenario.id,
            "bots": {"japan": pairing.japan.name, "us": pairing.us.name},
            "seed": self.batch.seed,
            "games": self.rounds,
            **({"key": self.key} if self.key else {}),
            "variants": variants,
        }

    def to_text(self) -> str:
        pairing, changes = self.batch.pairings[0], self.changes()
        japan, us = pairing.japan.name, pairing.us.name
        heading = (
            f"{pairing.battle.scenario.name}: {japan} as Japan, {us} as the US",
            f"{count(self.rounds, 'game')} of each, seed {self.batch.seed}",
        )
        body = self._sweep(changes) if self.key else self._pair(changes[1])
        looked_at = sum(map(len, changes.values()))
        legend = (
            f"real: more than noise, even allowing for {looked_at} comparisons. maybe: only when "
            "taken alone,\nso try more games on a new seed. noise: no evidence either way. "
            "same: equal in every game.\nScores count a draw as half."
        )
        return "\n\n".join(("\n".join(map(printable, heading)), *body, legend))

    def _pair(self, changes: list[Change]) -> list[str]:
        keys = differences(*(pairing.battle for pairing in self.batch.pairings))
        if more := keys[_DIFFERENCES_SHOWN:]:
            keys[_DIFFERENCES_SHOWN:] = [f"and {len(more)} more"]
        lines = [f"A: {self.names[0]}", f"B: {self.names[1]}"]
        lines += [f"   {key}" for key in keys or ["The two are the same."]]
        head = ("In a game", "A", "B", "Change", "95% interval", "Verdict")
        rows = table([head, *(change.cells() for change in changes)], left=(0, 5))
        return ["\n".join(map(printable, lines)), rows, self._finding(1, changes)]

    def _sweep(self, changes: dict[int, list[Change]]) -> list[str]:
        head = ("Japan", "US", "Draw", "Score", "95% interval", "Change", "95% interval", "Verdict")
        rows: list[tuple[str, ...]] = [(self.key, *head)]
        for n, summary in enumerate(self.summaries):
            wins, score = map(str, summary.to_dict()["wins"].values()), summary.score.share()
            change = changes[n][0].cells()[3:] if n else ("", "", "")
            rows.append((self.names[n], *wins, f"{score.value:.1%}", percent_range(score), *change))
        parts = [
            f"Wins, Japan's score, and its change from the first value:\n{table(rows, (0, 8))}"
        ]
        for n, found in changes.items():
            title = printable(f"From {self.names[0]} to {self.names[n]}")
            notable = [change.cells() for change in found if change.verdict in ("real", "maybe")]
            parts.append(f"{title}: {self._finding(n, found)}\n{table(notable, (0, 5))}".rstrip())
        return parts

    def told(self, tell: Teller) -> Told:
        """For the page: what each variant does to the balance, and its table."""
        findings: list[LabFinding] = []
        tables = []
        for n, changes in self.changes().items() if self.rounds else ():
            names = {"a": self._name(0, tell), "b": self._name(n, tell)}
            score, code = changes[0], "no_shift" if self._differed[n] else "no_change"
            code = {"real": "shift", "maybe": "maybe_shift"}.get(score.verdict, code)
            _, before, after, _, span, _ = score.cells(tell)
            said = names | {"before": before, "after": after, "span": span, "games": self.rounds}
            findings.append(
                tell.finding("doubt" if code == "maybe_shift" else "good", code, **said)
            )
            if real := [c.cells(tell) for c in changes[1:] if c.verdict == "real"]:
                each = [tell("moved", name=c[0], before=c[1], after=c[2]) for c in real]
                findings.append(tell.finding("good", "also", changes=tell.listed(each), **names))
            tables.append(tell.table("changes", [[*c.cells(tell)] for c in changes], **names))
        return Told(findings, tables)

    def _name(self, n: int, tell: Teller) -> str:
        if not self.key:
            return tell(f"variant.{'b' if n else 'a'}")
        battle = self.batch.pairings[n].battle
        trails = (key_trail(it, self.key, tell.language) for it in (battle.scenario, battle.rules))
        if trail := next(filter(None, trails), None):
            return tell("variant.value", key=trail, value=self.names[n])
        return f"{self.key} = {self.names[n]}"

    def _finding(self, n: int, changes: list[Change]) -> str:
        if not self._differed[n]:
            return "Nothing changed: every game came out the same."
        real = [change for change in changes if change.verdict == "real"]
        differed = f"{self._differed[n]} of {count(self.rounds, 'game')} came out differently"
        if not real:
            return f"{differed}, but no change is more than noise."
        are = "is" if len(real) == 1 else "are"
        return f"{differed}, and {count(len(real), 'change')} {are} more than noise."
