"""Chapter 3: reorganisation."""

from collections import Counter

import pytest

from kubosen.model.events import Contacted, Regrouped
from tests.support.positions import dummy, fleet, position


def stack(*more, **options):
    first = fleet("1010", "Tone CA", "Chikuma CA", "Akizuki DD")
    return position([first, fleet("1010", "Hiei BB", "Nagara CL"), *more], **options)


def can_move(sea):
    sea.until("japan", "fleet")
    return [name for name in sorted(sea.japan.markers) if sea.can(f"move {name} 1011")]


def test_3_1_a_fleet_that_only_split_can_move():
    sea = stack().play("split tone", "transfer akizuki F3")
    assert sea.japan.markers["F3"].ships == ("tone", "akizuki")
    assert can_move(sea) == ["F1", "F2", "F3"]


def test_3_1_a_fleet_that_merged_cannot_move_until_the_next_turn():
    sea = stack().play("merge F2 F1")
    assert len(sea.japan.markers["F1"].ships) == 5
    assert sea.until("japan", "fleet").refusal("move F1 1011") == "halted"
    assert can_move(sea.end_turn()) == ["F1"]


def test_3_1_a_trade_stops_both_fleets_and_no_other():
    assert can_move(stack(fleet("1010", "Yura CL")).play("transfer tone F2")) == ["F3"]


def test_3_2_the_ban_follows_the_ships_through_a_later_split():
    assert can_move(stack().play("merge F2 F1", "split hiei")) == []
    assert can_move(stack().play("transfer tone F2", "split chikuma")) == []


def test_3_2_a_new_fleet_is_stopped_by_ships_from_a_stopped_or_another_fleet():
    assert can_move(stack().play("split tone", "transfer hiei F3")) == ["F1"]
    assert can_move(stack().play("split tone", "merge F2 F1")) == ["F3"]
    assert can_move(stack().play("split tone", "merge F2 F1", "transfer hiei F3")) == []


def test_3_2_a_split_of_an_earlier_turn_trades_like_any_other_fleet():
    sea = stack().play("split tone").end_turn().play("transfer chikuma F3")
    assert can_move(sea) == ["F2"]


def test_3_2_fleets_must_share_a_hex():
    sea = stack(fleet("1011", "Yura CL"))
    assert sea.refusal("merge F3 F1") == sea.refusal("transfer tone F3") == "not_together"
    assert sea.refusal("merge F1 F1") == "same_fleet"


@pytest.mark.parametrize("order", ["split tone", "transfer tone F2", "merge F1 F2"])
def test_3_2_no_reorganisation_with_an_enemy_in_the_hex_but_next_to_one(order):
    assert stack(us=[fleet("1011", "Wasp CV")]).can(order)
    assert stack(us=[fleet("1010", "Wasp CV")]).refusal(order) == "enemy_in_hex"


def test_3_2_a_split_takes_a_spare_and_an_emptied_marker_becomes_one():
    sea = stack(spares=1).play("split tone")
    assert sea.refusal("split chikuma") == "no_spare"
    assert sea.play("merge F2 F1", "split chikuma").japan.markers["F2"].ships == ("chikuma",)


def test_3_2_dummies_take_no_part():
    sea = stack(dummy("1010"))
    for order in ("merge D1 F1", "merge F1 D1", "transfer tone D1"):
        assert sea.refusal(order) == "dummy"


def test_3_2_a_ship_changes_fleets_once_a_step_and_never_leaves_one_empty():
    sea = stack().play("transfer hiei F1")
    assert sea.refusal("transfer hiei F2") == sea.refusal("split hiei") == "already_transferred"
    assert sea.refusal("split nagara") == "last_ship"
    assert sea.refusal("split wasp") == "no_ship"


