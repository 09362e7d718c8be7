"""Chapter 15: what one battle hands on to the next, and the verdict."""

from random import Random

import pytest
from msgspec.structs import replace

from kubosen.campaign.aftermath import conclude
from kubosen.campaign.muster import Muster, aircraft_of
from kubosen.campaign.outlook import outlook
from kubosen.campaign.plans import BadPlan, seal
from kubosen.campaign.progress import Condition, Progress, WarPlan, beginning
from kubosen.campaign.staff import random_plan, staff_plan
from kubosen.campaign.verdict import verdict_on
from kubosen.campaign.view import campaign_view
from kubosen.files.battles import checked_battle
from kubosen.model.campaign import Campaign
from kubosen.model.terms import JAPAN, US
from kubosen.umpire.umpire import Umpire
from tests.support.campaigns import CAMPAIGN, battle_of, fought, planned

HENDERSON = "henderson-field"
AFTER_SAVO = fought(beginning())
AFTER_AUGUST = fought(AFTER_SAVO)


def aircraft(battle, home, kind):
    entry = (battle.ships.get(home) or battle.bases[home]).entry
    return sum(group.aircraft for group in entry.air if group.type == kind)


def test_with_no_losses_and_no_choices_each_battle_has_its_own_forces_and_par():
    progress = beginning()
    for written in CAMPAIGN.battles:
        made = battle_of(progress if progress.under_way else planned(progress))
        assert (list(made.ships), made.units) == (list(written.ships), written.units)
        assert made.scenario.victory.par == written.scenario.victory.par
        progress = fought(progress)
    assert progress.is_over(CAMPAIGN)


def test_a_sunk_ship_stays_sunk_and_cannot_be_called():
    progress = fought(fought(beginning(), sunk=["chokai", "saratoga", "phelps"]))
    assert "chokai" not in battle_of(planned(progress)).ships
    assert "chokai" not in battle_of(planned(fought(progress))).ships
    with pytest.raises(BadPlan, match="sunk saratoga"):
        planned(progress, us=["saratoga"])


def test_a_carrier_that_was_spared_can_be_called_without_her_sunk_escort():
    progress = fought(AFTER_SAVO, sunk=["lang"])
    battle = battle_of(planned(progress, us=["wasp"]))
    assert {"wasp", "stack"} <= set(battle.ships) and "lang" not in battle.ships
    assert battle.ships["wasp"].entry.air == CAMPAIGN.battles[1].ships["wasp"].entry.air


def test_a_what_if_that_is_paid_for_does_not_move_par():
    battle = battle_of(planned(AFTER_AUGUST, japan=["hiyo"]))
    assert "hiyo" in battle.ships and not battle.scenario.what_ifs
    assert battle.scenario.victory.par == CAMPAIGN.battles[2].scenario.victory.par


@pytest.mark.parametrize(
    ("damage", "choices", "sent", "berth", "left"),
    [
        (1, [], False, "fit", 0),  # sixteen days mend one point
        (4, [], False, "held", 3),
        (4, [], True, "sent", 3),
        (5, [], True, "sent", 4),
        (6, [], True, "docked", 5),
        (6, ["yard"], True, "sent", 3),
        (3, ["yard"], False, "fit", 0),
    ],
)
def test_a_damaged_carrier_is_mended_and_then_sent_or_held(damage, choices, sent, berth, left):
    progress = fought(AFTER_AUGUST, damage={"enterprise": damage})
    progress = planned(progress, us=choices, sent=["enterprise"] * sent)
    muster = Muster(CAMPAIGN, progress, progress.plans)
    assert muster.berths["enterprise"] == berth
    assert muster.condition.damage.get("enterprise", 0) == left
    card = muster.battle().ships.get("enterprise")
    assert (card and card.entry.damage) == (left if berth in ("fit", "sent") else None)


def test_a_ship_that_is_held_back_goes_on_mending():
    progress = fought(fought(beginning(), damage={"chokai": 4}))
    assert progress.outcomes[-1].absent == ("chokai",)
    assert battle_of(planned(progress, sent=["chokai"])).ships["chokai"].entry.damage == 1


