"""14.2."""

from random import Random

import pytest
from msgspec.structs import replace

from kubosen import Game, make_bot
from kubosen.fog.choices import describe
from kubosen.model.events import Approach, Forecast, Searched
from kubosen.model.hexes import DIRECTIONS, distance
from kubosen.model.state import Cloud, Weather
from kubosen.saves.check_state import check_state
from kubosen.saves.errors import Fault
from tests.support.positions import fleet, position, ship

ON = {"options.weather": True, "weather.squall_penalty": 2, "weather.front_penalty": 1}
SOUTH = 3


def under(*squalls, front=None, us="1013"):
    japan = [fleet("1010", ship("Shokaku CV", D3A=27, B5N=27))]
    sea = position(japan, [fleet(us, "Wasp CV")], rules=ON)
    hexes = sea.battle.board.hexes
    clouds = [Cloud(hexes[at]) for at in squalls] + ([Cloud(hexes[front], True)] if front else [])
    sea.state.weather = Weather(SOUTH, tuple(clouds))
    return sea.change("us", "F1")


@pytest.mark.parametrize(
    ("squalls", "front", "search", "approach"),
    [
        (["1015"], None, 4, 4),
        (["1014"], None, 2, 2),
        ([], "1018", 3, 3),
        ([], "1019", 4, 4),
        (["1014"], "1018", 2, 2),
        (["1009"], None, 3, 3),
        (["1009", "1014"], None, 1, 1),
    ],
)
def test_cloud_changes_the_numbers_shown_and_rolled(squalls, front, search, approach):
    sea = under(*squalls, front=front).dice(contact=6).until("japan", "search")
    assert describe(sea.view("japan"), [sea.action("search F1 @F1 air")])[0]["need"] == search
    sea.play("search F1 @F1 air").until("japan", "carrier").play("strike shokaku.d3a.1 @F1")
    sea.end_phase()
    assert sea.events(Searched)[0].need == search
    assert sea.events(Approach)[0].rolls[0].need == approach


@pytest.mark.parametrize(
    ("squalls", "cloud"), [(["1015"], ()), (["1014"], (2,)), (["1009", "1014"], (3,))]
)
def test_an_approach_says_what_the_cloud_took_off(squalls, cloud):
    sea = under(*squalls).until("japan", "carrier").play("strike shokaku.d3a.1 @F1").end_turn()
    assert [it.cloud for it in sea.events(Approach)] == [cloud]


def test_it_never_hides_a_marker():
    sea = under("1017", us="1017").until("japan", "search")
    assert describe(sea.view("japan"), [sea.action("search F1 @F1 air")])[0]["need"] == 1


def test_clouds_drift_as_both_charts_foretold_and_then_the_wind_may_shift():
    sea = under("1014", "0505")
    japan, us = (sea.view(side).to_dict()["areas"] for side in ("japan", "us"))
    assert japan == us and [len(area["hexes"]) for area in us] == [7, 7]
    sea.dice(weather=[2, 2, 2, 1]).end_turn()
    assert [a["hex"] for a in sea.view("us").to_dict()["areas"]] == [a["bound_for"] for a in us]
    assert sea.events(Forecast, "us")[-1].weather.wind == SOUTH + 1


@pytest.mark.parametrize(("at", "die"), [("1020", 1), ("1030", 6)])
def test_one_that_clears_or_leaves_the_map_forms_near_a_marker(at, die):
    sea = under(at).dice(weather=[die, 1, 4, 2, 6]).end_turn()
    assert sea.state.weather.clouds == (Cloud(sea.japan.markers["F1"].hex + 2 * DIRECTIONS[3]),)


def test_a_game_begins_with_its_own_weather_which_a_sample_keeps():
    games = [Game.new("coral-sea", seed=seed, rules="advanced") for seed in (1, 2)]
    for game in games:
        game.play("end")
        game.play("end")
    one, other = (game.view("us") for game in games)
    assert one.weather != other.weather
    assert [cloud.front for cloud in one.weather.clouds].count(False) == 8
    assert Game.sample(one, games[0].events("us"), 1).view("japan").weather == one.weather


def test_a_save_has_weather_just_when_its_rules_do():
    sea = under("1014")
    check_state(sea.battle, sea.state)
    with pytest.raises(Fault):
        check_state(sea.battle, replace(sea.state, weather=None))


def test_only_a_captain_who_heeds_it_runs_for_the_squall():
    def sheltered(bot, seed):
        sea = under("1213", us="1013").contacted("us", "F1").change("us", "F1", hex="1011")
        sea.change("japan", "F1", hex="1008").contacted("japan", "F1").until("us", "fleet")
        for order in make_bot(bot).orders(sea.view("us"), [], Random(seed)):
            sea.umpire.play(order)
        return distance(sea.us.markers["F1"].hex, sea.battle.board.hexes["1213"]) <= 1

    assert [sheltered("captain", seed) for seed in range(3)] == [True] * 3
    assert not all(sheltered("ignoring:weather", seed) for seed in range(3))


def test_an_order_says_what_the_cloud_takes_off():
    for squall, cloud in (("1014", 2), ("1015", None)):
        sea = under(squall).until("japan", "search")
        (shown,) = describe(sea.view("japan"), [sea.action("search F1 @F1 air")])
        assert shown.get("cloud") == cloud
