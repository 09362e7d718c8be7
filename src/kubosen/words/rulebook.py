"""The rulebook for players, with every number drawn from the ruleset in force.

Each language has Jinja templates of Markdown. A rule is a paragraph that begins with its number in
bold, and `[M]`, `[R]` and `[X]` say where it comes from.
"""

import re
from functools import cache
from html import escape
from pathlib import Path
from typing import Final

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from kubosen.model.ruleset import Ruleset
from kubosen.words.messages import DEFAULT_LANGUAGE, say, short_type

_FOLDER: Final = Path(__file__).parent.parent / "data" / "rulebook"
_PARTS: Final = ("rules.md.jinja", "table.md.jinja", "options.md.jinja", "campaign.md.jinja")
_MARKUP: Final = re.compile(r"[\\`*_\[\]<>&|~#]")
_ORIGIN: Final = re.compile(r"\[([MRX])\]")
_NUMBERED: Final = {
    "heading_open": re.compile(r"(\d+)\. "),
    "paragraph_open": re.compile(r"\*\*(\d+)\.(\d+)\*\*"),
}


def rulebook_markdown(
    rules: Ruleset, language: str = DEFAULT_LANGUAGE, *, cardboard: bool = False
) -> str:
    """In English if the language has none.

    `cardboard` leaves out what only a computer does, and the optional rules that are off.
    """
    templates = _templates()
    written = f"{language}/{_PARTS[0]}" in templates.list_templates()
    names = [f"{language if written else DEFAULT_LANGUAGE}/{part}" for part in _PARTS]
    short = {code: short_type(code, language) for code in (*rules.ships, *rules.aircraft)}
    known = {"rules": rules, "short": short, "cardboard": cardboard}
    return "\n".join(filter(None, [templates.get_template(name).render(known) for name in names]))


def rulebook_html(rules: Ruleset, language: str = DEFAULT_LANGUAGE) -> str:
    """A fragment in which rule 5.7 has the id `rule-5-7`, and chapter 8 `rule-8`."""
    html: str = _markdown().render(rulebook_markdown(rules, language), {"language": language})
    return html


def rulebook_tree(rules: Ruleset, language: str, *, cardboard: bool = True) -> SyntaxTreeNode:
    """For the kit. It has the same ids, and a badge's letter is its `meta["origin"]`."""
    text = rulebook_markdown(rules, language, cardboard=cardboard)
    return SyntaxTreeNode(_markdown().parse(text, {"language": language}))


def _as_text(name: str) -> str:
    """A name from a designer's file, which must not be read as markup."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(name.split()))


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(_FOLDER),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["text"] = _as_text
    return templates


@cache
def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.inline.ruler.before("link", "origin", _mark_origin)
    markdown.core.ruler.push("anchors", _add_anchors)
    return markdown


def _mark_origin(state: StateInline, silent: bool) -> bool:
    found = _ORIGIN.match(state.src, state.pos)
    if found is None:
        return False
    if not silent:
        letter = found[1].lower()
        title = escape(say(f"rulebook.origin.{letter}", state.env["language"]))
        badge = f'<abbr class="origin origin-{letter}" title="{title}">{found[1]}</abbr>'
        token = state.push("html_inline", "", 0)
        token.content, token.meta = badge, {"origin": found[1]}
    state.pos = found.end()
    return True


def _add_anchors(state: StateCore) -> None:
    for opening, inside in zip(state.tokens, state.tokens[1:], strict=False):
        pattern = _NUMBERED.get(opening.type)
        if pattern and (number := pattern.match(inside.content)):
            opening.attrSet("id", "-".join(("rule", *number.groups())))
