"""The score explains itself: in the top bar, the reports, the log and the result."""

import pytest
from playwright.sync_api import expect

from kubosen.model.terms import JAPAN, US
from tests.browser.player import PHONE
from tests.support.positions import fleet, objective, position, ship

pytestmark = pytest.mark.browser

RULES = {
    "ships.CA.value": 12,
    "ships.CA.hull": 6,
    "victory.damaged": 50,
    "bases.loads_per_turn": 1,
    "damage.bomb": 2,
    "damage.critical": 0,
}


def off_the_beach():
    """Japan damages Portland for 2 points, while the US lands a load and holds two stations."""
    japan = [fleet("1010", ship("Shokaku CV", D3A=18)), objective("stop", 5)]
    us = [
        fleet("1012", "Portland CA"),
        fleet("1016", ship("Libra AP", loads=3), "Morris DD"),
        objective("land", 0, "1016"),
        objective("station", 3, "1012", every_turn=True, most=2),
        objective("station", 1, "1016", radius=1, every_turn=True, after_landing=True),
    ]
    sea = position(japan, us, rules=RULES, turns=2, victory=(-4, 3, 30)).contacted("us", "F1")
    sea.dice(approach=1, flak=6, armour=6, attack=[1, 6, 6]).until(JAPAN, "carrier")
    return sea.play("strike shokaku.d3a.1 @F1").end_turn()


def test_each_report_and_return_says_what_it_scored(arrive, server):
    player = arrive(server.url, viewport=PHONE)
    page = player.page
    player.open(server.seat(off_the_beach().until(US, "fleet").umpire, "us", "random"))
    report = page.locator("dialog.report")
    expect(report.locator("h2")).to_have_text("Landing at hex 1016", timeout=60_000)
    expect(report).to_contain_text("One of 3 loads is now ashore.")
    expect(report).to_contain_text("Japan scores 5 for each US load")
    player.press("Continue")
    expect(report.locator(".scoring")).to_have_text("Japan +2 Portland damaged")
    player.press("Continue")
    player.settled()

    # 4 of handicap, 2 for Portland and 10 for the loads afloat, against 4 for the stations.
    expect(page.locator(".if-ended b")).to_have_text("Japan wins +12")
    expect(page.locator(".if-ended")).to_contain_text("2 loads not ashore")
    expect(page.locator(".if-ended")).to_be_in_viewport(ratio=1)
    page.get_by_role("tab", name="Log").click()
    expect(page.locator(".log .raid .gain")).to_have_text("Japan +2")
    expect(page.locator(".log .return")).to_contain_text("Return scores: US +4")
    player.click(".if-ended")
    expect(page.locator(".prospect")).to_contain_text("That counts 10 to Japan for US loads")
    expect(page.locator(".ledger-lines tfoot td")).to_have_text(["16", "4"])
    expect(page.locator(".ledger-lines .provisional")).to_have_text("2 US loads not ashore+10")
    player.press("Japanese air raid at hex 1012")
    expect(report.locator(".scoring")).to_contain_text("Portland damaged")
    player.press("Continue")
    page.keyboard.press("Escape")
    player.press("Menu")
    player.press("Briefing")
    expect(page.locator(".briefing .columns section").first.locator("li")).to_have_count(3)
    expect(page.locator(".briefing")).not_to_contain_text("0 for each")


def test_what_was_unknown_is_said_to_be_so_and_is_shown_at_the_end(player, server):
    page, sea = player.page, off_the_beach().until(JAPAN, "fleet")
    player.sit(server.seat(sea.umpire.clone(), "japan", "random"))
    expect(page.locator(".if-ended b")).to_have_text("Japan wins +10")
    player.click(".if-ended")
    expect(page.locator("dialog.ledger")).to_contain_text("Not counted yet: the damage")
    expect(page.locator("dialog.ledger")).not_to_contain_text("Portland")

    page = player.page = player.new_tab()
    player.sit(server.seat(sea.end_game().umpire, "japan", "random"))
    result = page.locator("dialog.result")
    expect(result.locator(".verdict")).to_contain_text("Japan leads by 3 points.")
    expect(result.locator(".scoring")).to_have_text("Japan +2 Damage to enemy ships still afloat")
    expect(result.locator(".ledger-lines")).to_contain_text("Portland damaged †")
    expect(result.locator(".ledger-lines tfoot td")).to_have_text(["11", "8"])
