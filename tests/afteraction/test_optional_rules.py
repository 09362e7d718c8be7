"""The report tells what the optional rules did."""

from kubosen.afteraction.engagements import engagements_of
from kubosen.afteraction.phases import phases_of
from kubosen.afteraction.report import report_body
from kubosen.afteraction.tallies import tallies
from tests.afteraction.test_moments import story, struck
from tests.rules.test_14_range_and_dusk import duel
from tests.rules.test_14_submarines import lurking
from tests.rules.test_14_weather import under
from tests.rules.test_14_wrong_reports import look, looking
from tests.support.positions import base, fleet, position, ship


def counted(game):
    phases = phases_of(game)
    return tallies(game.battle, phases, engagements_of(game.battle, phases))


def test_a_standard_game_has_none_of_it():
    game = struck("F1")
    story(game, "wrong_target")
    assert not any(word in report_body(game) for word in ("tallies", "overcast", "boat"))


def test_losses_on_the_way_home_are_told_of_a_strike_that_found_nothing():
    sea = duel(6).until("japan", "carrier").dice(approach=6, astray=1)
    game = sea.play("strike shokaku.d3a.1 @F1").end_turn().umpire
    assert story(game, "astray").text.endswith("9 aircraft were lost on the way home.")
    assert counted(game) == {"way_home": [9, 0]}
    assert "On the way home" in report_body(game)


def test_a_cloud_that_hid_a_target_is_told_and_drawn():
    sea = under("1014").until("japan", "carrier").dice(approach=6)
    game = sea.play("strike shokaku.d3a.1 @F1").end_turn().umpire
    assert "The target lay under a squall." in story(game, "astray").text
    assert counted(game) == {"into_cloud": [1, 0]}
    assert 'class="overcast"' in report_body(game)


def test_a_raid_says_how_many_found_the_target_if_some_did_not():
    sea = under("1014").until("japan", "carrier").dice(approach=[1, 6, 6], attack=1, flak=6)
    game = sea.play(*[f"strike shokaku.d3a.{n} @F1" for n in (1, 2, 3)]).end_turn().umpire
    text = story(game, "raid ['wasp']").text
    assert "27 aircraft from Shokaku" in text
    assert "a squall. 9 of the aircraft found the target. They hit" in text


def test_bombers_with_the_wrong_arms_are_told():
    japan, us = [fleet("1010", ship("Akagi CV", D3A=27))], [fleet("1028", "Wasp CV")]
    sea = position(japan, [*us, base("Midway", "1012")], rules={"options.arming": True})
    sea.until("japan", "carrier").dice(attack=1, flak=6)
    game = sea.play(*[f"strike akagi.d3a.{n} midway" for n in (1, 2, 3)]).end_turn().umpire
    assert "Some bombers went armed for ships." in story(game, "base").text
    assert counted(game)["misarmed"] == [1, 0]
    assert "found the target" not in report_body(game)


def test_a_dummy_taken_for_carriers_is_a_turning_point():
    game = look(looking(), "D1", report=6).end_turn().umpire
    assert story(game, "mistake").text == "The Japanese took a dummy for carriers."
    assert counted(game) == {"reports": [1, 0], "wrong": [1, 0]}


def test_a_submarines_attack_is_told_and_drawn():
    game = lurking().dice(torpedoes=[1, 6]).end_turn().umpire
    assert "It hit with one torpedo. Wasp was damaged." in story(game, "submarine").text
    assert counted(game) == {"attacks": [1, 0], "torpedoes": [1, 0], "patrols_lost": [0, 0]}
    assert 'class="boat"' in report_body(game)
    assert "Surface and submarine actions" in report_body(game)
