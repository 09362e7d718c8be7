"""Chapter 5: search."""

import pytest

from kubosen.model.events import Contacted, ContactLost, DummyRemoved, Searched
from tests.support.positions import STANDARD, base, dummy, fleet, position

SEARCHERS = {"F1": fleet("1010", "Tone CA"), "D1": dummy("1010"), "buka": base("Buka", "1010")}
WASP = ("Wasp CV", "Portland CA", "Grayson DD")


def searching(hexes, *more, by="F1", **options):
    """Japan's Search, with the US fleet this many hexes off."""
    us = [fleet(f"10{10 + hexes}", *WASP), *more]
    return position([SEARCHERS[by]], us, **options).until("japan", "search")


def sighting(sea):
    return next(s for s in sea.view("japan").enemy.markers if s.label == sea.label("us", "F1"))


@pytest.mark.parametrize("by", SEARCHERS)
def test_5_1_air_search_reaches_8_hexes_not_9(by):
    assert searching(8, by=by).dice(contact=1).play(f"search {by} @F1 air", "end").events(Contacted)
    assert searching(9, by=by).refusal(f"search {by} @F1 air") == "out_of_range"


@pytest.mark.parametrize("by", SEARCHERS)
def test_5_1_air_search_is_by_day_only(by):
    assert searching(1, by=by, night=True).refusal(f"search {by} @F1 air") == "night"


@pytest.mark.parametrize("night", [False, True])
def test_5_1_fleet_search_reaches_1_hex_not_2_by_day_or_night(night):
    assert searching(1, night=night).can("search F1 @F1 fleet")
    assert searching(2, night=night).refusal("search F1 @F1 fleet") == "out_of_range"


def test_5_1_a_base_makes_no_fleet_search():
    assert searching(1, by="buka").refusal("search buka @F1 fleet") == "base_fleet_search"


def test_5_2_a_marker_searches_one_marker_and_a_base_all_in_range():
    sea = searching(1, dummy("1012")).play("search F1 @F1 fleet")
    assert sea.refusal("search F1 @D1 air") == "already_searching"
    sea = searching(1, dummy("1012"), by="buka").play("search buka @F1 air", "search buka @D1 air")
    assert len(sea.play("end").events(Searched)) == 2


def test_5_2_no_marker_is_searched_twice_and_the_searcher_picks_the_method():
    sea = position(SEARCHERS.values(), [fleet("1011", *WASP)]).until("japan", "search")
    assert sea.can("search F1 @F1 air")
    assert sea.refusal("search F1 @F1 radar") == "bad_word"
    sea.play("search F1 @F1 fleet")
    for order in ("search D1 @F1 fleet", "search D1 @F1 air", "search buka @F1 air"):
        assert sea.refusal(order) == "already_searched"


def test_5_3_searches_are_rolled_only_when_all_are_assigned():
    sea = searching(2).dice(contact=1).play("search F1 @F1 air")
    assert not sea.events(Searched)
    assert sea.play("end").events(Searched)


def test_5_3_dummies_fleet_search_and_fleet_search_reaches_its_own_hex():
    assert searching(1, by="D1").can("search D1 @F1 fleet")
    assert searching(0).can("search F1 @F1 fleet")


def test_5_3_the_odds_never_depend_on_what_searcher_or_target_is():
    needs = {
        searching(6, dummy("1016"), by=by)
        .play(f"search {by} @{target} air", "end")
        .events(Searched)[0]
        .need
        for by in SEARCHERS
        for target in ("F1", "D1")
    }
    assert len(needs) == 1


def test_5_3_the_searched_side_learns_of_contacts_but_not_who_searched_or_failed():
    def told(die, *orders):
        sea = position(SEARCHERS.values(), [fleet("1011", *WASP)]).until("japan", "search")
        return sea.dice(contact=die).play(*orders, "end").events(told="us")

    assert told(1, "search F1 @F1 fleet") == told(1, "search buka @F1 air") != told(1)
    assert told(6, "search F1 @F1 fleet") == told(6)


def succeeds(die, hexes, method, contacted=False, **options):
    sea = searching(hexes, **options).change("us", "F1", contact=int(contacted))
    return bool(sea.dice(contact=die).play(f"search F1 @F1 {method}", "end").events(Contacted))


@pytest.mark.parametrize("band", STANDARD.search.air, ids=lambda band: f"{band.near}-{band.far}")
def test_5_4_air_search_succeeds_at_the_tables_number_and_not_above(band):
    for hexes in (band.near, band.far):
        assert succeeds(band.number, hexes, "air")
        assert not succeeds(band.number + 1, hexes, "air")


@pytest.mark.parametrize(("night", "number"), [(False, 5), (True, 3)])
def test_5_4_fleet_search_has_a_number_for_day_and_one_for_night(night, number):
    options = {"night": night, "rules": {"search.fleet.day": 5, "search.fleet.night": 3}}
    assert succeeds(number, 1, "fleet", **options)
    assert not succeeds(number + 1, 1, "fleet", **options)


@pytest.mark.parametrize(("plain", "number"), [(1, 3), (3, 5), (4, 5), (5, 5)])
def test_5_4_a_contacted_marker_is_easier_to_find_up_to_a_limit(plain, number):
    rules = {"search.fleet.day": plain, "search.contacted_bonus": 2, "search.contacted_best": 5}
    assert succeeds(number, 1, "fleet", contacted=True, rules=rules)
    assert not succeeds(number + 1, 1, "fleet", contacted=True, rules=rules)


