import sys

import pytest

from kubosen.bots.bot import SHIPPED, BotError, bot_maker, shipped_bot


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
    (tmp_path / "json.py").write_text("class Bot: ...")
    with pytest.raises(BotError, match="another module is already called 'json'"):
        bot_maker(f"{tmp_path / 'json.py'}:Bot")
