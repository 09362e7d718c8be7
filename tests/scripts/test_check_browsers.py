import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SCRIPT = """
AbortSignal.any([]);
Object.groupBy([], String);
new Set().union(new Set());
document.body.showPopover();
requestIdleCallback(() => [].toSorted());
"""
STYLE = "a { anchor-name: --a; user-select: none; color: light-dark(red, blue); & b { top: 0 } }"


@pytest.mark.skipif(
    not (shutil.which("node") and (ROOT / "node_modules").exists()), reason="Needs npm install."
)
def test_planted_features_that_are_too_new_are_found(tmp_path):
    (tmp_path / "a.js").write_text(SCRIPT)
    (tmp_path / "b.js").write_text("/[a--b]/v;")
    (tmp_path / "c.css").write_text(STYLE)
    command = ["node", "scripts/check_browsers.js", tmp_path]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 1
    assert {line.split(": ")[1].split()[0] for line in run.stderr.splitlines()} == {
        "syntax",
        "api.AbortSignal.any_static",
        "api.HTMLElement.showPopover",
        "api.Window.requestIdleCallback",
        "javascript.builtins.Object.groupBy",
        "javascript.builtins.Set.union",
        "css.properties.anchor-name",
        "css.properties.user-select",
        "css.selectors.nesting",
        "css.types.color.light-dark",
    }