def test_5_4_contact_shows_a_fleets_column_and_removes_a_dummy():
    sea = searching(2, dummy("1013"), by="buka").dice(contact=1)
    assert sighting(sea).column == 0
    sea.play("search buka @F1 air", "search buka @D1 air", "end")
    assert sighting(sea).column == sea.us.markers["F1"].column > 0
    assert list(sea.us.markers) == ["F1"]
    assert sea.events(DummyRemoved, told="japan")


@pytest.mark.parametrize("night", [False, True])
@pytest.mark.parametrize("die", range(1, 7))
def test_5_5_the_composition_table_turns_markers_up_and_half_as_many_at_night(die, night):
    sea = searching(1, night=night).dice(contact=1, composition=die)
    seen = sighting(sea.play("search F1 @F1 fleet", "end"))
    turned = STANDARD.search.composition[die - 1]
    assert len(seen.seen) + seen.blanks == (turned // 2 if night else turned)


def test_5_5_each_information_marker_is_as_likely_to_be_turned():
    rules = {"search.composition": [8] * 6}
    seen = [
        sighting(
            searching(1, seed=seed, rules=rules).dice(contact=1).play("search F1 @F1 air", "end")
        ).seen
        for seed in range(100)
    ]
    for type_ in ("CV", "DD"):
        assert 30 < sum(type_ in types for types in seen) < 70


def found_in_turn_1(**options):
    sea = searching(2, rules={"search.composition": [6] * 6}, **options).dice(contact=1)
    return sea.play("search F1 @F1 air", "end")


def test_5_6_columns_are_dealt_at_random_and_a_fleet_found_again_has_the_same_one():
    sea = found_in_turn_1()
    column = sighting(sea).column
    assert not sighting(sea.until("japan", "search", turn=3)).column
    assert sighting(sea.play("search F1 @F1 air", "end")).column == column
    assert {sighting(found_in_turn_1(seed=seed)).column for seed in range(20)} == {1, 2, 3}


def test_5_6_face_up_markers_stay_up_while_contact_holds():
    sea = found_in_turn_1()
    first = sea.us.markers["F1"].face_up
    seen = sighting(sea.until("japan", "search", turn=2).play("search F1 @F1 air", "end"))
    assert len(seen.seen) + seen.blanks == 12
    assert set(first) <= set(sea.us.markers["F1"].face_up)


@pytest.mark.parametrize("orders", [(), ("search F1 @F1 air",)], ids=["unchecked", "failed"])
def test_5_7_contact_lapses_in_the_enemys_search_of_the_next_turn_not_at_a_turns_end(orders):
    sea = found_in_turn_1().end_turn().chits(japan="fleet base carrier").dice(contact=6)
    sea.until("japan", "search").play(*orders)
    assert (sea.state.turn, sea.state.phase) == (2, 4)
    assert sighting(sea).contact
    lost = sighting(sea.play("end"))
    assert (lost.contact, lost.column, lost.seen, lost.blanks) == (0, 0, (), 0)
    assert (sea.us.markers["F1"].face_up, sea.us.markers["F1"].blanks_up) == ((), 0)
    assert sea.events(ContactLost, told="japan") == sea.events(ContactLost, told="us") != []


def test_5_7_contact_made_earlier_in_the_same_turn_outlasts_that_turns_search():
    sea = searching(2).contacted("us", "F1").dice(contact=6).play("search F1 @F1 air", "end")
    assert sighting(sea.end_turn()).contact


def test_5_7_a_fleet_split_from_a_contacted_one_lapses_with_it():
    sea = found_in_turn_1().until("us", "reorganise").play("split wasp").until("japan", "search")
    assert all(m.contact for m in sea.us.markers.values())
    assert not any(m.contact for m in sea.play("end").us.markers.values())


def dummies_lost(**options):
    """Two US dummies are removed by search at 10:00, in the last turn but one before dark."""
    japan = [base("Buka", "1010"), fleet("1020", "Tone CA")]
    us = [dummy("1011"), dummy("1012"), fleet("1022", *WASP), dummy("1025")]
    sea = position(japan, us, hour=10, **options).dice(contact=1).until("japan", "search")
    return sea.play("search buka @D1 air", "search buka @D2 air", "end")


def test_5_8_one_removed_dummy_comes_back_in_each_nights_search_and_none_by_day():
    sea = dummies_lost()
    assert sea.until("us", "search", turn=2).refusal("recall F1") == "recall_by_day"
    sea.until("us", "search", turn=3).play("recall F1")
    assert sea.refusal("recall F1") == "already_recalled"
    assert len(sea.play("end").view("japan").enemy.markers) == 3
    assert len(sea.until("us", "search", turn=4).play("recall D3", "end").us.markers) == 4
    assert sea.until("us", "search", turn=5).refusal("recall F1") == "no_lost_dummy"


def test_5_9_it_appears_with_an_uncontacted_marker_2_hexes_from_the_enemy_not_1():
    sea = dummies_lost().until("us", "search", turn=3)
    assert sea.can("recall F1")
    for near in ("1021", "1020"):
        assert sea.change("us", "F1", hex=near).refusal("recall F1") == "host_near_enemy"
    sea.change("us", "F1", hex="1022").contacted("us", "F1")
    assert sea.refusal("recall F1") == "host_contacted"


def test_5_9_the_labels_there_are_dealt_again():
    kept = 0
    for seed in range(60):
        sea = dummies_lost(seed=seed).until("us", "search", turn=3)
        old = sea.label("us", "F1")
        sea.play("recall F1", "end")
        there = [m.label for m in sea.us.markers.values() if m.hex == sea.us.markers["F1"].hex]
        assert len(set(there)) == 2
        assert old in there
        kept += sea.label("us", "F1") == old
    assert 15 < kept < 45
