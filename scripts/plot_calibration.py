"""Draws docs/calibration.svg: each recorded figure against the game's mean and central 90% band."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from kubosen.files.rulesets import read_ruleset
from kubosen.lab.calibration.figures import Figure, PastAction, PastStrike
from kubosen.lab.calibration.fit import FEWEST_BOMBERS
from kubosen.lab.calibration.run import calibrate
from kubosen.model.terms import JAPAN, US, Side

TRIALS, SEED = 1000, 1
PLOT = Path(__file__).parent.parent / "docs" / "calibration.svg"
PAPER, INK = "#faf7ef", "#26303b"
STYLES = {JAPAN: ("#b5372b", "o", "Scored or lost by Japan"), US: ("#23558c", "s", "by the Allies")}
SHEETS = {
    "The Coral Sea and the Solomons, May to November 1942": ("air-strikes", "surface-actions"),
    "Other actions of 1942-43": ("other-strikes", "other-actions"),
}
TITLES = {
    "bomb_hits": "Bomb hits",
    "torpedo_hits": "Torpedo hits",
    "attackers_lost": "Attacking aircraft lost",
    "sunk": "Ships sunk in surface actions",
}
Point = tuple[str, Side, Figure]


def points(tables: tuple[str, str]) -> dict[str, list[Point]]:
    panels: dict[str, list[Point]] = {name: [] for name in TITLES}
    for table in tables:
        for row in calibrate(table, read_ruleset(), TRIALS, SEED).rows:
            if isinstance(row, PastStrike) and row.bombers >= FEWEST_BOMBERS:
                for name in (*row.possible, "attackers_lost"):
                    panels[name].append((row.id, row.attacker, row.figures[name]))
            elif isinstance(row, PastAction):
                panels["sunk"].append((row.id, JAPAN, row.figures["japan_sunk"]))
                panels["sunk"].append((row.id, US, row.figures["allied_sunk"]))
    return panels


def draw(axes: Axes, title: str, panel: list[Point]) -> None:
    known = [(f.record, name, side, f) for name, side, f in panel if f.record is not None]
    top = max(max(record, f.p95) for record, _, _, f in known)
    axes.plot([0, top], [0, top], color=INK, linewidth=0.7, linestyle=":")
    for record in sorted({point[0] for point in known}):
        ties = sorted((p for p in known if p[0] == record), key=lambda point: point[3].mean)
        gap = min(top / 45, 0.8 / len(ties))  # rows with one record stand side by side
        for n, (_, name, side, f) in enumerate(ties):
            x, (colour, shape, _) = record + (n - (len(ties) - 1) / 2) * gap, STYLES[side]
            axes.plot([x, x], [f.p5, f.p95], color=colour, alpha=0.3, linewidth=1.6)
            axes.plot(x, f.mean, shape, color=colour, ms=4, mfc=colour if f.inside else PAPER)
            if not f.inside and abs(f.mean - record) > top / 10:
                axes.annotate(name, (x, f.mean), (4, 2), textcoords="offset points", size=7)
    axes.set(title=title, xlabel="Record", facecolor=PAPER)
    axes.margins(0.08)
    axes.spines[["top", "right"]].set_visible(False)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))


def main() -> None:
    canvas = Canvas((11, 6.8), facecolor=PAPER, layout="constrained")
    sheets = canvas.subfigures(len(SHEETS), squeeze=False)[:, 0]
    for sheet, (heading, tables) in zip(sheets, SHEETS.items(), strict=True):
        sheet.suptitle(heading, x=0.01, ha="left", weight="bold")
        row = sheet.subplots(1, len(TITLES))
        row[0].set_ylabel("Game: mean and central 90% band")
        for axes, (name, panel) in zip(row, points(tables).items(), strict=True):
            draw(axes, TITLES[name], panel)
    key = [Line2D([], [], color=c, marker=m, ls="", label=text) for c, m, text in STYLES.values()]
    key.append(Line2D([], [], c=INK, marker="o", mfc=PAPER, ls="", label="Record outside the band"))
    canvas.legend(handles=key, loc="outside lower center", ncols=len(key), frameon=False)
    canvas.savefig(PLOT, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    with rc_context({"font.size": 9, "svg.fonttype": "none", "svg.hashsalt": "kubosen"}):
        main()
