import re
from html.parser import HTMLParser

import pytest
from msgspec import json

from kubosen.afteraction.report import report_body, report_file
from kubosen.files.battles import shipped_scenarios
from kubosen.model.battle import Battle
from kubosen.model.scenario import Scenario
from kubosen.model.terms import JAPAN, US
from kubosen.words import messages
from tests.support.brawl import brawl, finished
from tests.support.positions import fleet, position


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("scenario", shipped_scenarios())
def test_the_report_names_every_loss_beside_those_of_1942(scenario):
    game = finished(scenario)
    html = report_body(game)
    tables = re.findall(r'<table class="losses">.*?</table>', html, re.S)
    for table, (side, force) in zip(tables, game.shown.forces.items(), strict=True):
        ours, theirs = (
            Page(cell).text
            for cell in re.findall("<td>(.+?)</td>", table.split("<tbody>")[1], re.S)[:2]
        )
        for name, ship in force.ships.items():
            listed = f"\n{game.battle.ships[name].entry.name} {game.battle.ships[name].type}\n"
            assert (listed in re.sub(r"\n\s*", "\n", ours)) == (ship.wreck is not None)
        assert all(name in theirs for name in game.battle.scenario.of(side).history.sunk)
    assert not re.search(r"[{}]|\bnan\b|\binf\b", html)
    # The page's content security policy would refuse either.
    assert not {"script", "style"} & {*Page(html).tags, *dict(Page(html).attributes)}


def test_the_file_needs_nothing_else():
    page = Page(report_file(finished("savo-island")))
    framed = Page(dict(page.attributes)["srcdoc"])
    for part in (page, framed):
        links = [value for name, value in part.attributes if name in ("href", "src")]
        assert all(link.startswith("#") for link in links)
        assert not re.search(r"@import|url\((?![\"']?(data:|#|%23))", part.text)


def test_a_game_resigned_before_it_began():
    game = next(brawl())
    game.resign(JAPAN)
    text = Page(report_file(game, reader=US)).text
    assert "Japan resigned" in text
    assert "never came to grips" in text


def test_a_designers_own_map_with_no_history():
    sea = position(japan=[fleet("1010", "Akizuki DD")], us=[fleet("1015", "Portland CA")])
    sea.end_game()
    text = Page(report_body(sea.umpire)).text
    assert "A drawn battle" in text
    assert "In 1942" not in text


def test_names_stay_text():
    game, attack = finished(), '</script><img src=x onerror=\\"1\\">{0}'
    text = json.encode(game.battle.scenario).decode()
    for name in ("Eastern Solomons", "Main Body", "On 24 August"):
        text = text.replace(name, attack)
    game.table.battle = Battle(json.decode(text, type=Scenario), game.battle.rules, game.battle.map)
    page = Page(report_file(game))
    assert '<img src=x onerror="1">{0}' in page.text
    assert "img" not in page.tags + Page(dict(page.attributes)["srcdoc"]).tags


def test_every_sentence_comes_from_the_catalogue(monkeypatch):
    english = messages.catalogue("en")
    wordless = {key: " ".join(["語", *re.findall(r"{\w+}", text)]) for key, text in english.items()}
    wordless["report.months"] = "月 " * 12
    monkeypatch.setattr(messages, "_filled_out", lambda _: wordless)
    game = finished()
    text = (
        Page(report_body(game, "ja", US)).text.replace(game.key, "").replace(game.fingerprint, "")
    )
    assert game.battle.scenario.name_ja in text
    assert not re.findall("[a-z]{2,}", text)
