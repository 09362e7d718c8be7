import ctypes
import json
import sys
import webbrowser
from types import SimpleNamespace

import pytest

from kubosen.afteraction import decisions
from kubosen.cli import main, saves
from kubosen.model.terms import JAPAN, US
from kubosen.saves.file import write_save
from kubosen.umpire.rewind import branch
from tests.support.brawl import brawl, finished


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the command beside `over.json` and `begun.json`. `run.opened` is the browser's tabs."""
    write_save(tmp_path / "over.json", finished("savo-island"), {JAPAN: "captain", US: "human"})
    write_save(tmp_path / "begun.json", next(brawl("savo-island")))

    def command(*words):
        monkeypatch.setattr(sys, "argv", ["kubosen", *words])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code or 0, *capsys.readouterr()

    command.opened = []
    monkeypatch.setattr(decisions, "first_look", lambda *_: None)  # which takes seconds
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setattr(webbrowser, "open", command.opened.append)
    return command


def test_verify_passes_a_true_game(run):
    fingerprint = finished("savo-island").fingerprint
    status, out, _ = run("verify", "over.json", "--fingerprint", fingerprint)
    assert status == 0
    assert out.startswith("Verified")
    assert fingerprint in out


def test_verify_says_what_the_key_of_a_game_taken_up_does_not_cover(run, tmp_path):
    game = branch(finished("savo-island"), 3, 0)
    orders = len(game.history.orders)
    game.resign(US)
    write_save(tmp_path / "branch.json", game)
    status, out, _ = run("verify", "branch.json", "--fingerprint", game.fingerprint)
    assert status == 0 and f"taken up from another game after {orders} orders" in out
    assert finished("savo-island").fingerprint in out


def test_verify_names_an_altered_roll(run, tmp_path):
    save = json.loads((tmp_path / "over.json").read_bytes())
    place, rolls = next(throw for throw in save["history"]["rolls"] if "initiative" in throw[0])
    rolls[0][1] = rolls[0][1] % 6 + 1
    (tmp_path / "over.json").write_text(json.dumps(save))
    status, out, error = run("verify", "over.json")
    assert (status, out) == (2, "")
    assert f"roll 1 at {place} has been altered" in error


def test_replay_opens_the_report_and_replaces_no_other_file(run, tmp_path):
    (tmp_path / "over-report.html").write_text("mine")
    assert [run("replay", "over.json")[0] for _ in range(2)] == [0, 0]
    report = tmp_path / "over-report-2.html"
    assert run.opened == [report.resolve().as_uri()] * 2
    assert "Written for the American commander" in report.read_text(encoding="utf-8")
    assert (tmp_path / "over-report.html").read_text() == "mine"


def test_replay_with_an_output_opens_nothing(run, tmp_path):
    assert run("replay", "over.json", "-o", "out.html")[0] == 0
    assert (tmp_path / "out.html").read_bytes().startswith(b"<!doctype html>")
    assert not run.opened


def test_the_report_is_opened_first_and_then_gets_its_decisions(run, tmp_path, monkeypatch):
    report, first = tmp_path / "over-report.html", []
    monkeypatch.setattr(webbrowser, "open", lambda _: first.append(report.read_text("utf-8")))
    assert run("replay", "over.json")[0] == 0
    assert "had not been worked out" in first[0]
    assert "No decision stands out" in report.read_text("utf-8")
    assert run("replay", "over.json", "--no-decisions")[0] == 0
    assert report.read_text("utf-8") == first[0]


def test_replay_replaces_another_save_only_if_forced(run, tmp_path):
    other = tmp_path / "begun.json"
    before = other.read_bytes()
    status, _, error = run("replay", "over.json", "-o", "begun.json")
    assert (status, other.read_bytes()) == (2, before)
    assert "not an after-action report" in error
    assert run("replay", "over.json", "-o", "begun.json", "--force")[0] == 0
    assert other.read_bytes().startswith(b"<!doctype html>")


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("verify begun.json", "not over"),
        ("replay begun.json", "not over"),
        ("verify nothing.json", "nothing.json"),
        ("replay .", "."),
        ("verify over.json --fingerprint 00", "not the one you gave"),
        ("replay over.json --language xx", "no language 'xx'"),
        ("replay over.json -o ./over.json", "replace the save"),
        ("replay over.json -o no/such.html", "could not be written"),
    ],
)
def test_a_mistake_gets_one_line(run, words, why):
    status, out, error = run(*words.split())
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert why in error


def test_on_windows_the_language_is_the_display_language(monkeypatch):
    japanese = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0411)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=japanese), raising=False)
    monkeypatch.setattr(saves, "sys", SimpleNamespace(platform="win32"))
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    assert saves._own_language() == "ja"
    monkeypatch.setenv("LANG", "en_GB.UTF-8")
    assert saves._own_language() == "en"
