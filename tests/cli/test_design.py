import json
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

from kubosen.cli import main
from kubosen.files.battles import read_battle
from tests.support.designs import write_design


@pytest.fixture
def kubosen(tmp_path, monkeypatch, capsys):
    """Run the command in an empty folder, and give its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["kubosen", *words])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code or 0, *capsys.readouterr()

    return run


def test_scenarios_lists_each_id_and_file(kubosen):
    listed = json.loads(kubosen("scenarios", "--json")[1])
    assert [Path(item["path"]).stem for item in listed] == [item["id"] for item in listed]
    assert len(listed) == 7
    assert "eastern-solomons  Eastern Solomons, 24 August 1942" in kubosen("scenarios")[1]


def test_new_writes_a_commented_copy_that_passes_check(kubosen):
    assert kubosen("new", "my/battle", "--from", "coral-sea")[0] == 0
    copy = read_battle("my/battle/scenario.toml", "my/battle/rules.toml")
    shipped = read_battle("coral-sea")
    assert (copy.scenario, copy.rules) == (shipped.scenario, shipped.rules)
    assert Path("my/battle/rules.toml").read_text("utf-8").startswith("# ")
    status, out, _ = kubosen("check", "my/battle")
    assert (status, out.count("No mistakes")) == (0, 2)


def test_new_overwrites_nothing(kubosen):
    Path("rules.toml").write_text("# mine")
    status, _, err = kubosen("new", ".")
    assert status == 2
    assert "rules.toml: It already exists" in err
    assert [path.read_text() for path in Path().iterdir()] == ["# mine"]
    assert kubosen("new", "rules.toml/inside")[0] == 2


def test_check_reports_both_files_at_once_even_in_a_folder_named_for_a_battle(kubosen):
    kubosen("new", "coral-sea", "--from", "coral-sea")
    scenario = Path("coral-sea/scenario.toml")
    scenario.write_bytes(scenario.read_bytes().replace(b"\nturns =", b"\nturn ="))
    Path("coral-sea/rules.toml").write_text("[strikes]\nrang = 4")
    status, out, err = kubosen("check", "coral-sea")
    assert (status, out) == (2, "")
    assert err.splitlines() == [
        f'{Path("coral-sea/rules.toml")}: strikes.rang: Unknown key. Did you mean "range"?',
        f'{scenario}: turn: Unknown key. Did you mean "turns"?',
    ]


def test_check_takes_the_ruleset_that_a_scenario_needs(kubosen):
    kubosen("new", ".")
    Path("scenario.toml").write_bytes(Path("scenario.toml").read_bytes().replace(b"D3A", b"D4Y"))
    Path("rules.toml").write_text('aircraft.D4Y.role = "dive"')
    assert kubosen("check", "scenario.toml")[0] == 2
    assert kubosen("check", "scenario.toml", "--rules", "rules.toml")[0] == 0


def test_a_folder_stands_for_a_battle_and_for_no_other_file(kubosen):
    kubosen("new", "mine", "--from", "savo-island")
    Path("mine/rules.toml").write_text('name = "Mine"')
    assert kubosen("new", "other", "--from", "mine")[0] == 0
    assert Path("other/rules.toml").read_text() == 'name = "Mine"'
    for words in (("verify",), ("calibrate",), ("simulate", "savo-island", "--rules")):
        assert kubosen(*words, "mine") == (2, "", "mine: It is a folder. Name a file in it.\n")


def test_an_edited_copy_of_the_rules_is_neither_called_standard_nor_left_out_silently(kubosen):
    kubosen("new", "mine", "--from", "savo-island")
    rules, few = Path("mine/rules.toml"), ("--japan", "random", "--us", "random", "--games", "1")
    words = ("simulate", "mine/scenario.toml", *few, "--jobs", "1")
    assert "--rules" not in kubosen(*words)[2]
    rules.write_text(rules.read_text("utf-8").replace("dawn = 6", "dawn = 7"), "utf-8")
    assert f"{rules}, give it with --rules" in kubosen(*words)[2]
    for given, name in ((str(rules), "House rules"), ("standard", "Standard")):
        _, out, err = kubosen(*words, "--rules", given)
        assert f"rules: {name}" in out and "--rules" not in err


@pytest.mark.parametrize(
    "words", ["new mine", "check savo-island", "calibrate ship-damage --trials 1"]
)
def test_the_standard_rules_can_be_named_in_every_command(kubosen, words):
    assert kubosen(*words.split(), "--rules", "standard")[0] == 0


def test_a_key_outside_its_table_is_shown_its_place(kubosen):
    Path("rules.toml").write_text("blind_strikes = false")
    status, _, err = kubosen("check", "rules.toml")
    assert (status, err.count("\n")) == (2, 1) and "as in: options.blind_strikes." in err


def test_an_empty_file_is_called_empty(kubosen):
    Path("scenario.toml").touch()
    assert "it is empty" in kubosen("check", "scenario.toml")[1]


def test_version_and_short_help(kubosen):
    assert kubosen("--version")[:2] == (0, f"kubosen {metadata.version('kubosen')}\n")
    assert kubosen("check", "-h") == kubosen("check", "--help")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_to_a_full_disk_is_one_message(unbuffered, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with Path("/dev/full").open("w") as full:
        words = [sys.executable, "-m", "kubosen", "--version"]
        run = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr.count("\n")) == (2, 1) and "No space left" in run.stderr


def test_a_map_is_made_and_a_battle_on_it_is_packed_played_and_copied(kubosen):
    write_design(Path("mine"))
    box = ["map", "--north", "34N", "--south", "24N", "--west", "172E", "--east", "170W"]
    assert "left alone" in kubosen(*box, "--output", "mine/sea.toml")[2]
    for force in (["--force"], []):  # a map that has not been edited can be made again
        assert kubosen(*box, "--output", "mine/sea.toml", *force)[0] == 0
    assert "rename sea.txt" in kubosen(*box, "--output", "sea.txt")[1]
    found = json.loads(kubosen("locate", "mine/sea.toml", "28.2N 177.4W", "--json")[1])
    assert (found["hex"], found["land"]) == ("1810", False)
    assert kubosen("locate", "mine/atoll.toml", "28.2", "-177.4")[1].startswith("1810: sea.")
    assert kubosen("locate", "south-pacific", "6.5S", "145.5E")[1].startswith("0312: land.")
    assert kubosen("locate", "mine/sea.toml", "28S 177W")[0] == 2

    assert kubosen("pack", "mine/atoll.toml", "--output", "whole.toml")[0] == 0
    for name, openable in (("savo", False), ("savo.txt", False), ("savo.TOML", True)):
        assert ("rename" not in kubosen("pack", "savo-island", "--output", name)[1]) == openable
    assert "left alone" in kubosen("pack", "savo-island", "--output", "whole.toml")[2]
    for source, folder in (("mine/atoll.toml", "apart"), ("whole.toml", "together")):
        assert kubosen("new", folder, "--from", source)[0] == kubosen("check", folder)[0] == 0
        copy, whole = read_battle(folder), read_battle("whole.toml")
        assert (copy.rules, copy.map) == (whole.rules, whole.map)


def test_a_chance_battle_is_written_checked_and_never_put_over_another(kubosen):
    assert "chance-medium-7.toml" in kubosen("chance", "--seed", "7", "--map", "midway")[1]
    assert read_battle("chance-medium-7.toml", advice=True).map.id == "central-pacific"
    assert kubosen("chance", "--seed", "7", "--map", "central-pacific")[0] == 0
    assert "left alone" in kubosen("chance", "--output", "chance-medium-7.toml")[2]
    assert "Wrote mine.toml" in kubosen("chance", "--output", "mine")[1]
    assert "rename it to end in .toml" in kubosen("chance", "--output", "mine.txt")[1]
    assert "from 0 to 999,999,999" in kubosen("chance", "--seed", "-1")[2]
