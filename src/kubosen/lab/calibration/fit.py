"""How well the trials match the record, and how near the tables must come."""

from collections.abc import Sequence
from statistics import fmean
from typing import Final, Literal

from msgspec import Struct

from kubosen.lab.calibration.figures import Figure, PastAction, PastStrike, StrickenShip
from kubosen.model.terms import SIDES

FEWEST_BOMBERS: Final = 6
LIKELY: Final = 0.1
_SUMMED: Final = ("bomb_hits", "torpedo_hits", "attackers_lost")
_EXPLAINED: Final = ("bomb_hits", "attackers_lost")
_SUM_WITHIN: Final = 0.25
_SIDE_SUM_WITHIN: Final = 0.4
_HITS_INSIDE: Final = 0.85
_VARIANCE: Final = 0.6
_SUNK_INSIDE: Final = 0.8
_SUNK_WITHIN: Final = 0.3
_OUTCOMES_LIKELY: Final = 0.8


class Measure(Struct, frozen=True):
    """`game` set against `record`: two sums, a count out of a count, or a share of variance."""

    kind: Literal["sum", "inside", "variance", "likely"]
    figure: str
    game: float
    record: float
    target: float
    side: str = ""

    @property
    def value(self) -> float:
        return self.game / self.record - (self.kind == "sum")

    @property
    def met(self) -> bool:
        return abs(self.value) <= self.target if self.kind == "sum" else self.value >= self.target


def of_strikes(strikes: Sequence[PastStrike]) -> list[Measure]:
    large = [strike for strike in strikes if strike.bombers >= FEWEST_BOMBERS]
    measures = []
    for name in _SUMMED:
        measures.append(_sum(name, [s.figures[name] for s in large], _SUM_WITHIN))
        for side in SIDES:
            own = [s.figures[name] for s in large if s.attacker is side]
            measures.append(_sum(name, own, _SIDE_SUM_WITHIN, side))
    hits = [strike.figures[name] for strike in large for name in strike.possible]
    measures.append(_inside("hits", hits, _HITS_INSIDE))
    measures += [_variance(name, [s.figures[name] for s in large]) for name in _EXPLAINED]
    return _measurable(measures)


def of_actions(actions: Sequence[PastAction]) -> list[Measure]:
    sunk = [figure for action in actions for figure in action.figures.values()]
    name = "ships_sunk"
    return _measurable([_sum(name, sunk, _SUNK_WITHIN), _inside(name, sunk, _SUNK_INSIDE)])


def of_casualties(ships: Sequence[StrickenShip]) -> list[Measure]:
    chances = [ship.chance(ship.record) for ship in ships if ship.judged and ship.record]
    likely = sum(chance >= LIKELY for chance in chances)
    return _measurable([Measure("likely", "fate", likely, len(chances), _OUTCOMES_LIKELY)])


def _measurable(measures: list[Measure]) -> list[Measure]:
    """Nothing can be said against a record that is blank, or all zeros."""
    return [measure for measure in measures if measure.record]


def _pairs(figures: list[Figure]) -> list[tuple[float, int]]:
    return [(f.mean, f.record) for f in figures if f.record is not None]


def _sum(name: str, figures: list[Figure], within: float, side: str = "") -> Measure:
    pairs = _pairs(figures)
    return Measure("sum", name, sum(p[0] for p in pairs), sum(p[1] for p in pairs), within, side)


def _inside(name: str, figures: list[Figure], share: float) -> Measure:
    return Measure("inside", name, sum(f.inside for f in figures), len(_pairs(figures)), share)


def _variance(name: str, figures: list[Figure]) -> Measure:
    """R² of the means as they stand, with no line fitted through them."""
    pairs = _pairs(figures)
    centre = fmean(record for _, record in pairs) if pairs else 0.0
    total = sum((record - centre) ** 2 for _, record in pairs)
    missed = sum((record - mean) ** 2 for mean, record in pairs)
    return Measure("variance", name, total - missed, total, _VARIANCE)
