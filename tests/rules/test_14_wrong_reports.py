"""14.5: a poor search brings a report, which may be wrong."""

from collections import Counter
from random import Random

import pytest

from kubosen import make_bot
from kubosen.belief import Belief, kind_of
from kubosen.belief.guess import guess
from kubosen.belief.retrace import retrace
from kubosen.files.battles import battle_from_bytes
from kubosen.fog.choices import describe
from kubosen.fog.view import view_of
from kubosen.model import events as e
from kubosen.model.state import Report
from kubosen.model.terms import ENEMY, FLEET_KINDS, SIDES, US
from kubosen.rl.encoding import encode
from kubosen.rules.dice import Dice
from kubosen.rules.position import ask
from kubosen.saves.check_state import check_state
from kubosen.saves.errors import Fault
from kubosen.saves.file import dumps, loads
from kubosen.umpire.umpire import Umpire
from tests.support.cases import STYLES
from tests.support.positions import dummy, fleet, position, ship

SURE, POOR, MISS = 1, 2, 6  # at range 3, where a search needs 4
TRUE, FALSE = 2, 3


def looking(*more, on=True, **setting):
    """The US has carriers as F1, a convoy as F2 and a dummy, all in one hex."""
    us = [fleet("1013", "Wasp CV", "Farenholt DD"), fleet("1013", ship("Alhena AP", loads=1))]
    japan = [fleet("1010", ship("Shokaku CV", D3A=27)), *more]
    rules = {"options.wrong_reports": on}
    return position(japan, [*us, dummy("1013")], rules=rules, **setting).until("japan", "search")


def look(sea, marker, contact=POOR, report=TRUE, mistake=1):
    sea.dice(contact=contact, report=report, mistake=mistake)
    return sea.play(f"search F1 @{marker} air", "end")


@pytest.mark.parametrize(("on", "roll", "sure"), [(1, SURE, 1), (1, POOR, 0), (0, POOR, 1)])
def test_a_first_look_is_sure_only_with_enough_to_spare(on, roll, sure):
    sea = looking(on=bool(on))
    (shown,) = describe(sea.view("japan"), [sea.action("search F1 @F1 air")])
    assert (shown["need"], shown.get("sure")) == (4, SURE if on else None)
    marker = look(sea, "F1", roll).us.markers["F1"]
    assert (marker.contact, marker.report) == ((1, None) if sure else (0, Report("carriers", 1)))


def test_a_true_look_names_the_kind_or_removes_a_dummy():
    assert look(looking(), "F2").us.markers["F2"].report.said == "transports"
    assert look(looking(), "D1").us.lost_dummies == ("D1",)


@pytest.mark.parametrize("marker", ["F1", "F2", "D1"])
@pytest.mark.parametrize(
    ("dice", "said"), [([4], "carriers"), ([5, 2], "transports"), ([5, 3], "warships")]
)
def test_a_guess_owes_nothing_to_what_is_there(marker, dice, said):
    sea = look(looking(), marker, report=FALSE, mistake=dice)
    assert sea.us.markers[marker].report.said == said
    assert not sea.events(e.Checked, told="japan") and sea.events(e.Checked, told="us")


def test_no_scout_reports_what_is_not_in_the_order_of_battle():
    rules = {"options.wrong_reports": True}
    sea = position([fleet("1010", "Tone CA")], [fleet("1013", "Astoria CA")], rules=rules)
    assert look(sea.until("japan", "search"), "F1", report=FALSE).us.markers["F1"].report == Report(
        "warships", 1
    )


def test_the_searcher_cannot_tell_a_true_report_from_a_false_one():
    true, false = looking(), looking()
    labels = {name: true.label("us", name) for name in ("F1", "D1")}
    false.change("us", "F1", label=labels["D1"]).change("us", "D1", label=labels["F1"])
    look(true, "F1"), look(false, "D1", report=FALSE)
    assert true.view("japan").to_dict() == false.view("japan").to_dict()
    assert true.events(told="japan") == false.events(told="japan")


def test_the_chances_of_a_report_are_those_of_the_dice():
    rules = ask(looking().table)
    chances = {
        truth: [rules.report_chance(US, said, truth) * 27 for said in FLEET_KINDS]
        for truth in ("carriers", "warships", "dummy")
    }
    assert chances == {
        "carriers": pytest.approx([21, 2, 4]),
        "warships": pytest.approx([12, 2, 13]),
        "dummy": pytest.approx([12, 2, 4]),
    }


@pytest.mark.parametrize("marker", ["F2", "D1"])
def test_a_second_look_is_easier_and_corrects_it(marker):
    sea = look(looking(), marker, report=FALSE)
    label = sea.label("us", marker)
    sea.until("japan", "search", turn=2)
    assert sea.label("us", marker) == label
    look(sea, marker, contact=5)
    assert not any(m.report for m in sea.us.markers.values())
    assert [m.contact for m in sea.us.markers.values() if m.id == marker] == [2] * (marker == "F2")


