"""Results for a terminal. Plain text, so that they paste anywhere and load nothing."""

import textwrap
import unicodedata
from collections.abc import Sequence

from kubosen.files.errors import printable
from kubosen.lab.outcome import MEASURES
from kubosen.lab.pairing import Pairing
from kubosen.lab.summary import Summary
from kubosen.lab.telling import Told
from kubosen.lab.words import count, figure, figure_range, percent, percent_range, rules_name
from kubosen.model.battle import Battle

HEADINGS = {"fault": "What is wrong", "doubt": "Worth a look", "good": "What is sound"}
_COLUMNS = 96


def table(rows: Sequence[Sequence[str]], left: Sequence[int] = (0,)) -> str:
    """Columns flush right, but for those named."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        gaps = [" " * (width - width_of(cell)) for cell, width in zip(row, widths, strict=True)]
        padded = [c + gaps[n] if n in left else gaps[n] + c for n, c in enumerate(row)]
        lines.append("   ".join(padded).rstrip())
    return "\n".join(lines)


def width_of(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def heading(battle: Battle, games: int, seed: int) -> str:
    chosen = "".join(f", what if: {name}" for name in battle.scenario.chosen)
    title = printable(f"{battle.scenario.name}, rules: {rules_name(battle.rules)}{chosen}")
    return f"{title}\n{count(games, 'game')}, seed {seed}"


def simulation(pairing: Pairing, seed: int, summary: Summary) -> str:
    names = {
        "japan": f"Japan ({pairing.japan.name})",
        "us": f"US ({pairing.us.name})",
        "draw": "Draw",
    }
    wins = [("", "Games", "Share", "95% interval", "Decisive")]
    for result, name in names.items():
        rate, decisive = summary.rate(result), str(summary.decisive[result])
        shares = percent(rate.value), percent_range(rate)
        wins.append((name, str(summary.wins[result]), *shares, decisive * (result != "draw")))
    means = [("In a game", "Mean", "95% interval")]
    for key, name in MEASURES.items():
        means.append((name, figure(summary.mean(key).value), figure_range(summary.mean(key))))
    return f"{heading(pairing.battle, summary.games, seed)}\n\n{table(wins)}\n\n{table(means)}"


def told(title: str, what: Told) -> str:
    parts = [title]
    for level, words in HEADINGS.items():
        texts = [printable(found.text) for found in what.findings if found.level == level]
        items = [textwrap.fill(f"- {text}", _COLUMNS, subsequent_indent="  ") for text in texts]
        if items:
            parts.append("\n".join([f"{words}:", *items]))
    parts += [table([[each.title, *each.head[1:]], *each.rows]) for each in what.tables]
    return "\n\n".join(parts)
