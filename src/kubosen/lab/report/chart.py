"""The map: where fleets sail, and where they fight."""

import json
from collections.abc import Iterable
from math import cos, pi, sin, sqrt
from typing import Any

from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from kubosen.files.battles import chart_path
from kubosen.files.errors import brief, printable
from kubosen.lab.report.canvas import COLOURS, WIDTH, svg
from kubosen.lab.report.findings import Findings
from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex, centre
from kubosen.model.terms import JAPAN, SIDES

Point = tuple[float, float]
_BORDER = 1.5
_PANEL = WIDTH / 2 - 0.15
_FIGHTS = {
    "japan": ("Raids on Japan", "japan", "o"),
    "us": ("Raids on the US", "us", "s"),
    "surface": ("Surface battles", "gold", "D"),
}


def _corners(place: Hex) -> list[Point]:
    x, y = centre(place)
    return [(x + cos(n * pi / 3) / sqrt(3), y + sin(n * pi / 3) / sqrt(3)) for n in range(6)]


def _coast(battle: Battle) -> list[list[Point]]:
    """A designer's own map has no coastline, so its land hexes stand in."""
    if path := chart_path(battle.map.id):
        coast: list[list[Point]] = json.loads(path.read_bytes())["coast"]
        return coast
    return [_corners(place) for place in sorted(battle.board.land)]


def _window(places: Iterable[Hex]) -> tuple[Point, Point]:
    """West to east and north to south around the action, neither very wide nor very tall."""
    xs, ys = zip(*map(centre, places), strict=True)
    across, down = (max(ends) - min(ends) + 2 * _BORDER for ends in (xs, ys))
    across, down = max(across, down / 1.2), max(down, across / 1.6)
    x, y = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
    return (x - across / 2, x + across / 2), (y - down / 2, y + down / 2)


def _base_map(axes: Axes, battle: Battle, window: tuple[Point, Point], title: str) -> None:
    (west, east), (north, south) = window
    axes.set(xlim=(west, east), ylim=(south, north), aspect="equal", xticks=(), yticks=())
    axes.set_title(title)
    axes.spines[:].set_visible(True)
    axes.axhspan(north, south, color=COLOURS["sea"], zorder=0)
    shapes = [
        shape
        for shape in _coast(battle)
        if any(west < x < east and north < y < south for x, y in shape)
    ]
    land = PolyCollection(shapes, facecolors=COLOURS["land"], edgecolors="#9c9270", linewidths=0.4)
    axes.add_collection(land, autolim=False)
    halo = {"boxstyle": "round,pad=0.12", "color": COLOURS["paper"], "alpha": 0.8, "linewidth": 0}
    for base in battle.bases.values():
        x, y = centre(base.hex)
        axes.plot(x, y, "^", color=COLOURS["ink"], markeredgecolor="white", markersize=7, zorder=5)
        along = (x - west) / (east - west)
        anchor = "left" if along < 0.15 else "right" if along > 0.85 else "center"
        name = printable(brief(base.entry.name))
        label = axes.text(x, y + 0.7, name, ha=anchor, va="top", size=7.5, bbox=halo, zorder=6)
        label.set(clip_on=True, in_layout=False)
    hexes = 5 if east - west > 12 else 2
    x, y = west + (east - west) * 0.04, south - (south - north) * 0.04
    axes.plot((x, x + hexes), (y, y), "|-", color=COLOURS["ink"], linewidth=0.8, markersize=4)
    miles = f"{hexes} hexes, {hexes * battle.rules.pieces.hex_miles} miles"
    axes.annotate(miles, (x, y), (0, 5), textcoords="offset points", size=7.5)


def _key(axes: Axes, entries: Iterable[tuple[str, str, str]]) -> None:
    handles = [
        Line2D((), (), marker=mark, color=COLOURS[ink], linestyle="", label=name, alpha=0.8)
        for name, ink, mark in entries
    ]
    style: dict[str, Any] = {"fontsize": 8.5, "handletextpad": 0, "columnspacing": 0.8}
    axes.legend(handles=handles, loc="upper left", bbox_to_anchor=(-0.02, 0), ncols=3, **style)


def _tracks(axes: Axes, findings: Findings) -> None:
    for side in SIDES:
        stays = {place: n for (who, place), n in sorted(findings.tracks.items()) if who is side}
        most = max(stays.values(), default=1)
        # By the square root, so that a convoy's one lane does not outshine all the rest.
        shades = [to_rgba(COLOURS[side], 0.9 * sqrt(n / most)) for n in stays.values()]
        hexes = PolyCollection([_corners(place) for place in stays], facecolors=shades, zorder=2)
        axes.add_collection(hexes, autolim=False)
    _key(axes, [(f"{'Japanese' if s is JAPAN else 'US'} fleets", s, "H") for s in SIDES])


def _fights(axes: Axes, battle: Battle, findings: Findings, hex_points: float) -> None:
    # A base is raided in the same hex game after game, and would shrink the rest to specks.
    bases = {base.hex for base in battle.bases.values()}
    at_sea = [times for (_, place), times in findings.fights.items() if place not in bases]
    most = max(at_sea or findings.fights.values(), default=1)
    for (kind, place), times in sorted(findings.fights.items(), key=lambda f: (-f[1], f[0])):
        _, ink, mark = _FIGHTS[kind]
        size = max(2, min(1.2 * hex_points, 24) * min(1.6, sqrt(times / most)))
        style: dict[str, Any] = {"markeredgecolor": "white", "markeredgewidth": 0.4, "alpha": 0.75}
        axes.plot(*centre(place), mark, color=COLOURS[ink], markersize=size, **style)
    _key(axes, _FIGHTS.values())


def maps(battle: Battle, findings: Findings) -> Markup:
    places = [place for _, place in (*findings.tracks, *findings.fights)]
    window = _window(places + [base.hex for base in battle.bases.values()] or battle.board.numbers)
    across, down = (far - near for near, far in window)
    figure = Figure((WIDTH, _PANEL * down / across + 0.7))
    sailing, fighting = figure.subplots(1, 2, gridspec_kw={"wspace": 0.01})
    _base_map(sailing, battle, window, "Where fleets sail")
    _base_map(fighting, battle, window, "Where they fight")
    _tracks(sailing, findings)
    _fights(fighting, battle, findings, _PANEL * 72 / across)
    return svg(figure, "Maps of where fleets end their turns, and of raids and surface battles")