def test_a_raid_is_blind_and_corrects_it():
    sea = look(looking(), "F2", report=FALSE).until("japan", "carrier").dice(approach=1)
    sea.play("strike shokaku.d3a.1 @F2").dice(attack=6, sky=6).end_phase()
    assert sea.events(e.Approach)[0].rolls[0].need == 4
    assert (sea.us.markers["F2"].report, sea.us.markers["F2"].face_up) == (None, ("alhena",))


def test_it_lapses_when_the_next_search_misses():
    sea = look(looking(), "F1").until("japan", "search", turn=2)
    assert sea.us.markers["F1"].report
    assert not look(sea, "F1", contact=MISS).us.markers["F1"].report
    assert len(sea.events(e.ReportLapsed, told="japan")) == 1


@pytest.mark.parametrize(
    ("orders", "stands"),
    [
        (["split farenholt"], False),
        (["merge F1 F2"], False),
        (["merge F2 F1"], False),
        (["split farenholt", "merge F3 F1"], True),
    ],
)
def test_it_ends_when_the_fleets_ships_change(orders, stands):
    sea = look(looking(), "F1").until("us", "reorganise", turn=2).play(*orders, "end")
    assert [m.id for m in sea.us.markers.values() if m.report] == ["F1"] * stands
    view = sea.view("japan")
    assert retrace(view, sea.events(told="japan"))[-1].markers[US] == view.enemy.markers


def test_no_dummy_comes_back_with_a_reported_marker():
    sea = look(looking(hour=14), "F1")
    sea.us.lost_dummies = (sea.us.markers.pop("D1").id,)
    sea.chits(first="us").until("us", "search", turn=2)
    assert sea.refusal("recall F1") == "host_contacted"
    assert sea.can("recall F2")


def test_a_report_moves_the_odds_and_rules_nothing_out():
    sea = look(looking(), "D1", report=FALSE)
    odds = Belief(sea.view("japan"), sea.events(told="japan")).odds(sea.label("us", "D1"))
    exact = {"carriers": 21 / 45, "transports": 12 / 45, "dummy": 12 / 45}
    assert {kind: odds[kind] for kind in exact} == pytest.approx(exact, abs=0.06)


def test_the_staff_says_that_it_strikes_on_a_report_and_that_it_looks_again():
    sea, captain = look(looking(), "F1").until("japan", "carrier"), make_bot("captain")

    def plan():
        found = captain.plan(sea.view("japan"), sea.events(told="japan"), Random(1))
        return found.reason, *found.details.values()

    assert plan() == ("staff.strike.reported", sea.label("us", "F1"))
    sea.until("japan", "search", turn=2)
    assert plan() == ("staff.search.confirm", sea.label("us", "F1"))


def test_a_learner_sees_it():
    seen = [look(looking(), "F1", report=FALSE, mistake=die).view("japan") for die in (1, 6)]
    one, other = (encode(view)["observation"] for view in seen)
    assert (one != other).sum() == 2


def test_a_save_without_the_rule_may_have_none():
    sea = looking(on=False).change("us", "D1", report=Report("carriers", 1))
    with pytest.raises(Fault):
        check_state(sea.battle, sea.state)


@pytest.mark.parametrize(
    ("scenario", "style"), [("coral-sea", "captain"), ("midway", "brawl"), ("santa-cruz", "verbs")]
)
def test_in_whole_games_the_truth_is_never_ruled_out(scenario, style):
    assert check_game(scenario, style, 1)["wrong"] > 0


def test_a_fleet_that_begins_reported_may_trade_ships_at_once():
    assert check_game("savo-island", "brawl", 7)["markers"] > 0


def check_game(scenario, style, seed):
    """The belief and a guess as each side ends its Reorganisation and its moves, and the save."""
    battle = battle_from_bytes(scenario, "standard", {"wrong_reports": True})
    umpire, rng, tally = Umpire.begin(battle, Dice.from_seed(seed)), Random(seed), Counter()
    for action in STYLES[style](umpire, rng):
        for side in SIDES if action.verb == "end" else ():
            view, log = umpire.view(side), umpire.log(side)
            if view.step not in ("fleet", "reorganise") or side is not umpire.to_move:
                continue
            belief, truth = Belief(view, log), umpire.shown.forces[ENEMY[side]].markers.values()
            assert belief.clues.allow({m.label: m.ships for m in truth})
            for marker in truth:
                kind = kind_of(battle, marker.ships)
                assert belief.odds(marker.label)[kind] > 0
                tally["markers"] += 1
                if marker.report:
                    tally["right" if marker.report.said == kind else "wrong"] += 1
            if any(marker.report for marker in truth):
                state = guess(view, log, rng)
                assert view_of(battle, state, side, view.scoring, view.actions) == view
        umpire.play(action)
    assert loads(dumps(umpire)).umpire.history == umpire.history
    return tally
