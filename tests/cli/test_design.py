import json
import sys
from pathlib import Path

import pytest

from kubosen.cli import main
from kubosen.files.battles import read_battle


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
    assert len(listed) == 5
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
