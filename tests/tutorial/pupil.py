"""Playing the tutorial without a server."""

from random import Random

from kubosen.tutorial import script
from kubosen.tutorial.lessons import lesson


def obedient(view):
    return lesson(view).orders[0]


def is_idle(view):
    """The page passes such a step by itself."""
    return all(action.verb in ("end", "orders") for action in view.actions)


def positions(choose=obedient):
    """Yields the umpire before each of the pupil's orders, and at the end."""
    umpire, enemy = script.begin(), script.ScriptedEnemy()
    while side := umpire.to_move:
        view = umpire.view(side)
        if side is script.PUPIL:
            yield umpire
            umpire.play(choose(view))
        else:
            umpire.play(*enemy.orders(view, umpire.log(side), Random(0)))
    yield umpire
