"""The report's colours, and turning a figure into SVG for the page."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

import matplotlib
from markupsafe import Markup, escape
from matplotlib.figure import Figure

from kubosen.drawing.colours import DAY, PALETTE

# The page's style sheet gets these too.
COLOURS: Final = {
    **{name: PALETTE[name] for name in ("japan", "us", "ink")},
    "japan-pale": "#e2a199",
    "us-pale": "#9ab6d9",
    "draw": "#b9b2a2",
    "faint": PALETTE["ink-soft"],
    "rule": PALETTE["paper-dark"],
    "paper": PALETTE["paper-light"],
    "night": "#eceae6",
    "gold": "#c28a14",
    "raid": "#5b2a86",
    "gunfire": "#a85400",
    "sea": "#eef3f2",
    "land": DAY["land"],
}
WIDTH: Final = 10.0  # inches, of a figure as wide as the page
_STYLE: Final[dict[Any, Any]] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "kubosen",
    "text.parse_math": False,  # a designer's dollar signs are not TeX
    "text.usetex": False,
    "font.family": "DejaVu Sans",
    "font.size": 9.5,
    "text.color": COLOURS["ink"],
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.wspace": 0.06,
    "figure.constrained_layout.hspace": 0.08,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.edgecolor": COLOURS["draw"],
    "axes.labelcolor": COLOURS["faint"],
    "axes.titlelocation": "left",
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "grid.color": COLOURS["rule"],
    "grid.linewidth": 0.6,
    "xtick.color": COLOURS["faint"],
    "ytick.color": COLOURS["faint"],
    "ytick.major.size": 0,
    "legend.frameon": False,
}


@contextmanager
def house_style() -> Iterator[None]:
    """The same look whatever the user's own Matplotlib settings are."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)
        # The browser draws the text, and has the glyphs that Matplotlib's font lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def svg(figure: Figure, description: str) -> Markup:
    """Matplotlib escapes all text, so the result is safe to put in a page."""
    out = io.StringIO()
    nothing = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    figure.savefig(out, format="svg", transparent=True, metadata=nothing)
    text = out.getvalue()
    opening, _, body = text[text.index("<svg") :].partition(">")
    box = opening.partition('viewBox="')[2].partition('"')[0]
    body = re.sub(r'<g id="[^"]*"', "<g", body)  # they would repeat from figure to figure
    body = re.sub(r"(\.\d\d)\d+(?=[^<>]*>)", r"\1", body)  # in tags only
    return Markup(f'<svg viewBox="{box}" role="img" aria-label="{escape(description)}">{body}')
