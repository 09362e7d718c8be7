"""What a server asks of the lab's process, and what it hears back."""

from pathlib import Path
from typing import Final, Literal

from msgspec import Struct

from kubosen.lab.telling import Told
from kubosen.model.battle import Battle

Doing = Literal["waiting", "starting", "par", "confirm", "tricks", "rest", "compare", "report"]
REPORT: Final = "report"  # the page that links to the others


class Job(Struct, frozen=True):
    """One battle is balanced, and more are compared. A sweep has a `key`, and its `values`."""

    battles: tuple[Battle, ...]
    quick: bool
    language: str  # of the replays
    key: str = ""
    values: tuple[str, ...] = ()


class Errand(Struct, frozen=True):
    job: Job
    workers: int
    folder: Path  # for the pages


class News(Struct, frozen=True):
    doing: Doing = "waiting"
    games: int = 0
    planned: int = 1
    told: dict[str, Told] = {}  # by language
    finished: bool = False  # every game was played
