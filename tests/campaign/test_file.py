"""A designer's campaign: its file, its checks, and the lab."""

import json
from pathlib import Path

import pytest

from kubosen.campaign.progress import beginning
from kubosen.files.battles import checked_battle, read_battle, shipped_scenarios
from kubosen.files.campaigns import campaign_path, read_campaign
from kubosen.files.errors import FileError
from kubosen.files.workshop import check_files
from kubosen.model.terms import JAPAN
from tests.support.campaigns import CAMPAIGN, SHIPPED, battle_of, fought, planned
from tests.support.lab import command

SMALL = """
format = 2
id = "twice"
name = "Savo twice"
victory = { marginal = 1, decisive = 50 }
japan = { ship_days = 10, runway_days = 5, refill = 5 }
us = { ship_days = 10, runway_days = 5, refill = 5 }

[[battles]]
scenario = "savo-island"

[[battles]]
scenario = "again.toml"
us.effort = 1
us.choices = [{ id = "stay", name = "Fletcher stays", what_if = "Fletcher" }]
"""


def small(folder, old="", new=""):
    again = shipped_scenarios()["savo-island"].read_text(encoding="utf-8")
    (folder / "again.toml").write_text(again.replace("1942-08-08T", "1942-09-08T"), "utf-8")
    assert old in SMALL
    (folder / "campaign.toml").write_text(SMALL.replace(old, new, 1), encoding="utf-8")
    return folder / "campaign.toml"


def test_a_copy_of_the_shipped_campaign_passes_check(tmp_path, monkeypatch, capsys):
    mine = str(tmp_path / "mine")
    status, out, _ = command(monkeypatch, capsys, "new", mine, "--from", SHIPPED)
    assert status == 0 and "kubosen campaign" in out
    assert check_files([mine], None)[0].endswith("No mistakes: a campaign of 4 battles.")
    assert read_campaign(mine).script == CAMPAIGN.script


def test_the_manuals_example_passes_check(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "campaign.md").read_text(encoding="utf-8")
    example = manual.partition("```toml\n")[2].partition("```")[0]
    (tmp_path / "campaign.toml").write_text(example, encoding="utf-8")
    assert check_files([str(tmp_path)], None)[0].endswith("a campaign of 2 battles.")


def test_under_other_rules_each_battle_has_its_par_for_them():
    campaign, progress, pars = read_campaign(SHIPPED, "first-edition"), beginning(), []
    for us in ([], ["wasp"], ["saratoga"], ["lee"]):  # with what-ifs and called ships too
        if not progress.under_way:
            progress = planned(progress, us=us, campaign=campaign)
        battle = battle_of(progress, campaign)
        assert battle.rules.name == campaign.battles[0].rules.name != CAMPAIGN.battles[0].rules.name
        pars.append(battle.scenario.victory.par)
        progress = fought(progress, campaign)
    assert pars == [b.scenario.victory.par_under["first-edition"] for b in CAMPAIGN.battles]


@pytest.mark.parametrize(("rules", "par"), [(None, 7), ("quick", 7), ("advanced", -3)])
def test_the_campaigns_own_par_goes_by_the_rules_too(tmp_path, rules, par):
    path = small(tmp_path, "[[battles]]", "[[battles]]\npar = 7\npar_under = { Advanced = -3 }")
    assert read_campaign(path, rules).script.battles[0].par == par


def test_a_campaign_has_a_par_for_other_rules_only_if_all_its_handicaps_have():
    assert all("first-edition" in b.scenario.victory.par_under for b in CAMPAIGN.battles)
    assert CAMPAIGN.pars_under() == ["advanced"]


def test_every_text_of_the_shipped_campaign_is_in_japanese():
    lines = campaign_path(SHIPPED).read_text(encoding="utf-8").splitlines()
    for key in ("name", "summary", "briefing", "history"):
        both = [sum(line.startswith(f"{k} = ") for line in lines) for k in (key, f"{key}_ja")]
        assert both[0] == both[1] > 0


