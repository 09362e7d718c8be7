"""Write docs/rules.md: the rulebook's template, filled in from the standard ruleset."""

from pathlib import Path

from kubosen.files.rulesets import standard_rules
from kubosen.rulebook import rulebook_markdown

PAGE = Path(__file__).parent.parent / "docs" / "rules.md"
NOTICE = "<!-- Written by scripts/write_rules.py from src/kubosen/data/rulebook/. -->\n\n"


def page() -> str:
    return NOTICE + rulebook_markdown(standard_rules())


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
