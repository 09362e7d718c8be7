"""Write the page's shapes.js and colours.css from src/kubosen/drawing/."""

import json
from pathlib import Path

from kubosen.drawing import colours, shapes

WEB = Path(__file__).parent.parent / "src" / "kubosen" / "web"
NOTICE = "/* Written by scripts/write_drawing.py from src/kubosen/drawing/. */\n\n"
TYPES = {
    "SHIPS": "Record<string, string[]>",
    "BY_ROLE": "Record<string, string>",
    "SIGNS": "Record<string, string>",
    "PIERCED": "string[]",
    "COUNTER": "number",
    "OUTLINES": "Record<Side, string>",
}


def module() -> str:
    return "".join(
        f"/** @type {{{kind}}} */\n// prettier-ignore\n"
        f"export const {name} = {json.dumps(getattr(shapes, name))};\n"
        for name, kind in TYPES.items()
    )


def style_sheet() -> str:
    scopes = {":root": colours.PALETTE | colours.DAY, ".chart.night": colours.NIGHT}
    scopes |= {f".piece.{side}": inks for side, inks in colours.CARDBOARD.items()}
    return "".join(
        f"{scope} {{ {' '.join(f'--{name}: {ink};' for name, ink in inks.items())} }}\n"
        for scope, inks in scopes.items()
    )


def files() -> dict[Path, str]:
    return {
        WEB / "chart" / "shapes.js": NOTICE + module(),
        WEB / "css" / "colours.css": NOTICE + style_sheet(),
    }


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
