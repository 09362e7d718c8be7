"""The battle's hours along the foot of a graph."""

from typing import Final

from kubosen.afteraction.words import Words
from kubosen.model.terms import RETURN_PHASE

_PHASES: Final = RETURN_PHASE + 1
_HOUR_PIXELS: Final = 47
APART: Final = 22  # pixels between badges


class TimeAxis:
    def __init__(self, words: Words, turns: int, left: int, right: int) -> None:
        self._left, self._right = left, right
        self._phase = (right - left) / (turns * _PHASES)
        self.turn_width = self._phase * _PHASES
        starts = {turn: self.x((turn - 1) * _PHASES) for turn in range(1, turns + 1)}
        self.nights = [x for turn, x in starts.items() if words.battle.is_night(turn)]
        self.hours = []
        last_day = ""
        for turn in range(1, turns + 1, -(-turns // ((right - left) // _HOUR_PIXELS))):
            day = words.time("day", turn)
            self.hours.append((starts[turn], words.time("hour", turn), day * (day != last_day)))
            last_day = day

    def x(self, phases: float) -> float:
        """After so many phases."""
        return round(self._left + phases * self._phase, 1)

    def badges(self, times: list[float]) -> list[tuple[float, float]]:
        """For times in order: where each was, and where its badge has room."""
        places: list[float] = []
        for time in times:
            places.append(max([self.x(time), *(place + APART for place in places[-1:])]))
        places = [min(x, self._right - APART * n) for n, x in enumerate(reversed(places))][::-1]
        return [(self.x(time), place) for time, place in zip(times, places, strict=True)]
