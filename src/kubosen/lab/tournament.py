"""Every bot against every other, with sides swapped on the same seeds."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import permutations
from statistics import fmean
from typing import Any

from kubosen.files.errors import printable
from kubosen.lab.batch import Batch
from kubosen.lab.outcome import Outcome
from kubosen.lab.pairing import Entrant, Pairing
from kubosen.lab.printing import table
from kubosen.lab.stats import Estimate, Sums
from kubosen.lab.summary import plain
from kubosen.lab.words import count, figure, figure_range, percent, percent_range
from kubosen.model.battle import Battle
from kubosen.model.terms import JAPAN, SIDES, US, Side

_HEAD = ("Won", "Drawn", "Lost", "Score", "95% interval", "As Japan", "As US")


class Results:
    """One bot's results, against one other or against all."""

    def __init__(self) -> None:
        self.results: Counter[float] = Counter()
        self.by_side = {side: Sums() for side in SIDES}
        self._by_seed = Sums()
        self.lead = Sums()  # in points. Par drops out, since each seed is played from both sides

    def add_round(self, games: list[tuple[Side, Outcome]]) -> None:
        # Games on one seed share their dice, so together they are one observation.
        scores = [(side, outcome.score(side)) for side, outcome in games]
        self._by_seed.add(fmean(score for _, score in scores))
        self.lead.add(fmean(o.measures["margin"] * (1 if s is JAPAN else -1) for s, o in games))
        for side, score in scores:
            self.results[score] += 1
            self.by_side[side].add(score)

    def score(self) -> Estimate:
        return self._by_seed.share(self.results.total() // self._by_seed.count)

    def to_dict(self) -> dict[str, Any]:
        return {
            "won": self.results[1],
            "drawn": self.results[0.5],
            "lost": self.results[0],
            "score": plain(self.score()),
            "lead": plain(self.lead.mean()),
            **{f"as_{side}": plain(self.by_side[side].share()) for side in SIDES},
        }

    def cells(self) -> tuple[str, ...]:
        return (
            *(str(self.results[score]) for score in (1, 0.5, 0)),
            f"{self.score().value:.1%}",
            percent_range(self.score()),
            *(percent(self.by_side[side].share().value) for side in SIDES),
        )


class Tournament:
    """`games` is for each pair in each battle, and must be even."""

    def __init__(
        self,
        battles: Sequence[Battle],
        players: Sequence[Entrant],
        seed: int,
        games: int,
        patience: float,
    ) -> None:
        self._battles, self.rounds = battles, 0
        pairs = list(permutations(players, 2))
        pairings = [
            Pairing(battle, japan, us, patience) for battle in battles for japan, us in pairs
        ]
        self.batch = Batch(tuple(pairings), seed, games // 2)
        # By bot and opponent, with "" for all opponents.
        self._records: defaultdict[tuple[str, str], Results] = defaultdict(Results)

    def fold(self, played: list[Outcome]) -> None:
        games: defaultdict[tuple[str, str], list[tuple[Side, Outcome]]] = defaultdict(list)
        for pairing, outcome in zip(self.batch.pairings, played, strict=True):
            for side, bot, other in (
                (JAPAN, pairing.japan, pairing.us),
                (US, pairing.us, pairing.japan),
            ):
                for opponent in (other.name, ""):
                    games[bot.name, opponent].append((side, outcome))
        for key, outcomes in games.items():
            self._records[key].add_round(outcomes)
        self.rounds += 1

    def _ranking(self) -> list[str]:
        names = [bot for bot, opponent in self._records if not opponent]
        return sorted(names, key=lambda bot: -self._records[bot, ""].score().value)

    def _pairs(self) -> list[tuple[str, str]]:
        ranking = self._ranking()
        return [(bot, other) for n, bot in enumerate(ranking) for other in ranking[n + 1 :]]

    def to_dict(self) -> dict[str, Any]:
        return {
            "scenarios": [battle.scenario.id for battle in self._battles],
            "rules": self._battles[0].rules.name,
            "seed": self.batch.seed,
            "games": self.rounds * len(self.batch.pairings),
            "standings": [{"bot": b} | self._records[b, ""].to_dict() for b in self._ranking()],
            "pairs": [
                {"bot": bot, "against": other} | self._records[bot, other].to_dict()
                for bot, other in self._pairs()
            ],
        }

    def to_text(self) -> str:
        names = printable(", ".join(battle.scenario.name for battle in self._battles))
        each = count(2 * self.rounds * len(self._battles), "game")
        parts = [f"{names}\n{each} for each pair, seed {self.batch.seed}. A draw counts as half."]
        standings = [(bot, *self._records[bot, ""].cells()) for bot in self._ranking()]
        parts.append(table([("Bot", *_HEAD), *standings]))
        if len(standings) > 2:
            pairs = [(*pair, *self._records[pair].cells()) for pair in self._pairs()]
            parts.append(table([("Bot", "Against", *_HEAD), *pairs], left=(0, 1)))
        else:
            lead = self._records[standings[0][0], ""].lead.mean()
            points = f"{figure(lead.value, '+')} points a game ({figure_range(lead, '+')})"
            parts.append(printable(f"The mean lead of {standings[0][0]} is {points}."))
        return "\n\n".join(parts)