def test_old_damage_is_not_scored_twice():
    hurt = fought(AFTER_AUGUST, damage={"enterprise": 5})
    assert hurt.outcomes[-1].result.japan.damaged == 10
    sailing = planned(hurt, sent=["enterprise"])
    assert fought(sailing).outcomes[-1].result.japan.damaged == 0
    assert fought(sailing, damage={"enterprise": 6}).outcomes[-1].result.japan.damaged == 4
    lost = fought(sailing, sunk=["enterprise"])
    assert lost.outcomes[-1].scored_before == {JAPAN: 8, US: 0}
    gain = verdict_on(CAMPAIGN, lost).margin - verdict_on(CAMPAIGN, fought(sailing)).margin
    assert gain == 2 * (36 - 8)  # the last battle counts double


def test_an_air_group_refills_slowly_and_by_role():
    progress = fought(AFTER_SAVO, shot_down=["zuikaku.b5n"])
    assert progress.outcomes[-1].aircraft == {JAPAN: 18, US: 0}
    written, battle = CAMPAIGN.battles[2], battle_of(planned(progress))
    full = aircraft(written, "zuikaku", "B5N")
    assert aircraft(battle, "zuikaku", "B5N") == full * 34 // 100  # 60 days at 4% a week
    assert aircraft(battle, "zuikaku", "D3A") == aircraft(written, "zuikaku", "D3A")
    assert battle.ships["zuikaku"].capacity == written.ships["zuikaku"].capacity
    hurried = battle_of(planned(progress, japan=["pilots"]))
    assert aircraft(hurried, "zuikaku", "B5N") == full * 69 // 100
    assert aircraft(hurried, "shokaku", "B5N") == aircraft(written, "shokaku", "B5N")


def test_the_airfields_damage_and_the_men_ashore_carry_forward():
    progress = fought(planned(AFTER_SAVO, japan=["express"]), landed={JAPAN: 4})
    assert progress.condition.men == {JAPAN: 2000, US: 0}
    assert verdict_on(CAMPAIGN, progress).accounts[-1].troops == 20
    progress = fought(progress, damage={HENDERSON: 5})
    assert verdict_on(CAMPAIGN, progress).prize == 15
    # Two points are mended, and 2,000 men do two more.
    assert battle_of(planned(progress)).bases[HENDERSON].entry.damage == 5
    assert battle_of(planned(progress, us=["seabees"])).bases[HENDERSON].entry.damage == 1


def test_both_sides_choices_meet_at_the_airfield():
    full = aircraft_of(CAMPAIGN.battles[2].bases[HENDERSON].entry)
    shelled = battle_of(planned(AFTER_AUGUST, japan=["bombardment"])).bases[HENDERSON].entry
    assert shelled.damage == 4 and aircraft_of(shelled) < full / 3
    both = battle_of(planned(AFTER_AUGUST, ["bombardment"], ["seabees"])).bases[HENDERSON].entry
    assert (both.damage, aircraft_of(both)) == (0, full)


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        (WarPlan(("saratoga", "wasp")), "effort"),
        (WarPlan(("hiyo",)), "no_choice"),
        (WarPlan((), ("shokaku",)), "no_ship"),
        (WarPlan((), ("kraken",)), "no_ship"),
    ],
)
def test_a_plan_that_the_rules_forbid_is_refused(plan, reason):
    with pytest.raises(BadPlan, match=reason):
        seal(CAMPAIGN, AFTER_AUGUST, US, plan)


def test_a_sealed_plan_is_final_and_changes_nothing_that_the_enemy_gets():
    def told(choices):
        progress = seal(CAMPAIGN, AFTER_AUGUST, JAPAN, WarPlan(choices))
        with pytest.raises(BadPlan, match="sealed"):
            seal(CAMPAIGN, progress, JAPAN, WarPlan())
        assert campaign_view(CAMPAIGN, progress, JAPAN).plans == {JAPAN: WarPlan(choices)}
        return (
            campaign_view(CAMPAIGN, progress, US),
            campaign_view(CAMPAIGN, progress, None),
            outlook(CAMPAIGN, progress, US, WarPlan(("seabees",))),
            staff_plan(CAMPAIGN, progress, US, Random(1)),
        )

    assert told(()) == told(("ryujo", "bombardment"))


