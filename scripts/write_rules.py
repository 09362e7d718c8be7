"""Write docs/rules.md and its translations from the rulebook's templates and the standard rules."""

from pathlib import Path

from kubosen.files.rulesets import standard_rules
from kubosen.words.messages import DEFAULT_LANGUAGE, languages
from kubosen.words.rulebook import rulebook_markdown

DOCS = Path(__file__).parent.parent / "docs"
NOTICE = "<!-- Written by scripts/write_rules.py from src/kubosen/data/rulebook/. -->\n\n"


def path(language: str) -> Path:
    return DOCS / ("rules.md" if language == DEFAULT_LANGUAGE else f"rules.{language}.md")


def page(language: str) -> str:
    return NOTICE + rulebook_markdown(standard_rules(), language)


if __name__ == "__main__":
    for each in languages():
        path(each).write_text(page(each), encoding="utf-8", newline="\n")
