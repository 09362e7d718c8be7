"""The dice: the same everywhere, even, and never rolled again."""

import os
import subprocess
import sys
from collections import Counter
from hashlib import sha256
from itertools import permutations
from pathlib import Path

from msgspec import json

from kubosen import Game
from kubosen.model.events import Searched
from kubosen.model.terms import SIDES
from kubosen.rules.dice import Cup, Dice
from kubosen.saves.file import dumps, loads
from tests.support.cases import Case
from tests.support.positions import dummy, fleet, position

GAMES = [Case("eastern-solomons", "brawl", 1), Case("savo-island", "captain", 2)]


def digest():
    """Of all that is rolled, told and saved in some whole games."""
    found = sha256()
    for case in GAMES:
        umpire = case.begin()
        for action in case.orders(umpire):
            umpire.play(action)
            if action.verb != "end" and len(umpire.history.orders) % 20 == 0:
                found.update(json.encode([umpire.view(side).to_dict() for side in SIDES]))
                found.update(json.encode(umpire.view(umpire.to_move).actions))
        found.update(dumps(umpire))
    return found.hexdigest()


def test_the_same_seed_gives_the_same_game_in_another_process_under_any_hash_seed():
    command = [sys.executable, "-c", "from tests.rules.test_dice import digest; print(digest())"]
    others = {
        subprocess.check_output(
            command, env=os.environ | {"PYTHONHASHSEED": seed}, cwd=Path(__file__).parents[2]
        ).strip()
        for seed in ("0", "1", "4242")
    }
    assert others == {digest().encode()}


def test_a_key_and_a_place_give_the_rolls_that_they_always_have():
    """Finished games are verified against these."""
    cup = Cup(Dice.from_seed(1), "1/1/japan/contact/A")
    assert "".join(str(cup.roll()) for _ in range(20)) == "41526234326136151251"


def test_games_without_a_seed_get_different_keys_of_256_bits():
    keys = {Game.new("savo-island")._umpire.table.dice.key for _ in range(5)}
    assert [len(key) for key in keys] == [32] * 5


def chi_squared(counts, kinds):
    expected = counts.total() / len(kinds)
    return sum((counts[kind] - expected) ** 2 / expected for kind in kinds)


def test_neighbouring_rolls_are_even_and_independent():
    dice, pairs = Dice.from_seed(1), [(a, b) for a in range(1, 7) for b in range(1, 7)]
    cup = Cup(dice, "1/1/us/attack/A")
    in_one_place = Counter((cup.roll(), cup.roll()) for _ in range(3600))
    in_two = Counter(
        tuple(Cup(dice, f"{turn}/1/{side}/attack/A").roll() for side in SIDES)
        for turn in range(3600)
    )
    # Fair dice stay under this 999 times in 1,000, with 35 degrees of freedom.
    assert chi_squared(in_one_place, pairs) < 66.6
    assert chi_squared(in_two, pairs) < 66.6


def test_every_order_of_the_four_chits_is_as_likely():
    dice = Dice.from_seed(1)
    orders = Counter(tuple(Cup(dice, f"{n}/0/us/chit/").shuffled("abcd")) for n in range(2400))
    assert chi_squared(orders, list(permutations("abcd"))) < 49.7  # 23 degrees of freedom


def searching(seed):
    japan = [fleet("1010", "Tone CA"), dummy("1011")]
    us = [fleet("1015", "Wasp CV"), dummy("1014")]
    return position(japan, us, seed=seed).until("japan", "search")


def roll_for_the_fleet(sea):
    label = sea.label("us", "F1")
    return next(event.roll for event in sea.play("end").events(Searched) if event.label == label)


def test_neither_undo_nor_other_orders_change_a_roll():
    rolls = set()
    for seed in range(12):
        direct, wavering = searching(seed).play("search F1 @F1 air"), searching(seed)
        wavering.play("search F1 @F1 air").umpire.undo()
        wavering.play("search F1 @D1 air", "search D1 @F1 air")
        roll = roll_for_the_fleet(direct)
        assert roll_for_the_fleet(wavering) == roll
        rolls.add(roll)
    assert len(rolls) > 3


def test_reloading_at_every_step_rolls_nothing_again():
    case = Case("savo-island", "brawl", 3)
    straight, reloaded = case.begin(), case.begin()
    for action in case.orders(straight):
        if action.verb == "end":
            reloaded = loads(dumps(reloaded)).umpire
        straight.play(action)
        reloaded.play(action)
    assert reloaded.history.throws == straight.history.throws
    assert reloaded.result == straight.result
