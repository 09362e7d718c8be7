"""Games stopped where a test of the page wants them."""

from kubosen.files.battles import read_battle
from kubosen.rules.dice import Dice
from kubosen.rules.steps import legal_actions
from kubosen.umpire.umpire import Umpire
from tests.support.brawl import first


def new_game(scenario="eastern-solomons", seed=1):
    return Umpire.begin(read_battle(scenario), Dice.from_seed(seed))


def offering(*verbs, where=lambda umpire: True):
    """The start of a step in which all of these verbs are legal."""

    def fits(umpire):
        offered = {action.verb for action in legal_actions(umpire.table)}
        return not umpire.pending and offered >= set(verbs) and where(umpire)

    return first(fits)