CHOICE = 'what_if = "Fletcher"'


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"savo-island"', '"savo"', 'battles[1].scenario: There is no shipped battle "savo"'),
        ('"savo-island"', '"../x.toml"', "must be a .toml in the same folder"),
        ('"savo-island"', '"santa-cruz"', "battles[2].scenario: It starts before the last"),
        ('"again.toml"', '"gone.toml"', 'battles[2].scenario: There is no file "gone.toml"'),
        (SMALL[SMALL.index("[[battles]]") :], "", "battles: This key is missing"),
        (CHOICE, "men = 9", "men: Men ashore count for nothing"),
        ("us.effort = 1", "us.effort = 1\nus.men_per_load = 9", "men_per_load: Men ashore count"),
        (CHOICE, 'ships = ["Yamato"]', "zone: Say in which of the scenario's zones"),
        ('"Savo twice"', '""', "name: A name needs a letter"),
        ('"Fletcher stays"', '" "', "name: A name needs a letter"),
        ("refill = 5", "refil = 5", 'japan.refil: Unknown key. Did you mean "refill"?'),
        ("marginal = 1", "marginal = 60", "victory.decisive: A decisive victory needs"),
        ("us.effort = 1", "us.effort = 0", "cost: It can never be chosen"),
        (CHOICE, 'what_if = "fletch"', 'what_if: There is no what-if "fletch". Did you mean'),
        (CHOICE, "cost = 1", "It does nothing"),
        (CHOICE, "damage = 2", "damage: Damage is to an airfield"),
        (CHOICE, 'damage = 2, base = "Rabual"', 'Did you mean "Rabaul"?'),
        (CHOICE, 'ships = ["Wasp"], zone = "east"', '"Wasp" is in this battle already'),
        (CHOICE, 'ships = ["Yamato"], zone = "east"', 'no ship "Yamato" in any other battle'),
        (CHOICE, 'ships = ["Yamato"], zone = "west"', 'zone: The side has no zone "west"'),
        (CHOICE, 'men = 9, needs = "Chokai"', 'needs: The side has no ship "Chokai"'),
        (CHOICE, 'men = 9 }, { id = "stay", name = "Again", men = 9', "already has a choice"),
        ("[[battles]]", '[prize]\nbase = "Lunga"\n[[battles]]', "prize.base: There is no airfield"),
        ('"savo-island"', '"savo-island"\nus.choices = [{ id = "a", name = "A" }]', "No choices"),
    ],
)
def test_check_names_each_mistake(tmp_path, old, new, told):
    with pytest.raises(FileError) as refused:
        check_files([str(small(tmp_path, old, new))], None)
    assert told in str(refused.value)


def test_two_choices_cannot_call_one_ship(tmp_path):
    text = campaign_path(SHIPPED).read_text(encoding="utf-8")
    (tmp_path / "c.toml").write_text(text.replace('"Wasp", "North', '"Phelps", "North'), "utf-8")
    with pytest.raises(FileError, match=r'battles\[3\]: With its choices.*"Phelps" is already in'):
        read_campaign(tmp_path / "c.toml")


def test_a_campaign_is_not_taken_for_a_battle(tmp_path):
    for name in (campaign_path(SHIPPED), SHIPPED, small(tmp_path).parent):
        with pytest.raises(FileError, match="It is a campaign, where one battle"):
            read_battle(name)
    with pytest.raises(FileError, match="It is a campaign, where a ruleset"):
        read_battle("midway", small(tmp_path))
    with pytest.raises(FileError, match="not a campaign"):
        read_campaign(shipped_scenarios()["midway"])


def test_a_base_that_was_taken_is_left_out_with_its_objectives(tmp_path):
    midway = shipped_scenarios()["midway"].read_text(encoding="utf-8")
    (tmp_path / "july.toml").write_text(
        midway.replace("start = 1942-06", "start = 1942-07"), "utf-8"
    )
    head = SMALL[: SMALL.index("[[battles]]")]
    battles = 'battles = [{ scenario = "midway" }, { scenario = "july.toml" }]'
    (tmp_path / "campaign.toml").write_text(head + battles, encoding="utf-8")
    campaign = read_campaign(tmp_path)
    (island,) = [name for name, base in campaign.battles[0].bases.items() if base.falls_to]
    progress = fought(beginning(), campaign, taken=[island])
    battle = battle_of(planned(progress, campaign=campaign), campaign)
    checked_battle(battle.scenario, battle.rules, battle.map)
    assert island not in battle.bases
    assert "take" not in [each.kind for each in battle.scenario.of(JAPAN).objectives]
    # The damage that the scenario gives her is no reason to miss the battle.
    assert "yorktown" in battle.ships


def test_the_lab_plays_a_designers_campaign_alike_each_time(tmp_path, monkeypatch, capsys):
    words = "campaign", str(small(tmp_path)), "--campaigns", "3", "--refights", "2", "--jobs", "1"
    status, out, _ = command(monkeypatch, capsys, *words, "--json")
    figures = json.loads(out)
    assert status == 0 and sum(figures["wins"].values()) == figures["campaigns"] == 3
    assert figures["battles"][1]["choices"]["us"]["stay"]["value"] == 1
    adds = sum(battle["adds"]["value"] for battle in figures["battles"])
    assert adds == pytest.approx(figures["margin"]["value"])
    text = command(monkeypatch, capsys, *words)[1]
    assert f"Japan scores {figures['japan_score']['value']:.0%}" in text
    assert f"In {figures['open']['value']:.0%}" in text
