import csv
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from kubosen import Game
from kubosen.lab.rows import as_text
from tests.support.lab import RANDOM, example, short_battle, two_versions

SHORT = ("simulate", "short.toml")
BOTS = "tests.support.lab"


def rows(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_results_depend_on_the_seed_alone(kubosen):
    def batch(name, *more):
        status, out, _ = kubosen(*SHORT, *RANDOM, "--json", "--csv", name, *more)
        assert status == 0
        return json.loads(out), rows(name)

    one = batch("one.csv", "--games", 14, "--jobs", 1)
    assert one == batch("three.csv", "--games", 14, "--jobs", 3)
    assert one[1][:5] == batch("few.csv", "--games", 5, "--jobs", 1)[1]
    other = batch("other.csv", "--games", 5, "--jobs", 1, "--seed", 2)[1]
    games = [tuple(row.values())[2:] for row in one[1] + other]
    assert len(set(games)) > 15

    summary, sheet = one
    assert summary["games"] == sum(summary["wins"].values()) == 14
    assert summary["wins"] == {w: [r["winner"] for r in sheet].count(w) for w in summary["wins"]}
    mean = sum(int(row["cap_units"]) for row in sheet) / 14
    assert summary["means"]["cap_units"]["value"] == pytest.approx(mean)


def test_a_careless_bot_spoils_neither_the_json_nor_the_seed(kubosen):
    words = (*SHORT, "--japan", f"{BOTS}:Careless", "--us", "random", "--games", 4, "--json")
    _, one, errors = kubosen(*words, "--jobs", 1)
    assert errors.count("thinking") == 4
    assert json.loads(one) == json.loads(kubosen(*words, "--jobs", 2)[1])


def test_people_are_told_the_bots_and_the_intervals(kubosen):
    out = kubosen(*SHORT, "--us", "random", "--games", 1)[1]
    assert "Japan (captain)" in out
    assert "US (random)" in out
    assert "21% to 100%" in out


def test_any_game_can_be_saved_and_is_the_game_of_the_batch(kubosen):
    kubosen(*SHORT, *RANDOM, "--games", 3, "--jobs", 1, "--csv", "all.csv")
    status, out, errors = kubosen(*SHORT, *RANDOM, "--save", 3, "three.json")
    assert (status, out) == (0, "")
    assert "Saved game 3" in errors
    game, row = Game.load("three.json"), rows("all.csv")[2]
    events = [event.to_dict() for side in ("japan", "us") for event in game.events(side)]
    caps = sum(len(event["units"]) for event in events if event["kind"] == "cap_launched")
    assert (game.result.margin, caps) == (int(row["margin"]), int(row["cap_units"]))
    assert kubosen("verify", "three.json")[0] == 0


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r\n =1", "＝1"])
def test_a_spreadsheet_gets_no_formula(text):
    assert as_text(text).startswith("'")


def test_a_rulesets_name_stays_one_cell_of_text(kubosen):
    Path("r.toml").write_text("name = '=HYPERLINK(\"x\");=1,空母'", encoding="utf-8")
    kubosen(*SHORT, *RANDOM, "--games", 1, "--rules", "r.toml", "--csv", "out.csv")
    assert rows("out.csv")[0]["rules"] == '\'=HYPERLINK("x");=1,空母'
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbf")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--us", "nelson"), "There is no bot 'nelson'"),
        (("--us", "no_such_module:Bot"), "Cannot import 'no_such_module'"),
        (("--us", f"{BOTS}:Raises"), "as us in game 1, turn 1, step setup. It raised KeyError"),
        (("--us", f"{BOTS}:Raises"), "'weather' (lab.py, line "),
        (("--us", f"{BOTS}:Exits"), "It raised SystemExit"),
        (("--us", f"{BOTS}:Cheats"), "order 'move F1 0101' is illegal"),
        (("--us", f"{BOTS}:Silent"), "never ends its step"),
        (("--us", f"{BOTS}:Bare"), "must return a list of orders, not 'end'"),
        (("--us", f"{BOTS}:Dies", "--jobs", 2), "A worker process died"),
        (("--rules", "absent.toml"), "absent.toml"),
        (("--report", "no/folder.html"), "Cannot write no/folder.html"),
        (("--report", "short.toml"), "short.toml is named twice"),
        (("--report", "notes.txt"), "not a playtest report"),
        (("--csv", "notes.txt"), "not a table of a batch's games"),
        (("--save", 1, "notes.txt"), "not a save"),
        (("--save", 3, "game.json"), "no game 3"),
    ],
)
def test_a_mistake_gets_one_line_and_destroys_nothing(kubosen, words, message):
    old = "game,seed,scenario,old"
    Path("old.csv").write_text(old)
    Path("notes.txt").write_text("notes")
    status, out, errors = kubosen(
        *SHORT, *RANDOM, "--games", 2, "--jobs", 1, "--csv", "old.csv", *words
    )
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert message in errors
    assert "wrong_step" not in errors
    assert Path("old.csv").read_text() == old
    assert Path("notes.txt").read_text() == "notes"
    assert sorted(path.name for path in Path().iterdir()) == ["notes.txt", "old.csv", "short.toml"]


