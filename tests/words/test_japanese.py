"""The Japanese keeps to the terms of the designer's memo, with no synonyms for them."""

import re
from pathlib import Path

import pytest

import kubosen
from kubosen.words.messages import catalogue

DATA = Path(kubosen.__file__).parent / "data"
RULEBOOK = DATA / "rulebook" / "ja"
PROSE = [*(DATA / "messages" / "ja").glob("*.toml"), *RULEBOOK.iterdir()]

MEMO = (
    "再編 CAP機発進 先攻 後攻 索敵 艦隊作戦 空母作戦 基地作戦 帰投 攻撃隊 長距離攻撃隊 "
    "空襲 水上戦闘 捕捉 未接触 捕捉判定表 編成チェック表 編成表 情報マーカー "
    "邂逅表 着艦ボックス 整備 奇襲 ダミー"
)
NAMED = {
    "page.contacted": "捕捉",
    "page.uncontacted": "未接触",
    "page.step.reorganise": "再編",
    "page.step.cap": "CAP機発進",
    "page.step.search": "索敵",
    "page.step.fleet": "艦隊作戦",
    "page.step.carrier": "空母作戦",
    "page.step.base": "基地作戦",
    "page.tab.forces": "編成表",
    "page.air.strike": "攻撃隊",
    "page.counter.dummy": "ダミー",
    "page.report.stage.surprise": "奇襲",
    "page.report.stage.sky": "空模様",
    "replay.return": "帰投",
    "report.chart.raid": "空襲",
    "report.chart.surface": "水上戦闘",
}
# What to write, and what not to write for it.
BANNED = {
    "捕捉 or 未接触": "触接|(?<!未)接触|振り切|見失|未発見|未捕捉",
    "再編": "再編成|再編制",
    "先攻 or 後攻": "先手|後手",
    "索敵": "偵察|捜索",
    "帰投": "帰還",
    "邂逅表": "遭遇",
    "水上戦闘": "水上戦(?!闘)",
    "ダミー": "囮|おとり|デコイ",
    "指定海域": "確保海域",
    "空模様, for the die of 8.4": "天候(?:の出目|の修正|はどちら)",
    "ハッシュ値": "指紋",
    "沖の艦船": r"\}の艦船",
    "who found whom": "敵空母見ゆ",
}


def test_the_rulebook_uses_every_term_of_the_memo():
    rules = (RULEBOOK / "rules.md.jinja").read_text(encoding="utf-8")
    assert [term for term in MEMO.split() if term not in rules] == []


def test_the_page_names_things_as_the_memo_does():
    assert {key: catalogue("ja")[key] for key in NAMED} == NAMED


@pytest.mark.parametrize("path", sorted(PROSE), ids=lambda path: path.name)
def test_no_synonym_or_literal_translation_is_used(path):
    text = path.read_text(encoding="utf-8")
    found = {right: re.findall(wrong, text) for right, wrong in BANNED.items()}
    assert {right: wrong for right, wrong in found.items() if wrong} == {}
