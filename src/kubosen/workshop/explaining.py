"""What a number of the rules is for: the paragraphs of the rulebook that state it."""

import re
from functools import cache
from typing import Final

from kubosen.files.errors import DATA
from kubosen.model.ruleset import Ruleset
from kubosen.words.rulebook import rulebook_tree

_TEMPLATES: Final = DATA / "rulebook/en"
_RULE: Final = re.compile(r"^(?:\{%[^\n]*?%\})*\*\*(\d+\.\d+)\*\*", re.MULTILINE)
_NUMBER: Final = re.compile(r"(?=\b([a-z_]+\.[a-z_]+)\b)")


@cache
def rules_by_key() -> dict[str, list[str]]:
    """The rules whose text asks for each key, such as `raid.flak`. Shared: do not change it."""
    _, *parts = _RULE.split((_TEMPLATES / "rules.md.jinja").read_text(encoding="utf-8"))
    for path in sorted(_TEMPLATES.glob("option-*.md.jinja")):
        _, rule, text = _RULE.split(path.read_text(encoding="utf-8"))
        parts += [rule, f"options.{path.name.removeprefix('option-').partition('.')[0]} {text}"]
    found: dict[str, list[str]] = {}
    for rule, text in zip(parts[::2], parts[1::2], strict=True):
        for key in _NUMBER.findall(text):
            known = key.partition(".")[0] in Ruleset.__struct_fields__
            if known and rule not in found.setdefault(key, []):
                found[key].append(rule)
    return found


def paragraphs(rules: Ruleset, language: str) -> dict[str, str]:
    """Each rule by its number, as plain text with this ruleset's figures and without its tables."""
    found: dict[str, str] = {}
    rule = ""
    for node in rulebook_tree(rules, language, cardboard=False).children:
        if node.type == "heading":
            rule = ""
        elif node.type == "paragraph":
            if anchor := str(node.attrs.get("id", "")):
                rule = anchor.removeprefix("rule-").replace("-", ".")
            text = "".join(part.content for part in node.walk() if part.type == "text")
            if rule:
                found[rule] = re.sub(" +", " ", f"{found.get(rule, '')}\n{text}").strip()
    return found
