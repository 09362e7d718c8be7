"""Which edition a ruleset starts from, and shipped rulesets by name."""

from hashlib import sha256
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from kubosen import FileError, Game
from kubosen.files.battles import battle_from_bytes, read_battle, scenario_path
from kubosen.files.rulesets import FIRST_EDITION, read_ruleset, shipped_rulesets

FIRST, STANDARD = read_ruleset("first-edition"), read_ruleset()


def test_the_first_editions_numbers_never_change():
    stated = msgspec.toml.decode(FIRST_EDITION.read_bytes())
    digest = sha256(msgspec.json.encode(stated, order="sorted")).hexdigest()
    assert digest == "2420acead95acb74695434c905ce5a01b1240d7762557591f75abc0d31026394"


@pytest.mark.parametrize(
    ("head", "edition"), [("format = 1", FIRST), ("format = 2", STANDARD), ("", STANDARD)]
)
def test_a_ruleset_starts_from_the_edition_that_its_format_names(tmp_path, head, edition):
    (tmp_path / "mine.toml").write_text(f"{head}\n[turn]\njapan_first = 5\n")
    turn = replace(edition.turn, japan_first=5)
    assert read_ruleset(tmp_path / "mine.toml") == replace(edition, name="House rules", turn=turn)


def test_a_copy_of_the_first_releases_standard_file_is_the_first_edition(tmp_path):
    text = FIRST_EDITION.read_text(encoding="utf-8").replace('"First edition"', '"Standard"')
    (tmp_path / "rules.toml").write_text(text, encoding="utf-8")
    assert read_ruleset(tmp_path / "rules.toml") == FIRST


@pytest.mark.parametrize("name", shipped_rulesets())
def test_a_shipped_ruleset_goes_by_its_name(name):
    rules = read_ruleset(shipped_rulesets()[name])
    assert Game.new("savo-island", rules=name).view("us").battle.rules == rules
    assert battle_from_bytes("savo-island", name, {}).rules == rules


def test_a_misspelt_name_is_answered_with_the_right_one():
    with pytest.raises(FileError, match=r'no ruleset called "first-editon".*first-edition'):
        Game.new("savo-island", rules="first-editon")


def test_a_server_reads_no_file_for_a_rulesets_name():
    with pytest.raises(FileError, match="no ruleset called"):
        battle_from_bytes("savo-island", str(FIRST_EDITION), {})


def test_a_scenario_may_have_a_par_for_each_ruleset(tmp_path):
    text = scenario_path("savo-island").read_text(encoding="utf-8")
    head, rest = text.split("[victory]\n")
    levels = "par = 5\nmarginal = 1\ndecisive = 9\npar_under = { first-edition = -7 }\n"
    (tmp_path / "s.toml").write_text(
        f"{head}[victory]\n{levels}{rest[rest.index('[japan]') :]}", encoding="utf-8"
    )
    pars = [
        read_battle(tmp_path / "s.toml", r).scenario.victory.par for r in (None, "first-edition")
    ]
    assert pars == [5, -7]


def test_check_points_out_a_par_for_a_misspelt_ruleset_but_not_for_ones_own(tmp_path):
    text, path = scenario_path("savo-island").read_text(encoding="utf-8"), tmp_path / "s.toml"
    path.write_text(text.replace("{ advanced =", "{ advanced-2 = 1, mine = 2, advnced ="), "utf-8")
    read_battle(path)
    with pytest.raises(FileError, match=r'^.*par_under\.advnced: .*mean "advanced"\?$'):
        read_battle(path, advice=True)


def test_format_2_still_means_the_same():
    samples = Path(__file__).parent / "samples"
    battle = read_battle(samples / "scenario-2.toml", samples / "ruleset-2.toml")
    rules, us = battle.rules, battle.scenario.us
    assert (rules.strikes.hex_launch, rules.strikes.engaged_launch) == (5, False)
    assert msgspec.structs.astuple(rules.surface.refuse) == (6, 5, 1)
    assert [(o.hex, o.every_turn) for o in us.objectives[1:]] == [("2715", True), ("2717", True)]
    assert sum(fleet.reported for fleet in us.fleets) == 4
    assert battle.scenario.victory.par_under == {"first-edition": 4}
