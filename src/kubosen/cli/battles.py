"""The battle that a command's arguments name."""

import sys
from typing import TYPE_CHECKING

from kubosen.files.errors import printable
from kubosen.words.messages import say

if TYPE_CHECKING:
    from kubosen.model.battle import Battle


def named_battle(
    scenario: str,
    rules: str | None,
    what_ifs: list[str] | None,
    warning: str = "files.rules_left_out",
) -> "Battle":
    """`warning` is said if a ruleset beside the scenario is left out."""
    from kubosen.files.battles import read_battle, with_what_ifs
    from kubosen.files.workshop import rules_left_out

    battle = read_battle(scenario, rules)
    if rules is None and (forgotten := rules_left_out(scenario)):
        print(printable(say(warning, name=battle.rules.name, rules=forgotten)), file=sys.stderr)
    return with_what_ifs(battle, what_ifs) if what_ifs else battle
