import re

import pytest

from kubosen.afteraction.report import report_body
from kubosen.model.terms import JAPAN, US
from kubosen.words.messages import languages
from tests.support.brawl import finished
from tests.support.positions import fleet, objective, position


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


@pytest.mark.parametrize(("most", "told"), [(2, "2 or more ships"), (9, "3 ships")])
def test_a_full_station_does_not_say_how_many_ships_were_there(most, told):
    ships = fleet("1010", "Chokai CA", "Tone CA", "Kako CA")
    station = objective("station", 1, "1010", most=most, every_turn=True)
    game = position([ships, station], [fleet("1028", "Wasp CV")]).end_turn().umpire
    game.resign(US)
    assert f"{told} on station at hex 1010" in report_body(game)
