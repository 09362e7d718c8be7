"""A check on the value: bold orders are played out on the real rules, beside doctrine's.

The best of many choices is often the one that the value misjudges most.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import fsum
from random import Random

from kubosen.bots.admiral.council import Council
from kubosen.bots.admiral.prospects import prospects
from kubosen.bots.captain import Captain
from kubosen.model.actions import END, Action
from kubosen.model.terms import JAPAN
from kubosen.rules.table import Refusal
from kubosen.umpire.runner import play_step
from kubosen.umpire.sample import game_from
from kubosen.umpire.umpire import Umpire

_AT_ONCE = 4  # games, between one look at them and the next
_GAMES_A_SAMPLE = 2
# A gain that the value claims proves to be this share of it, give or take a share and some merit.
_TRUSTED, _GIVE_OR_TAKE, _AT_LEAST = 0.3, 0.6, 5.0
_SURE = 1.3  # standard errors


def holds_up(council: Council, orders: Sequence[Action], usual: Sequence[Action]) -> bool:
    """Whether `orders` are still thought better than `usual`, after games from the same guesses."""
    claim = council.gain(council.after(orders), council.after(usual))
    if claim < council.judgement.suspicion:
        return True
    gains: list[float] = []
    expected = claim
    for _ in range(_GAMES_A_SAMPLE * council.samples // _AT_ONCE):
        gains += [_difference(council, orders, usual) for _ in range(_AT_ONCE)]
        expected, variance = _weighed(claim, gains)
        if expected * expected > _SURE * _SURE * variance:
            break
    return expected > 0


def _weighed(claim: float, gains: list[float]) -> tuple[float, float]:
    """The gain to expect from the claim and the games together, and its variance."""
    count, mean = len(gains), fsum(gains) / len(gains)
    spread = fsum([(gain - mean) * (gain - mean) for gain in gains]) / (count - 1)
    seen, doubt = count / (spread + _AT_LEAST * _AT_LEAST), _GIVE_OR_TAKE * claim
    said = 1 / (doubt * doubt + _AT_LEAST * _AT_LEAST)
    return (mean * seen + _TRUSTED * claim * said) / (seen + said), 1 / (seen + said)


def _difference(council: Council, orders: Sequence[Action], usual: Sequence[Action]) -> float:
    """With the same enemy, dice and chits."""
    rng = council.rng
    game, seed = game_from(council.view, council.log, council.guesser.draw(rng), rng), rng.random()
    bold, plain = (_merit(council, game.clone(), each, Random(seed)) for each in (orders, usual))
    return bold - plain


def _merit(council: Council, game: Umpire, orders: Sequence[Action], rng: Random) -> float:
    """As the next turn ends. Captains play both sides, each from its own view."""
    for order in (*orders, END):
        with suppress(Refusal):
            game.play(order)
    while game.to_move and game.turn <= council.view.turn + 1:
        play_step(game, Captain(), rng)
    state = game.table.state if game.result else game.history.snapshots[-1]
    chance, margin = prospects(game.battle, state, council.value)
    merit = 100 * chance + council.judgement.greed * margin
    return merit if council.view.side is JAPAN else -merit
