"""Typesetting with Typst. All text reaches it as data, so nothing in a name is ever markup."""

import re
from collections import Counter as Tally
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Final

from msgspec import json, to_builtins

from kubosen.afteraction.words import Words
from kubosen.files.errors import brief
from kubosen.kit.contents import kit_contents, map_contents
from kubosen.kit.counters import Face, mix
from kubosen.kit.order import COUNTER, HEX, Order, Unprintable
from kubosen.kit.outputs import INDEX
from kubosen.model.battle import Battle
from kubosen.words.extras import need

MAP_PPI: Final = 150
COUNTER_PPI: Final = 320  # 200 pixels to a counter
_PAGES: Final = Path(__file__).parent / "pages"
_LATIN: Final = "fontpkg_barlow_semi_condensed"
_JAPANESE: Final = ("noto_cjk_sans_jp_regular", "noto_cjk_sans_jp_bold")
_UNSEEN: Final = re.compile(r"[\s\u200b-\u200d\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]")


def kit_pdf(battle: Battle, order: Order) -> bytes:
    need("print", "typst")  # before any work is done
    pdf: bytes = _typeset("kit", kit_contents(battle, order), order, pdf_tags=False)
    return pdf


def poster_pdf(battle: Battle, order: Order) -> bytes:
    """The map on one page."""
    pdf: bytes = _typeset("poster", map_contents(battle, order), order, pdf_tags=False)
    return pdf


def images(battle: Battle, order: Order) -> dict[str, bytes]:
    """PNG files by name, and `index.json`, which says what they are."""
    contents, counters = map_contents(battle, order), Tally(mix(Words(battle, order.language)))
    faces: dict[str, Face | None] = {}
    listed = []
    for number, (counter, count) in enumerate(counters.items(), 1):
        # Numbered, since two names may differ only in what a file's name cannot hold.
        stem = f"{number:03}-" + re.sub(r"[^a-z0-9]+", "-", counter.id.lower())[:60].strip("-")
        sides = {"front": counter.front, "back": counter.back}
        names = {side: f"{stem}-{side}.png" for side, face in sides.items() if face}
        faces |= {name: sides[side] for side, name in names.items()}
        listed.append({"id": counter.id, "count": count, **names})
    shown = contents | {"faces": [*faces.values()]}
    pictures = _typeset("faces-apart", shown, order, format="png", ppi=COUNTER_PPI)
    pixels = MAP_PPI / 25.4
    first, (x, y) = contents["chart"]["numbers"][0]
    index = {
        "kubosen": "pictures",
        "map": {
            "file": "map.png",
            "hex_height": HEX * pixels,
            "hex_width": HEX * pixels * 0.75**0.5,
        }
        | {"first_hex": first, "first_centre": (x * pixels, y * pixels)},
        "counter_size": round(COUNTER * COUNTER_PPI / 25.4),
        "counters": listed,
    }
    return dict(zip(faces, pictures, strict=True)) | {
        "map.png": _typeset("poster", contents, order, format="png", ppi=MAP_PPI),
        INDEX: json.format(json.encode(index)),
    }


def _typeset(page: str, contents: dict[str, Any], order: Order, **how: object) -> Any:
    plain = to_builtins(contents)
    _check_letters(plain, order)
    typst = need("print", "typst")
    compiler = typst.Compiler(
        str(_PAGES / f"{page}.typ"),
        root=str(_PAGES),
        font_paths=[str(path.parent) for path in _fonts()],
        ignore_system_fonts=True,
        sys_inputs={"kit": json.encode(plain).decode()},
    )
    try:
        return compiler.compile(**how)
    except typst.TypstError as error:
        raise Unprintable("layout", order.language, why=brief(error)) from error


def _fonts() -> list[Path]:
    latin = Path(str(files(need("print", _LATIN)))) / "files" / "BarlowSemiCondensed-Regular.ttf"
    return [latin, *(Path(need("print", name).FONT_PATH) for name in _JAPANESE)]


@cache
def _letters() -> frozenset[str]:
    font = need("print", "fontTools.ttLib").TTFont
    letters: set[str] = set()
    for path in _fonts()[:2]:  # the bold has the regular's letters
        with font(path, lazy=True) as opened:
            # Numbers serve for the glyphs' names, which take long to read.
            opened.setGlyphOrder([*map(str, range(opened["maxp"].numGlyphs))])
            letters.update(map(chr, opened.getBestCmap()))
    return frozenset(letter for letter in letters if letter >= " ")


def _check_letters(contents: object, order: Order) -> None:
    for text in _texts(contents):
        if lacking := sorted(set(_UNSEEN.sub("", "".join(set(text)))) - _letters()):
            letter = lacking[0]
            start = max(0, text.index(letter) - 30)
            code = f"U+{ord(letter):04X}"
            raise Unprintable(
                "letter", order.language, letter=letter, code=code, text=brief(text[start:])
            )


def _texts(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list | tuple):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _texts(item)