def test_a_bot_that_never_answers_is_named_and_stopped(kubosen):
    before = set(threading.enumerate())
    words = ("--japan", f"{BOTS}:Spins", "--us", "random", "--patience", 0.2, "--jobs", 1)
    status, _, errors = kubosen(*SHORT, *words)
    assert status == 2
    assert "Spins' failed as japan in game 1, turn 1, step setup. It gave no answer" in errors
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()


def test_the_bot_in_the_docs_is_20_lines_and_fights(kubosen):
    assert len(example("bots.md").splitlines()) <= 20
    Path("mybot.py").write_text(example("bots.md"))
    words = ("--japan", "mybot:Raider", "--us", "mybot.py:Raider", "--games", 1, "--json")
    status, out, errors = kubosen("simulate", "eastern-solomons", *words)
    assert status == 0, errors
    means = json.loads(out)["means"]
    assert means["raids"]["value"] > 0
    assert means["blind_strikes"]["value"] == 0


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_reports_the_games_so_far(kubosen, tmp_path, jobs):
    words = ["simulate", str(short_battle(tmp_path)), *RANDOM, "--json", "--jobs", jobs]
    with subprocess.Popen(
        [sys.executable, "-m", "kubosen", *words, "--games", "3000", "--csv", "so-far.csv"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        while process.poll() is None and not (Path("so-far.csv").exists() and rows("so-far.csv")):
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does, to the workers too
        out, errors = process.communicate(timeout=60)
    found = json.loads(out)
    assert process.returncode == 130
    assert f"Interrupted after {found['games']} of 3000 games." in errors
    assert "Traceback" not in errors
    assert len(rows("so-far.csv")) == found["games"]
    shorter = json.loads(kubosen(*words, "--games", found["games"])[1])
    assert found == shorter | {"interrupted": True}


@pytest.mark.parametrize("jobs", [1, 2])
def test_two_versions_of_a_bot_with_the_same_file_names_can_meet(kubosen, jobs):
    def means(japan, us, jobs):
        words = ("--japan", japan, "--us", us, "--games", 3, "--seed", 1, "--jobs", jobs, "--json")
        return json.loads(kubosen(*SHORT, *words)[1])["means"]

    old, new = two_versions()
    idle = f"{BOTS}:Idle"
    assert means(old, new, jobs) == means(idle, new, 1) != means(idle, idle, 1)


def test_a_fault_in_making_a_bot_is_traced_to_its_own_line(kubosen):
    source = "class Bot:\n  def __init__(self): 1 / 0\n  def orders(self, view, log, rng): ...\n"
    Path("unmade.py").write_text(source)
    assert "(unmade.py, line 2)" in kubosen(*SHORT, "--us", "unmade.py:Bot", "--games", 1)[2]


def test_each_output_replaces_its_own_kind_and_any_other_if_forced(kubosen):
    files = "--csv", "a", "--report", "b", "--save", 1, "c"
    Path("a").write_text("notes")
    for force in (["--force"], []):
        assert kubosen(*SHORT, *RANDOM, "--games", 2, "--jobs", 1, *files, *force)[0] == 0
    assert Path("a").read_text().startswith("game,")
