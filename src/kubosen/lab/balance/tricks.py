"""The cheap tricks, from both seats. Games go to those that might be cheap wins."""

from collections.abc import Sequence
from math import sqrt
from typing import Final, Literal

from kubosen.bots.tricks import TRICKS
from kubosen.lab.balance.bench import Bench, Series
from kubosen.lab.balance.trial import Trial, against_the_captain, scores
from kubosen.lab.stats import Estimate
from kubosen.model.battle import Battle
from kubosen.model.terms import SIDES, Side

CHEAP_WIN: Final = 0.6
FULL_TRIAL: Final = 200  # games in which a trick may not score more than that
LOOK: Final = 10  # games between one look at a trick and the next
_SURE: Final = 2.5  # standard errors from a cheap win, at which a trick is settled early
_AT_ONCE: Final = 4
_IN_FULL: Final = 10  # tricks that there are games for, after a first look at all

Standing = Literal["idle", "cheap", "open", "fails"]


class Attempt(Series):
    """One trick from one seat."""

    def __init__(self, battle: Battle, name: str, side: Side) -> None:
        super().__init__(against_the_captain(battle, name, side))
        self.name, self.side = name, side
        self.idle = False  # as when a side has no convoy to send home

    @property
    def score(self) -> Estimate:
        return scores(self.trials, self.pairing.battle.scenario.victory, self.side).share()

    @property
    def lead(self) -> float:
        """Over a cheap win, in standard errors."""
        return (self.score.value - CHEAP_WIN) * sqrt(len(self.trials) / CHEAP_WIN / (1 - CHEAP_WIN))

    @property
    def standing(self) -> Standing:
        """`open` is for one whose games were too few to tell."""
        score = self.score
        low, high = score.interval or (0, 1)
        if self.idle:
            return "idle"
        if score.value > CHEAP_WIN:
            return "cheap" if low > 0.5 else "open"
        enough = len(self.trials) >= FULL_TRIAL or self.lead <= -_SURE
        return "fails" if enough or high <= CHEAP_WIN else "open"


class Race:
    """With `thorough`, every trick that changes anything gets all its `games`."""

    def __init__(self, battle: Battle, games: int, thorough: bool) -> None:
        self.attempts = [Attempt(battle, name, side) for name in TRICKS for side in SIDES]
        self.games, self._thorough = games, thorough
        self._budget = len(self.attempts) * min(LOOK, games) + _IN_FULL * games

    def run(self, bench: Bench, usual: Sequence[Trial]) -> None:
        """`usual` has the captains' first games."""
        bench.seat(self.attempts)
        first = min(LOOK, self.games)
        for n in range(0, len(self.attempts), _AT_ONCE):
            group = self.attempts[n : n + _AT_ONCE]
            bench.play(dict.fromkeys(group, first))
            for attempt in group:
                attempt.idle = attempt.trials == usual[:first]
        while self.games_left():
            likeliest = sorted(self._unsettled(), key=lambda attempt: -attempt.lead)[:_AT_ONCE]
            bench.play({each: min(len(each.trials) + LOOK, self.games) for each in likeliest})

    def games_left(self) -> int:
        """At most."""
        needed = sum(self.games - len(attempt.trials) for attempt in self._unsettled())
        spare = self._budget - sum(len(attempt.trials) for attempt in self.attempts)
        return needed if self._thorough else max(0, min(needed, spare))

    def _unsettled(self) -> list[Attempt]:
        return [
            attempt
            for attempt in self.attempts
            if not attempt.idle
            and len(attempt.trials) < self.games
            and (self._thorough or abs(attempt.lead) < _SURE)
        ]
