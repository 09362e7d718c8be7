"""The page's modules import only downwards, and never in a circle. Types count as imports."""

import graphlib
import posixpath
import re
from pathlib import Path

import pytest

import kubosen

WEB = Path(kubosen.__file__).parent / "web"

# From the bottom up. Folders in one set stand apart: neither imports the other.
LAYERS = {
    "": [{"common"}, {"chart"}, {"reports"}, {"play", "replay", "workshop"}],
    "play": [
        {"seats"},
        {"help"},
        {"orders"},
        {"tutorial", "mail"},
        {"papers"},
        {"table", "start"},
        {"campaign"},
    ],
}
IMPORT = re.compile(r"""\b(?:from|import)\s*\(?\s*["'](\.\.?/[^"']+)["']""")


def imports(sources):
    def resolve(name, path):
        found = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
        return found if found in sources else found.removesuffix(".js") + ".d.ts"

    return {
        name: {resolve(name, path) for path in IMPORT.findall(text)}
        for name, text in sources.items()
    }


def goes_down(importer, imported):
    """A loose file is above the folders beside it. A folder with no layer may not be used."""
    parent = posixpath.commonpath([posixpath.dirname(importer), posixpath.dirname(imported)])
    upper, lower = (Path(name).relative_to(parent).parts[:-1] for name in (importer, imported))
    if not upper or not lower:
        return not upper
    ranks = {folder: n for n, layer in enumerate(LAYERS.get(parent, [])) for folder in layer}
    return ranks.get(upper[0], -1) > ranks.get(lower[0], len(ranks))


def faults(sources):
    graph = imports(sources)
    found = [
        f"{importer} may not import {imported}"
        for importer, names in graph.items()
        for imported in sorted(names)
        if not goes_down(importer, imported)
    ]
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        found.append("a circle: " + " < ".join(error.args[1]))
    return found


def test_the_page_imports_only_downwards():
    files = [*WEB.rglob("*.js"), *WEB.rglob("*.d.ts")]
    sources = {path.relative_to(WEB).as_posix(): path.read_text("utf-8") for path in files}
    assert "common/dom.js" in imports(sources)["main.js"]
    assert faults(sources) == []


@pytest.mark.parametrize(
    "sources",
    [
        {"chart/a.js": 'import {\n  b,\n} from "./b.js";', "chart/b.js": 'import "./a.js";'},
        {"chart/a.js": '/** @type {import("./b.js").B} */', "chart/b.d.ts": 'from "./a.js"'},
        {"common/a.js": 'await import("../chart/b.js")'},
        {"play/table/a.js": 'export { b } from "../../replay/b.js";'},
        {"replay/a.js": '/** @import { B } from "../play/table/b.js" */'},
        {"play/orders/a.js": 'import { b } from "../table/b.js";'},
        {"play/table/a.js": 'import { b } from "../unlisted/b.js";'},
        {"common/a.js": 'import { b } from "../main.js";'},
    ],
)
def test_the_check_sees(sources):
    assert len(faults(sources)) == 1
