"""Values as a person would write them in TOML."""

import json
import re
from datetime import datetime
from typing import Any, Final

from kubosen.files.documents import Document

# Lists whose items are long enough for a [[table]] each.
_TABLED: Final = ("zones", "fleets", "bases", "what_ifs")
_INDENT: Final = "    "
_LONG: Final = 90  # letters
# A line may not begin with a space, which the backslash before it would swallow.
_LINE: Final = re.compile(r".{1,90}(?: +|$)|.{1,45} *")


def is_tabled(key: str | int, value: Any) -> bool:
    """Whether the value is written under headers of its own."""
    return key in _TABLED and bool(value) and _holds_tables(value)


def _holds_tables(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def key_text(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _quoted(key)


def value_text(value: Any, depth: int = 0) -> str:
    """`depth` is how many lists it lies in."""
    if isinstance(value, dict):
        return inline_table({key: value_text(inner, depth) for key, inner in value.items()})
    if value and _holds_tables(value):
        lines = [f"{_INDENT * (depth + 1)}{value_text(item, depth + 1)},\n" for item in value]
        return f"[\n{''.join(lines)}{_INDENT * depth}]"
    if isinstance(value, list):
        return f"[{', '.join(value_text(item, depth) for item in value)}]"
    if isinstance(value, str):
        return _prose(value) if len(value) > _LONG or "\n" in value else _quoted(value)
    return value.isoformat() if isinstance(value, datetime) else json.dumps(value)


def inline_table(written: dict[str, str]) -> str:
    """Of values that are text already. Those of several lines go last."""
    pairs = sorted(written.items(), key=lambda pair: "\n" in pair[1])
    inside = ", ".join(f"{key_text(key)} = {text}" for key, text in pairs)
    return f"{{ {inside} }}" if inside else "{}"


def table_text(table: Document) -> str:
    return "".join(f"{key_text(key)} = {value_text(value)}\n" for key, value in table.items())


def document_text(table: Document, path: str = "") -> str:
    """A whole file, with a header for each table and for each item of a long list."""
    below = {k: v for k, v in table.items() if isinstance(v, dict) or is_tabled(k, v)}
    text = table_text({key: value for key, value in table.items() if key not in below})
    for key, value in below.items():
        name = path + key_text(key)
        if isinstance(value, dict):
            text += f"\n[{name}]\n{document_text(value, f'{name}.')}"
        else:
            text += "".join(f"\n[[{name}]]\n{table_text(item)}" for item in value)
    return text


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _prose(text: str) -> str:
    def wrapped(paragraph: str) -> str:
        return "\\\n".join(_quoted(line)[1:-1] for line in _LINE.findall(paragraph))

    return '"""\n' + "\n".join(map(wrapped, text.split("\n"))) + '"""'
