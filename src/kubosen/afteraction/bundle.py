"""The page's own replay, packed to run inside one HTML file."""

import posixpath
import re
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final

from kubosen.afteraction.counsel import Counsel
from kubosen.afteraction.packing import packed
from kubosen.afteraction.replay import replay
from kubosen.files.charts import chart_of
from kubosen.fog.briefing import briefing
from kubosen.model.terms import Side
from kubosen.umpire.umpire import Umpire
from kubosen.words.messages import spoken

_WEB: Final = Path(__file__).parent.parent / "web"
_MODULE: Final = re.compile(r'(?<=\bfrom ")\.\.?/[^"]+(?=";)')
_SHEET: Final = re.compile(r'<link rel="stylesheet" href="/?web/([^"]+)"')


def replay_parts(
    game: Umpire, language: str, reader: Side | None, told: Sequence[Counsel] = ()
) -> dict[str, Any]:
    """The `style`, the `modules` as an import map, and the game's `data`, gzipped in base64."""
    data = {
        "language": language,
        "messages": spoken(language),
        "briefing": briefing(game.battle),
        "coast": chart_of(game.battle.map),
        "replay": replay(game, language, reader),
        "decisions": [each.to_dict() for each in told],
    }
    modules: dict[str, str] = {}
    _gather("replay/framed.js", modules)
    text = b64encode(packed(data)).decode()
    sheets = [*_SHEET.findall(web_file("index.html")), "replay/replay.css"]
    return {"style": "".join(map(web_file, sheets)), "modules": modules, "data": text}


def web_file(name: str) -> str:
    return (_WEB / name).read_text(encoding="utf-8")


def _gather(name: str, modules: dict[str, str]) -> None:
    """A module in a data: URL has no folder, so its imports are given whole names."""
    if f"web/{name}" in modules:
        return
    source = web_file(name)
    whole = _MODULE.sub(lambda found: f"web/{_beside(name, found[0])}", source)
    modules[f"web/{name}"] = f"data:text/javascript;base64,{b64encode(whole.encode()).decode()}"
    for imported in _MODULE.findall(source):
        _gather(_beside(name, imported), modules)


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
