"""Chapter 2: the turn."""

import pytest

from kubosen.model.events import ChitDrawn, Initiative, Raid
from kubosen.model.terms import CHITS
from tests.support.positions import fleet, position, ship


def steps_of_a_turn(sea):
    steps, turn = [], sea.state.turn
    while sea.state.turn == turn:
        steps.append(f"{sea.state.to_move} {sea.state.step}")
        sea.play("end")
    return steps


def test_2_1_reorganisation_and_cap_japan_first_then_four_action_phases():
    sea = position().chits(japan="base carrier fleet", us="fleet search base", first="us")
    assert steps_of_a_turn(sea) == [
        *("japan reorganise", "us reorganise", "japan cap", "us cap"),
        *("us fleet", "japan base", "us search", "japan carrier"),
        *("us base", "japan fleet", "us carrier", "japan search"),
    ]


def test_2_2_a_die_decides_who_is_first_in_each_phase():
    rolls = {f"1/{phase}/japan/initiative": [die] for phase, die in enumerate((1, 6, 6, 1), 1)}
    sea = position(dice=rolls).end_turn()
    assert [e.side for e in sea.events(Initiative)] == ["japan", "us", "us", "japan"]


def test_2_2_combat_follows_both_actions_and_its_aircraft_go_to_the_landing_box():
    sea = position(
        [fleet("1010", ship("Shokaku CV", D3A=9))],
        [fleet("1012", ship("Wasp CV", F4F=9))],
    )
    sea.chits(japan="carrier").dice(approach=1, intercept=1, interception=1, attack=6)
    sea.dice(us_intercept=[1, 6, 6, 6], flak=6, return_fire=6)
    sea.until("us", "cap").play("cap wasp.f4f.1", "end", "strike shokaku.d3a.1 @F1", "end")
    assert not sea.events(Raid)
    assert sea.japan.air["shokaku.d3a.1"].status == "strike"
    assert sea.play("end").events(Raid)
    assert sea.japan.air["shokaku.d3a.1"].status == sea.us.air["wasp.f4f.1"].status == "landing"


@pytest.mark.parametrize("seed", range(5))
def test_2_3_each_side_draws_each_of_its_four_chits_once_a_turn(seed):
    sea = position(dice={"chit": []}, seed=seed).end_turn().end_turn()
    for side in ("japan", "us"):
        for turn in (1, 2):
            drawn = [e.chit for e in sea.events(ChitDrawn) if (e.side, e.turn) == (side, turn)]
            assert sorted(drawn) == sorted(CHITS)


@pytest.mark.parametrize(("die", "first"), [(3, "japan"), (4, "us")])
def test_2_4_japan_is_first_on_3_not_4(die, first):
    assert position().dice(initiative=die).end_phase().state.to_move == first


def test_2_4_chits_are_face_up_and_the_second_is_drawn_when_the_first_side_has_finished():
    sea = position().chits(japan="fleet", us="base").end_phase()
    for side in ("japan", "us"):
        assert sea.view(side).to_dict()["chits"] == {"japan": ["fleet"], "us": []}
    assert sea.play("end").view("japan").to_dict()["chits"]["us"] == ["base"]


def test_2_4_a_chit_lets_every_piece_act_and_none_has_to():
    sea = position([fleet(f"10{row}", f"Kaze{row} DD") for row in (10, 15, 20)])
    sea.until("japan", "fleet").play("move F1 1011", "move F2 1016")
    assert sea.can("move F3 1021")
    assert sea.play("end").where("japan", "F3") == "1020"


def test_2_5_every_step_is_offered_even_with_nothing_to_do():
    sea = position(night=True)
    assert [str(action) for action in sea.view("japan").actions] == ["end"]
    assert len(set(steps_of_a_turn(sea))) == 12


def test_2_5_an_order_of_another_step_is_refused():
    assert position([fleet("1010", "Tone CA")]).refusal("move F1 1011") == "wrong_step"
