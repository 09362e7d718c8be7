import re

import pytest

from kubosen.afteraction.report import report_body
from kubosen.model.terms import JAPAN
from kubosen.words.messages import languages
from tests.support.brawl import finished


@pytest.mark.parametrize("language", languages())
def test_the_report_has_every_line_of_the_ledger_and_marks_those_that_were_hidden(language):
    game = finished("coral-sea")
    ledger = report_body(game, language).split('<div class="ledger">')[1].split("</div>")[0]
    rows = re.findall(r'(†?)</th>\s*<td class="(\w+)">[^<]* ([+−]\d+)</td>', ledger)
    shown = [(bool(mark), side, int(points.replace("−", "-"))) for mark, side, points in rows]
    lines = game.view(JAPAN).to_dict()["score"]["ledger"]
    assert shown == [(bool(each["hidden_from"]), each["side"], each["points"]) for each in lines]
    assert any(hidden for hidden, _, _ in shown)


def test_the_reports_totals_differ_by_the_margin():
    game = finished("coral-sea")
    assert game.battle.scenario.victory.par
    body = report_body(game, "en")
    japan, us = re.findall(r'class="points \w+"><b>(\d+)</b>', body)
    assert int(japan) - int(us) == game.result.margin
    assert f"Total</th><td>{japan}</td><td>{us}</td>" in body
