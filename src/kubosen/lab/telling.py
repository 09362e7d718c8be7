"""What a study has to tell, in one language: findings first, and then tables."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from kubosen.lab.stats import Estimate
from kubosen.lab.words import percent
from kubosen.words.messages import DEFAULT_LANGUAGE, say, spoken

Gravity = Literal["fault", "doubt", "good"]


class LabFinding(Struct, frozen=True):
    level: Gravity
    code: str
    text: str


class LabTable(Struct, frozen=True):
    title: str
    head: list[str]
    rows: list[list[str]]


class LabPar(Struct, frozen=True):
    """The par that makes the battle even, its 95% interval, and the battle's own."""

    value: int
    low: int
    high: int
    current: int


class Told(Struct, frozen=True):
    """The findings that matter most are the first."""

    findings: list[LabFinding] = []
    tables: list[LabTable] = []
    par: LabPar | None = None


class Teller(Struct, frozen=True):
    language: str = DEFAULT_LANGUAGE

    def __call__(self, key: str, /, **details: object) -> str:
        """A message under `lab`. When `count` is 1, KEY_one comes first."""
        key = f"lab.{key}"
        if details.get("count") == 1 and f"{key}_one" in spoken(self.language):
            key = f"{key}_one"
        return say(key, self.language, **details)

    def finding(self, level: Gravity, code: str, **details: object) -> LabFinding:
        return LabFinding(level, code, opening(self(f"finding.{code}", **details)))

    def table(self, name: str, rows: list[list[str]], **details: object) -> LabTable:
        title, head = self(f"table.{name}.title", **details), self(f"table.{name}.head")
        return LabTable(opening(title), head.split("|"), rows)

    def span(self, estimate: Estimate, form: Callable[[float], str] = percent) -> str:
        if estimate.interval is None:
            return self("unknown")
        low, high = map(form, estimate.interval)
        return self("span", low=low, high=high)

    def share(self, estimate: Estimate) -> str:
        return self("share", value=percent(estimate.value), span=self.span(estimate))

    def listed(self, items: list[str]) -> str:
        return self("comma").join(items)


def opening(text: str) -> str:
    """With a capital, unless it begins with a key such as `victory.par`."""
    return text if " = " in text[: text.find(" ") + 3] else text[:1].upper() + text[1:]
