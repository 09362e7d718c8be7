"""The admiral's value is told what the optional rules do to a position."""

from random import Random

import pytest
from msgspec.structs import replace

from kubosen.bots.admiral import chance, weigh
from kubosen.bots.admiral.muster import Aloft, Of, muster_in
from kubosen.bots.admiral.soundings import Band, soundings_of
from kubosen.bots.admiral.value import shipped_value
from kubosen.bots.captain.almanac import almanac_of
from kubosen.files.battles import read_battle
from kubosen.model.actions import parse_action
from kubosen.model.state import Arms, Cloud, Weather
from kubosen.model.terms import JAPAN, US
from tests.support.positions import fleet, position, ship


def duel(rule, at="1009"):
    japan = [fleet("1005", ship("Shokaku CV", D3A=18, B5N=18), "Tone CA")]
    us = [fleet(at, ship("Wasp CV", SBD=36), "Portland CA")]
    sea = position(japan, us, rules={f"options.{rule}": True})
    return sea.contacted(US, "F1").contacted(JAPAN, "F1")


def mustered(sea, side=JAPAN):
    return muster_in(almanac_of(sea.battle), sea.state, side)


def squall(sea, at):
    sea.state.weather = Weather(3, (Cloud(sea.battle.board.hexes[at]),))
    return sea


def test_it_is_better_that_the_squall_is_over_ones_own_carrier():
    seas = [squall(duel("weather").until(JAPAN, "search"), at) for at in ("1004", "1010")]
    ours, theirs = (chance(sea.battle, sea.state) for sea in seas)
    assert ours > theirs + 0.05


def test_a_move_into_cloud_is_weighed_as_one():
    sea = squall(duel("weather").until(JAPAN, "fleet"), "0805").change(JAPAN, "F1")
    moves = [[parse_action(f"move F1 {place}")] for place in ("0905", "1105")]
    hidden, bare = weigh(sea.view(JAPAN), sea.events(told=JAPAN), moves, Random(1))
    assert hidden > bare


def test_each_side_reaches_as_far_as_its_own_aircraft():
    bands = soundings_of(duel("range_and_dusk").battle).bands
    assert bands[JAPAN][6, Band.STRIKE] == bands[US][6, Band.STRUCK] > 0
    assert bands[US][6, Band.STRIKE] == bands[JAPAN][6, Band.STRUCK] == 0


@pytest.mark.parametrize(("at", "lost"), [("1010", 0), ("1011", 1)])
def test_a_strike_counts_its_way_home(at, lost):
    sea = duel("range_and_dusk", at).until(JAPAN, "carrier").play("strike shokaku.d3a.1 @F1")
    assert mustered(sea).strikes[0, Aloft.ASTRAY] == lost


def test_bombers_that_are_armed_for_land_are_less_of_a_threat_to_ships():
    sea = duel("arming")
    before = mustered(sea).rows[0, Of.PUNCH]
    sea.japan.arms = Arms(frozenset(sea.japan.air))
    assert mustered(sea).rows[0, Of.PUNCH] < before / 2


def test_it_takes_the_weights_that_were_trained_under_the_likest_rules():
    plain, full = (read_battle("midway", name).rules.options for name in ("standard", "advanced"))
    assert shipped_value(plain) is not shipped_value(full)
    assert shipped_value(replace(plain, weather=True)) is shipped_value(plain)
    assert shipped_value(replace(full, weather=False)) is shipped_value(full)
