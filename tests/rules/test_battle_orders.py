"""10.1: changing a fleet's battle orders."""

import pytest

from tests.support.positions import base, dummy, fleet, position


def sea_with(*us):
    return position([fleet("1010", "Tone CA", "Yura CL"), dummy("1012")], us)


def test_10_1_battle_orders_change_once_in_each_of_the_owners_steps():
    sea = sea_with()
    for number, step in enumerate(("reorganise", "cap", "search", "fleet", "carrier", "base")):
        stance = ("press", "avoid")[number % 2]
        sea.until("japan", step).play(f"orders F1 {stance} carriers")
        assert sea.refusal("orders F1 press cripples") == "already_ordered"
        assert sea.japan.markers["F1"].stance == stance


def test_10_1_a_fleet_that_is_split_off_takes_its_parents_orders():
    sea = sea_with(base("Henderson", "1020"))
    new = sea.play("orders F1 press transports bombard", "split yura").japan.markers["F2"]
    assert (new.stance, new.priority, new.bombard) == ("press", "transports", True)


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("orders F1 avoid warships", "no_change"),
        ("orders F1 charge warships", "bad_word"),
        ("orders F1 press admirals", "bad_word"),
        ("orders F1 press warships twice", "bad_word"),
        ("orders F1 press warships bombard", "nothing_to_bombard"),
        ("orders F1 press", "wrong_words"),
        ("orders D1 press warships", "dummy"),
    ],
)
def test_10_1_battle_orders_that_make_no_sense_are_refused(order, reason):
    assert sea_with().refusal(order) == reason