@pytest.mark.parametrize(
    ("order", "contacted"),
    [
        ("split tone", ["F1", "F3"]),
        ("transfer tone F2", ["F1", "F2"]),
        ("merge F1 F2", ["F2"]),
        ("merge F2 F1", ["F1"]),
        ("split hiei", ["F1"]),
        ("transfer hiei F1", ["F1"]),
    ],
)
def test_3_3_every_fleet_that_comes_out_of_a_contacted_one_is_contacted(order, contacted):
    sea = stack().contacted("japan", "F1").play(order, "end")
    assert sorted(m.id for m in sea.japan.markers.values() if m.contact) == contacted
    new = [sea.label("japan", name) for name in contacted if name != "F1"]
    assert [event.label for event in sea.events(Contacted, told="us")] == new


def test_3_3_a_fleet_whose_ships_changed_has_its_information_markers_turned_down():
    sea = stack().change("japan", "F1", contact=1, face_up=("tone",), blanks_up=3)
    sea.change("japan", "F2", contact=1, face_up=("hiei",), blanks_up=2).play(
        "split akizuki", "end"
    )
    seen = sorted((s.seen, s.blanks) for s in sea.view("us").enemy.markers)
    assert seen == [((), 0), ((), 0), (("BB",), 2)]


def test_3_4_uncontacted_markers_in_a_hex_have_their_labels_dealt_again():
    kept = 0
    for seed in range(100):
        sea = position([fleet("1010", "Tone CA"), dummy("1010")], seed=seed)
        old = [sea.label("japan", name) for name in ("F1", "D1")]
        new = [sea.play("end").label("japan", "F1"), sea.label("japan", "D1")]
        assert sorted(old) == sorted(new)
        kept += old == new
    assert 30 < kept < 70


@pytest.mark.parametrize("seed", range(8))
def test_3_4_contacted_and_lone_markers_keep_their_labels(seed):
    sea = stack(dummy("1015"), seed=seed).contacted("japan", "F1")
    old = {name: marker.label for name, marker in sea.japan.markers.items()}
    sea.play("split tone", "end")
    assert {name: sea.label("japan", name) for name in old} == old
    assert sea.label("japan", "F3") not in old.values()


def test_3_4_after_a_split_the_old_label_is_as_likely_on_either_fleet():
    holder = Counter()
    for seed in range(100):
        sea = position([fleet("1010", "Tone CA", "Akizuki DD")], seed=seed)
        old = sea.label("japan", "F1")
        sea.play("split tone", "end")
        holder.update(m.id for m in sea.japan.markers.values() if m.label == old)
    assert holder.total() == 100
    assert 30 < holder["F1"] < 70


def test_3_4_the_enemy_learns_only_what_the_map_shows_at_the_end():
    quiet, busy = stack(), stack()
    busy.play("split tone", "transfer hiei F3", "merge F3 F2", "merge F1 F2", "split akizuki")
    assert busy.view("us").to_dict() == quiet.view("us").to_dict()
    assert busy.play("end").view("us").to_dict() == quiet.play("end").view("us").to_dict()
    assert busy.events(told="us") == quiet.events(told="us")
    assert len(busy.events(Regrouped, told="us")) == 1


def test_3_4_a_split_that_is_merged_back_does_not_show_in_a_later_column():
    quiet, busy = (stack().contacted("japan", "F1") for _ in range(2))
    busy.play("split hiei", "merge F3 F2")
    for sea in (quiet, busy):
        sea.play("split tone", "end")
    assert busy.view("us").to_dict() == quiet.view("us").to_dict()


def test_3_4_ships_keep_no_trace_of_the_order_in_which_they_came_together():
    one, other = stack().play("merge F1 F2"), stack().play("merge F2 F1")
    assert one.japan.markers["F2"].ships == other.japan.markers["F1"].ships


@pytest.mark.parametrize("seed", range(4))
def test_3_4_a_lone_fleet_keeps_its_label_through_any_splits_that_are_merged_back(seed):
    japan = [fleet("1010", "Tone CA", "Yura CL"), dummy("1015"), dummy("1015")]
    sea = position(japan, [fleet("1016", "Wasp CV")], spares=1, seed=seed)
    sea.until("us", "fleet").play("move F1 1015").end_turn()  # which frees two more labels
    seen = sea.view("us").enemy.markers
    sea.play("split tone", "merge F1 F2", "split yura", "merge F2 F1", "end")
    assert sea.view("us").enemy.markers == seen
