"""Where the enemy's submarine patrols may be."""

from collections.abc import Sequence
from itertools import takewhile
from random import Random

from kubosen.fog.view import View
from kubosen.model.events import Event, SubmarineAttack
from kubosen.model.hexes import Hex
from kubosen.model.state import Force, Submarine
from kubosen.rules.options.submarines import cruise, patrols_of, waters


def sinkings(view: View, log: Sequence[Event]) -> list[Hex]:
    """Where the enemy has lost patrols in this turn."""
    recent = takewhile(lambda event: event.turn == view.turn, reversed(log))
    attacks = [e for e in recent if isinstance(e, SubmarineAttack) and e.side is view.enemy.side]
    return [attack.origin for attack in attacks if attack.sunk]


def draw_submarines(view: View, force: Force, sunk: Sequence[Hex], rng: Random) -> None:
    """One is near each of the latest fixes, and the rest wherever they could have sailed."""
    battle, move = view.battle, view.battle.rules.submarines.move
    names, patrols = patrols_of(battle, force.side), []
    fixes = [*view.enemy.fixes]
    for place in sunk:
        # Last turn's fix may be of that patrol, which has had up to two moves since.
        near = cruise(battle, place, 2 * move)
        if stale := [fix for fix in fixes if fix.turn < view.turn and fix.hex in near]:
            fixes.remove(rng.choice(stale))
    for name in names[: view.enemy.submarines]:
        if fixes:
            fix = fixes.pop()
            moves = view.turn - fix.turn + ("fleet" in view.enemy.chits)
            hexes = cruise(battle, fix.hex, moves * move)
            # An older fix so near may be of the same patrol.
            fixes = [f for f in fixes if f.turn == fix.turn or f.hex not in hexes]
        else:
            moves = view.turn - 1 + ("fleet" in view.enemy.chits)
            hexes = cruise(battle, rng.choice(waters(battle, force.side)), moves * move)
        patrols.append(Submarine(name, rng.choice(hexes)))
    force.submarines = tuple(patrols)
