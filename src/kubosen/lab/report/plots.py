"""The report's plots, but for the map."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import ceil
from typing import Any

from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from kubosen.lab.outcome import MEASURES, NAMES
from kubosen.lab.report.canvas import COLOURS, WIDTH, svg
from kubosen.lab.report.chits import EDGES
from kubosen.lab.report.findings import LOSSES, Findings
from kubosen.lab.stats import Sums
from kubosen.lab.words import count
from kubosen.model.battle import Battle
from kubosen.model.terms import JAPAN, SIDES, Side

_MOST_BARS = 40
Row = tuple[str, str, Sums]  # a label, a colour's name, and Japan's scores


def _shares(axes: Axes, label: str = "") -> None:
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set_ylabel(label)


def _histogram(axes: Axes, parts: Mapping[str, Counter[int]], unit: int = 1) -> None:
    """Bars stacked by colour. `unit` is the step in which the values go."""
    values = [value for part in parts.values() for value in part]
    games = sum(part.total() for part in parts.values())
    width = unit * ceil((max(values) - min(values) + unit) / unit / _MOST_BARS)
    below: Counter[int] = Counter()
    for colour, part in parts.items():
        bars: Counter[int] = Counter()
        for value, times in sorted(part.items()):
            bars[value // width * width] += times
        axes.bar(
            [start + (width - unit) / 2 for start in bars],
            [times / games for times in bars.values()],
            width * 0.88,
            [below[start] / games for start in bars],
            color=COLOURS[colour],
        )
        below += bars


def margins(battle: Battle, findings: Findings) -> Markup:
    figure, levels = Figure((WIDTH, 2.7)), battle.scenario.victory
    axes = figure.subplots()
    parts: dict[str, Counter[int]] = {}
    for margin, times in sorted(findings.spreads["margin"].items()):
        colour = ("japan" if margin > 0 else "us") + "-pale" * (abs(margin) < levels.decisive)
        colour = colour if abs(margin) >= levels.marginal else "draw"
        parts.setdefault(colour, Counter())[margin] = times
    _histogram(axes, parts)
    axes.axvline(0, color=COLOURS["ink"], linewidth=0.8)
    _shares(axes, "Games")
    axes.set_xlabel("←  US ahead          Margin of victory, in points          Japan ahead  →")
    return svg(figure, "Games by margin of victory")


def losses(battle: Battle, findings: Findings, history: Mapping[str, int]) -> Markup:
    carriers = any(card.kind.role == "carrier" for card in battle.ships.values())
    keys = [key for key in LOSSES if carriers or "carriers" not in key]
    figure, year = Figure((WIDTH, 1.1 * len(keys))), battle.scenario.start.year
    for axes, key in zip(figure.subplots(len(keys) // 2, 2).flat, keys, strict=True):
        side, spread = key.partition("_")[0], findings.spreads[key]
        unit = battle.rules.pieces.step_aircraft if "aircraft" in key else 1
        _histogram(axes, {f"{side}-pale": spread}, unit)
        if key in history:
            axes.axvline(history[key], color=COLOURS["ink"], linewidth=1.6)
            place = (history[key], 0.92)
            axes.annotate(
                f" {year}: {history[key]}", place, xycoords=("data", "axes fraction"), weight="bold"
            )
        most = max(*spread, history.get(key, 0), 4 * unit)
        axes.set_xlim(-0.6 * unit, most * 1.2)
        axes.margins(y=0.18)
        axes.set_title(MEASURES[key], color=COLOURS[side])
        _shares(axes, "Games" * (side == "japan"))
    return svg(figure, f"Carriers, ships and aircraft lost by each side, beside those of {year}")


def _by_turn(axes: Axes, battle: Battle, shares: Mapping[Side, Sequence[float]]) -> None:
    """A line for each side from the start to the end of each turn, with the nights shaded."""
    turns = battle.scenario.turns
    for turn in range(1, turns + 1):
        if battle.is_night(turn):
            axes.axvspan(turn - 0.51, turn + 0.51, color=COLOURS["night"], linewidth=0, zorder=0)
    for side, line in shares.items():
        mark, dash = ("o", "-") if side is JAPAN else ("s", "--")
        style: dict[str, Any] = {"color": COLOURS[side], "label": NAMES[side], "clip_on": False}
        axes.plot(range(1, turns + 1), line, mark + dash, markersize=4.5, **style)
    _shares(axes)
    axes.xaxis.set_major_locator(MaxNLocator(18, integer=True, min_n_ticks=1))
    axes.set(xlim=(0.5, turns + 0.5), ylim=(0, 1), xlabel="By the end of turn (nights shaded)")
    axes.legend()


def _so_far(battle: Battle, turns: Counter[int]) -> list[float]:
    running = accumulate(turns[turn + 1] for turn in range(battle.scenario.turns))
    return [times / turns.total() for times in running]


def firsts(battle: Battle, findings: Findings) -> Markup:
    figure = Figure((WIDTH, 2.9))
    panels = {
        "Games in which a side has found an enemy fleet": findings.contacts,
        "Games in which it has struck one": findings.strikes,
    }
    for axes, (title, turns) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        _by_turn(axes, battle, {side: _so_far(battle, turns[side]) for side in SIDES})
        axes.set_title(title, pad=10)
    return svg(figure, "When each side makes its first contact and its first strike")


def dummies(battle: Battle, findings: Findings) -> Markup:
    figure = Figure((WIDTH, 2.6))
    axes = figure.subplots()
    lives = {side: turns for side, turns in findings.dummies.items() if turns}
    _by_turn(axes, battle, {s: [1 - gone for gone in _so_far(battle, lives[s])] for s in lives})
    axes.set_title("Dummies that have never been unmasked", pad=10)
    return svg(figure, "The share of each side's dummies not yet unmasked, by turn")


def _scores(axes: Axes, title: str, rows: Sequence[Row], overall: float) -> None:
    """Japan's score in each group of games, with its interval."""
    for n, (_, colour, scores) in enumerate(rows):
        if interval := scores.share().interval:
            score = scores.share().value
            axes.plot(interval, (n, n), color=COLOURS[colour], linewidth=2, clip_on=False)
            axes.plot(score, n, "o", color=COLOURS[colour], markersize=7, clip_on=False)
            axes.text(score, n - 0.2, f"{score:.0%}", ha="center", size=8.5, weight="bold")
    labels = [f"{label}\n{count(scores.count, 'game')}" for label, _, scores in rows]
    axes.set_yticks(range(len(rows)), labels)
    axes.axvline(overall, color=COLOURS["draw"], linestyle=":", zorder=1)
    axes.set(xlim=(-0.05, 1.05), ylim=(len(rows) - 0.5, -0.6), xticks=(0, 0.25, 0.5, 0.75, 1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(False)
    axes.set_title(title)


def striking_first(findings: Findings, overall: float) -> Markup:
    figure = Figure((WIDTH, 2.7))
    groups = (
        ("japan", "Japan", "japan"),
        ("both", "Both at once", "faint"),
        ("us", "The US", "us"),
        ("neither", "Neither", "faint"),
    )
    panels = {
        "First to strike any fleet": findings.after_first,
        "First to strike a carrier's fleet": findings.after_first_on_carriers,
    }
    for axes, (title, scores) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        _scores(axes, title, [(name, ink, scores[key]) for key, name, ink in groups], overall)
        axes.set_xlabel("Japan's score")
    return svg(figure, "Japan's score by which side struck first")


def chit_order(findings: Findings, overall: float) -> Markup:
    figure, scores = Figure((WIDTH, 4.3)), findings.chits.scores
    groups = ((1, "Japan more", "japan"), (0, "Even", "faint"), (-1, "US more", "us"))
    for n, axes in enumerate(figure.subplots(2, 2).flat):
        _scores(axes, EDGES[n], [(name, ink, scores[n, who]) for who, name, ink in groups], overall)
        axes.set_xlabel("Japan's score" * (n > 1))
    return svg(figure, "Japan's score by which side the chits favoured")


def twins(findings: Findings) -> Markup:
    figure, pairs = Figure((WIDTH / 2, 3.3)), findings.chits.twins
    axes = figure.subplots()
    reach = 1.08 * max(1, *(abs(margin) for pair in pairs for margin in pair))
    axes.axline((0, 0), slope=1, color=COLOURS["gold"], linewidth=1.2)
    axes.axhline(0, color=COLOURS["draw"], linewidth=0.8)
    axes.axvline(0, color=COLOURS["draw"], linewidth=0.8)
    axes.plot(*zip(*pairs, strict=True), "o", color=COLOURS["ink"], markersize=3.5, alpha=0.5)
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach), xlabel="Japan's margin in a game")
    axes.set_ylabel("In its twin")
    axes.grid(False)
    return svg(figure, "The margins of pairs of games that drew the same chits")
