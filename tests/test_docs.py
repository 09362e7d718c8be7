"""The docs' examples run, and their links lead somewhere."""

import re
from math import hypot
from pathlib import Path

import pytest

from kubosen import Game

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])


def name(page):
    return str(page.relative_to(ROOT))


def examples(page):
    return re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


TRAINING = "GAMES, TRIALS = "
# The routes' example needs a server, and tests/server/test_docs.py gives it one.
EXAMPLES = {
    f"{name(page)} {number}": example
    for page in PAGES
    for number, example in enumerate(examples(page), 1)
    if name(page) != "docs/http.md" and TRAINING not in example
}


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)
def test_the_python_examples_run(example, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(example, {"__name__": "__main__"})
    printed = capsys.readouterr().out
    assert bool(printed) == ("print(" in example)
    for promised in re.findall(r"print\(.*\)  # (.*)", example):
        assert promised in printed


def test_a_short_form_of_the_training_run_learns(capsys):
    (example,) = [each for each in examples(ROOT / "docs/research.md") if TRAINING in each]
    exec(re.sub(f"{TRAINING}.*", f"{TRAINING}12, 6", example), {})
    found = re.findall(r"(\S+) ± (\S+)", capsys.readouterr().out)
    (before, one), (after, other) = [map(float, pair) for pair in found]
    assert after - before > hypot(one, other)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_to_files(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    links = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [name(page) for page in ROOT.glob("docs/*.md") if name(page) not in readme] == []


def test_the_bot_page_names_every_key_of_a_view_a_ledger_line_and_the_briefing():
    page = (ROOT / "docs/bots.md").read_text(encoding="utf-8")
    rows = [line.split("|")[1] for line in page.splitlines() if line.startswith("|")]
    view = Game.new("coral-sea").view("us")
    seen = view.to_dict()
    keys = {*seen, *seen["score"]["ledger"][0], *view.briefing()}
    assert keys - set(re.findall(r"`(\w+)`", " ".join(rows))) == set()