def test_the_staff_heeds_what_has_been_lost():
    def plans(progress):
        return [staff_plan(CAMPAIGN, progress, US, Random(seed)) for seed in range(4)]

    empty = fought(AFTER_AUGUST, shot_down=["enterprise", "hornet", HENDERSON], sunk=["hornet"])
    assert all("hornet" not in plan.choices for plan in plans(empty))
    assert any("pilots" in plan.choices for plan in plans(empty))
    assert all("pilots" not in plan.choices for plan in plans(fought(AFTER_AUGUST)))
    hurt = fought(AFTER_AUGUST, damage={"enterprise": 4, "portland": 3})
    assert {plan.sent for plan in plans(hurt)} == {("enterprise",)}


def test_a_side_with_no_ship_loses_without_a_fight():
    fleet = tuple([name for name, (side, _) in CAMPAIGN.pieces.items() if side is JAPAN])
    progress = planned(Progress((replace(AFTER_SAVO.outcomes[0], after=Condition(fleet)),)))
    assert battle_of(progress) is None
    outcome = conclude(CAMPAIGN, progress, None).outcomes[-1]
    assert (outcome.fought, outcome.result.winner, outcome.result.level) == (False, US, "decisive")


def test_to_resign_a_battle_is_to_resign_the_campaign():
    progress = planned(fought(AFTER_SAVO, sunk=["enterprise", "saratoga", "wasp"]))
    game = Umpire.begin(battle_of(progress))
    game.resign(JAPAN)
    progress = conclude(CAMPAIGN, progress, game)
    found = verdict_on(CAMPAIGN, progress)
    assert progress.is_over(CAMPAIGN) and (found.winner, found.level) == (US, "resigned")


def test_the_verdict_adds_weighted_margins_troops_and_the_airfield_less_par():
    stages = [replace(stage, par=7) for stage in CAMPAIGN.script.battles]
    campaign = Campaign(replace(CAMPAIGN.script, battles=tuple(stages)), CAMPAIGN.battles)
    progress = fought(fought(AFTER_AUGUST), landed={JAPAN: 2, US: 3}, damage={HENDERSON: 2})
    first, second, third, last = [outcome.result.margin for outcome in progress.outcomes]
    expected = first + second + third + 2 * last + (14 - 9) + 2 * 3 - 4 * 7
    assert verdict_on(campaign, progress).margin == expected


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_lost_and_chosen_the_next_battle_passes_the_checks(seed):
    rng, progress = Random(seed), beginning()
    while not progress.is_over(CAMPAIGN):
        for side in progress.choosing(CAMPAIGN):
            progress = seal(CAMPAIGN, progress, side, random_plan(CAMPAIGN, progress, side, rng))
        battle = battle_of(progress)
        checked_battle(battle.scenario, battle.rules, battle.map)
        assert set(progress.condition.lost).isdisjoint(battle.ships)
        progress = fought(
            progress,
            sunk=[name for name in battle.ships if rng.random() < 0.3],
            damage={n: rng.randrange(c.kind.hull) for n, c in battle.ships.items()},
            shot_down=[name for name in battle.units if rng.random() < 0.6],
        )


def test_the_outlook_says_what_each_choice_would_bring():
    progress = fought(beginning(), sunk=["quincy"], damage={"vincennes": 5, "astoria": 2})
    told = outlook(CAMPAIGN, progress, US, WarPlan()).prospects
    berths = {ship.id: ship.berth for ship in told[US]["cruisers"].ships}
    assert [berths[name] for name in ("hobart", "astoria", "vincennes", "quincy")] == [
        "fit",
        "sent",
        "docked",
        "sunk",
    ]
    assert told[JAPAN]["zuiho"].ships[0].aircraft > 0
    assert [name for name, choice in told[US].items() if choice.idle] == ["yard"]
    with_them = outlook(CAMPAIGN, progress, US, WarPlan(("cruisers", "yard"))).prospects[US]
    assert not with_them["yard"].idle
