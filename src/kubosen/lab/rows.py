"""The CSV file: a row for each game, written as it comes."""

import csv
from pathlib import Path
from typing import Any, TextIO

from kubosen.lab.errors import writing
from kubosen.lab.outcome import MEASURES, Outcome
from kubosen.lab.pairing import Pairing
from kubosen.model.terms import SIDES

_FIRSTS = [f"{side}_first_{what}" for what in ("contact", "strike") for side in SIDES]
COLUMNS = (
    *("game", "seed", "scenario", "rules", "japan_bot", "us_bot", "winner", "level"),
    *MEASURES,
    *_FIRSTS,
    "struck_first",
)


def as_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running a designer's words as a formula."""
    text = " ".join(text.split())
    return f"'{text}" if text.startswith(tuple("=+-@＝＋－＠")) else text


class GameRows:
    """The file is opened with the first game, so a batch that cannot start destroys nothing."""

    def __init__(self, path: Path, pairing: Pairing, seed: int) -> None:
        battle = pairing.battle
        names = (battle.scenario.id, battle.rules.name, pairing.japan.name, pairing.us.name)
        self._path, self._fixed = path, (seed, *map(as_text, names))
        # Excel reads UTF-8 only after a byte-order mark, which plainer readers trip on.
        self._encoding = "utf-8" if "".join(names).isascii() else "utf-8-sig"
        self._file: TextIO | None = None

    def add(self, number: int, outcome: Outcome) -> None:
        with writing(self._path):
            if self._file is None:
                self._file = self._path.open("w", encoding=self._encoding, newline="")
                self._file.write(",".join(COLUMNS) + "\r\n")
            # Text is quoted, so that a spreadsheet that splits at semicolons cannot cut it.
            writer = csv.writer(self._file, quoting=csv.QUOTE_NONNUMERIC)
            writer.writerow([number, *self._fixed, *_cells(outcome)])
            self._file.flush()  # a batch that is killed keeps its rows

    def close(self) -> None:
        if self._file:
            with writing(self._path):
                self._file.close()


def _cells(outcome: Outcome) -> list[Any]:
    return [
        str(outcome.winner or "draw"),
        outcome.level,
        *(outcome.measures[key] for key in MEASURES),
        *(
            first[side][0] if side in first else ""
            for first in (outcome.first_contact, outcome.first_strike)
            for side in SIDES
        ),
        outcome.struck_first,
    ]
