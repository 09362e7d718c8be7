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

    def spend(self, key: Hashable) -> None:
        now = self.clock()
        left, then = self._buckets.get(key, (self._most, now))
        left = min(self._most, left + (now - then) / self._each)
        if left < 1:
            wait = math.ceil((1 - left) * self._each)
            raise Problem(self._problem, most=self._most, seconds=wait)
        self._buckets[key] = (left - 1, now)
        self._buckets.move_to_end(key)
        if len(self._buckets) > _MOST_KEYS:
            self._buckets.popitem(last=False)
