"""The map: where fleets sail, and where they fight."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import cos, pi, sin, sqrt
from typing import Any

from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure

from kubosen.files.charts import chart_of
from kubosen.lab.report.canvas import COLOURS, WIDTH, svg
from kubosen.lab.report.findings import Findings
from kubosen.lab.report.lettering import Window, name_bases, number_busiest, number_edges, scale_bar
from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex, centre, hex_at, hex_number
from kubosen.model.terms import JAPAN, US

Point = tuple[float, float]
_BORDER = 2.5
_EDGE = 1.0  # beyond the middles of the outermost hexes
_PANEL = WIDTH / 2 - 0.2
_POINTS = 72 * (_PANEL - 0.2)  # across a map
_SHOWN = 0.95  # of each map's counts, at least


def _corners(place: Hex) -> list[Point]:
    x, y = centre(place)
    return [(x + cos(n * pi / 3) / sqrt(3), y + sin(n * pi / 3) / sqrt(3)) for n in range(6)]


def _busy(counts: Counter[Hex]) -> Iterator[Hex]:
    left = _SHOWN * counts.total()
    for place, times in counts.most_common():
        if left > 0:
            yield place
        left -= times


def _window(battle: Battle, places: Iterable[Hex]) -> Window:
    """West to east and north to south around the action, neither very wide nor very tall."""
    xs, ys = zip(*map(centre, places), strict=True)
    across, down = (max(ends) - min(ends) + 2 * _BORDER for ends in (xs, ys))
    across, down = max(across, down * 1.1), max(down, across / 1.6)
    east, south = centre(hex_at(battle.map.columns - 1, battle.map.rows - 1))
    return _stretch(xs, across, east), _stretch(ys, down, south)


def _stretch(spots: Sequence[float], length: float, last: float) -> Point:
    """Round the spots, and moved to stay on a map that runs from 0 to `last`, if it can."""
    start = (min(spots) + max(spots) - length) / 2
    least, most = sorted((-_EDGE, last + _EDGE - length))
    start = min(max(start, least), most)
    return start, start + length


def _base_map(
    axes: Axes, battle: Battle, coast: list[list[Point]], window: Window, title: str
) -> None:
    (west, east), (north, south) = window
    axes.set(xlim=(west, east), ylim=(south, north), aspect="equal", xticks=(), yticks=())
    axes.set_title(title)
    axes.spines[:].set_visible(True)
    axes.axhspan(north, south, color=COLOURS["sea"], zorder=0)
    shapes = [
        shape for shape in coast if any(west < x < east and north < y < south for x, y in shape)
    ]
    land = PolyCollection(shapes, facecolors=COLOURS["land"], edgecolors="#9c9270", linewidths=0.4)
    axes.add_collection(land, autolim=False)
    for base in battle.bases.values():
        x, y = centre(base.hex)
        y -= 0.42  # clear of the hex's number
        axes.plot(
            x, y, "^", color=COLOURS["ink"], markeredgecolor="white", markersize=5.5, zorder=5
        )


def _depths(counts: Counter[Hex]) -> dict[Hex, float]:
    # Full colour at the third busiest, so that one airfield or anchorage does not bleach the rest.
    full = min((times for _, times in counts.most_common(3)), default=1)
    return {place: 0.9 * min(1, sqrt(times / full)) for place, times in counts.most_common()}


def _shade(axes: Axes, counts: Counter[Hex], ink: str, games: int) -> None:
    depths = _depths(counts)
    shades = [to_rgba(COLOURS[ink], depth) for depth in depths.values()]
    hexes = PolyCollection([_corners(place) for place in depths], facecolors=shades, zorder=2)
    hexes.set(edgecolor=COLOURS["sea"], linewidth=0.3)
    axes.add_collection(hexes, autolim=False)
    busiest = [
        f"{hex_number(place)}: {times / games:.2f}" for place, times in counts.most_common(1)
    ]
    note = f"Busiest hex {busiest[0]} a game" if busiest else "None"
    axes.set_title(note, loc="right", size=8, weight="normal", color=COLOURS["faint"])


def _of(counts: Mapping[tuple[Any, Hex], int], kind: str) -> Counter[Hex]:
    return Counter({place: n for (which, place), n in sorted(counts.items()) if which == kind})


def maps(battle: Battle, findings: Findings) -> Markup:
    panels = (
        ("Japanese fleets", "japan", _of(findings.tracks, JAPAN)),
        ("US fleets", "us", _of(findings.tracks, US)),
        ("Air raids", "raid", _of(findings.fights, "air")),
        ("Surface battles and shelling", "gunfire", _of(findings.fights, "surface")),
    )
    # Fights cover less sea than fleets do, and get a closer look.
    sailed, fought = (
        [h for *_, counts in panels[n : n + 2] for h in _busy(counts)] for n in (0, 2)
    )
    wide = _window(battle, sailed or battle.board.numbers)
    windows = (wide, _window(battle, fought) if fought else wide)
    heights = [_PANEL * (south - north) / (east - west) for (west, east), (north, south) in windows]
    figure, coast = Figure((WIDTH, sum(heights) + 1.0)), chart_of(battle.map)["coast"]
    grid = figure.subplots(
        2, 2, height_ratios=heights, gridspec_kw={"wspace": 0.04, "hspace": 0.04}
    )
    for n, (title, ink, counts) in enumerate(panels):
        axes, window = grid.flat[n], windows[n // 2]
        scale = _POINTS / (window[0][1] - window[0][0])
        _base_map(axes, battle, coast, window, title)
        _shade(axes, counts, ink, findings.spreads["margin"].total())
        number_edges(axes, battle, window, scale)
        names = name_bases(
            axes, battle, counts, window, scale, [scale_bar(axes, battle, window, scale)]
        )
        number_busiest(axes, _depths(counts), window, scale, names)
    return svg(figure, "Maps of where fleets end their turns, and of raids and surface battles")
