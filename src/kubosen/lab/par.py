"""Finding the par that makes a battle even."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from kubosen.lab.stats import Estimate, Sums
from kubosen.lab.telling import LabPar
from kubosen.model.scenario import VictoryLevels
from kubosen.model.terms import JAPAN, Side

FAIR = (0.42, 0.58)  # Japan's score between captains
_WIDEST = 0.25


def score(lead: int, levels: VictoryLevels, side: Side = JAPAN) -> float:
    """1 for a win and a half for a draw. A lead is Japan's points less the US's, before par."""
    margin = lead - levels.par
    return 0.5 if abs(margin) < levels.marginal else float((margin > 0) == (side is JAPAN))


def even_par(each: Iterable[int], levels: VictoryLevels) -> LabPar:
    """The par that brings Japan's score nearest a half, in games with these leads.

    Its interval has every par at which these games could have come from an even battle.
    """
    leads = Counter(each)
    pars = range(min(leads) - levels.marginal, max(leads) + levels.marginal + 1)

    def at(par: int) -> Estimate:
        under = replace(levels, par=par)
        return Sums.of(score(lead, under) for lead in leads.elements()).share()

    def ends(par: int) -> tuple[float, float]:
        return at(par).interval or (0, 1)

    # Japan's score falls as par rises. Where it stays at a half for a while, take the middle.
    first = pars.start + bisect_left(pars, True, key=lambda par: at(par).value <= 0.5)
    last = pars.start + bisect_left(pars, True, key=lambda par: at(par).value < 0.5) - 1
    value = min(first, last, key=lambda par: abs(at(par).value - 0.5))
    value = (first + last) // 2 if first < last else value
    low = pars.start + bisect_left(pars, True, key=lambda par: ends(par)[0] <= 0.5)
    high = pars.start + bisect_left(pars, True, key=lambda par: ends(par)[1] < 0.5) - 1
    return LabPar(value, min(low, value), max(high, value), levels.par)


def is_fair(score: Estimate) -> bool:
    return FAIR[0] <= score.value <= FAIR[1]


def is_even(score: Estimate) -> bool:
    """On the mark, in enough games to mean something."""
    low, high = score.interval or (0, 1)
    return is_fair(score) and high - low <= _WIDEST


def is_lopsided(score: Estimate) -> bool:
    """Off the mark, and by more than luck."""
    low, high = score.interval or (0, 1)
    return not (is_fair(score) or low <= 0.5 <= high)
