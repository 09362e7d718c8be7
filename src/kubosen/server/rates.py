"""Limits on how often."""

import math
import time
from collections import OrderedDict
from collections.abc import Hashable
from typing import Final

from kubosen.server.problems import Problem

_MOST_KEYS: Final = 20_000


class Rate:
    """Allows each key `most` at once, and that many again in every `seconds`."""

    def __init__(self, problem: str, most: int, seconds: float) -> None:
        self._problem = problem
        self._most = most
        self._each = seconds / most
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()
        self.clock = time.monotonic

    def spend(self, key: Hashable, cost: float = 1) -> None:
        if (left := self._left(key)) < 1:
            wait = math.ceil((1 - left) * self._each)
            raise Problem(self._problem, most=self._most, seconds=wait)
        self.charge(key, cost)

    def charge(self, key: Hashable, cost: float) -> None:
        """For what is done before its cost is known. It may leave a debt."""
        self._buckets[key] = (self._left(key) - cost, self.clock())
        self._buckets.move_to_end(key)
        if len(self._buckets) > _MOST_KEYS:
            self._buckets.popitem(last=False)

    def _left(self, key: Hashable) -> float:
        now = self.clock()
        left, then = self._buckets.get(key, (self._most, now))
        return min(self._most, left + (now - then) / self._each)
