import sys

import pytest

from kubosen import BotError, make_bot
from kubosen.bots.bot import SHIPPED, bot_maker, shipped_bot


@pytest.fixture(autouse=True)
def budgeted(monkeypatch):
    monkeypatch.setitem(SHIPPED, "thinker", "tests.support.lab:Budgeted")
    monkeypatch.setattr(sys, "path", sys.path.copy())


@pytest.mark.parametrize("name", ["tests.support.lab:Idle", "thinker:999999", "", "random:"])
def test_a_name_from_the_network_can_neither_import_code_nor_set_a_budget(name):
    with pytest.raises(BotError, match="There is no bot"):
        shipped_bot(name)


def test_the_command_line_can_set_a_budget():
    assert (shipped_bot("thinker").budget, bot_maker("thinker:80")().budget) == (1, 80)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("thinker:0", "whole number"),
        ("thinker:-3", "whole number"),
        ("random:5", "takes no budget"),
        ("json:Nothing", "has no class 'Nothing'"),
        ("json:JSONDecoder", "needs a method orders"),
        (":Bot", "There is no bot"),
        ("absent.py:Bot", "Cannot import"),
    ],
)
def test_a_wrong_name_says_what_is_wrong(name, message):
    with pytest.raises(BotError, match=message):
        bot_maker(name)


def test_a_file_named_like_another_module_is_not_mistaken_for_it(tmp_path):
    (tmp_path / "json.py").write_text("import json\nclass Bot: orders = json.dumps")
    assert make_bot(f"{tmp_path / 'json.py'}:Bot").orders.__module__ == "json"


def versions(folder, source, files):
    """The same bot in old/ and new/, whose files each hold `AGE`."""
    for age in ("old", "new"):
        for name in files:
            (folder / age / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / age / name).write_text(f"AGE = {age!r}\nclass Weights: ...")
        (folder / age / "mybot.py").write_text(source)
    return [f"{folder / age / 'mybot.py'}:Bot" for age in ("old", "new")]


@pytest.mark.parametrize(
    "line",
    [
        "import tuning; AGE = tuning.AGE",
        "from tuning import AGE",
        "from .tuning import AGE",
        "import parts.deep; AGE = parts.deep.AGE",
        "import parts.deep as deep; AGE = deep.AGE",
        "from loose import deep; AGE = deep.AGE",
    ],
)
@pytest.mark.parametrize(
    "source",
    [
        "{}\nclass Bot:\n def orders(self): return AGE",
        "class Bot:\n def orders(self): {}; return AGE",
    ],
    ids=["at the top", "in a method"],
)
def test_bots_in_two_folders_each_get_their_own_modules(tmp_path, source, line):
    files = ("tuning.py", "parts/__init__.py", "parts/deep.py", "loose/deep.py")
    bots = [make_bot(name) for name in versions(tmp_path, source.format(line), files)]
    assert [bot.orders() for bot in bots] == ["old", "new"]


def test_a_bot_never_gets_a_module_that_only_another_has(tmp_path):
    old, new = versions(tmp_path, "import extra\nclass Bot: orders = print", ["extra.py"])
    (tmp_path / "new/extra.py").unlink()
    make_bot(old)
    with pytest.raises(BotError, match="No module named 'extra'"):
        make_bot(new)


def test_a_folder_of_data_does_not_hide_an_installed_package(tmp_path):
    source = "from msgspec import Struct\nclass Bot: orders = Struct"
    assert make_bot(versions(tmp_path, source, ["msgspec/notes.txt"])[0])


def test_pickle_finds_a_bots_module_by_its_plain_name_unless_two_bots_have_one(tmp_path):
    source = (
        "import pickle, pickled\nclass Bot:\n"
        " def orders(self): return pickle.loads(b'cpickled\\nWeights\\n.') is pickled.Weights"
    )
    old, new = versions(tmp_path, source, ["pickled.py"])
    assert make_bot(old).orders()
    with pytest.raises(ImportError, match=r"'pickled' is in .*old and .*new"):
        make_bot(new).orders()
