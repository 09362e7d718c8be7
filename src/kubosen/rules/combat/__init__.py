"""Combat systems. A ruleset's `combat` names the one that it plays by."""

from functools import lru_cache
from typing import Final

from kubosen.model.battle import Battle
from kubosen.rules.combat.dice.system import DiceCombat
from kubosen.rules.combat.system import Combat
from kubosen.rules.combat.tables.system import TableCombat

_SYSTEMS: Final[dict[str, type[Combat]]] = {"dice": DiceCombat, "tables": TableCombat}


@lru_cache(maxsize=32)
def combat_of(battle: Battle) -> Combat:
    return _SYSTEMS[battle.rules.combat](battle)
