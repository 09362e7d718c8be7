"""Wrong reports and submarines on the page."""

import pytest
from playwright.sync_api import expect

from tests.rules.test_14_submarines import lurking, placing
from tests.rules.test_14_wrong_reports import FALSE, look, looking

pytestmark = pytest.mark.browser


def test_a_report_shows_on_its_counter_and_in_the_strike_dialog(player, server):
    sea = look(looking(), "D1", report=FALSE).until("japan", "carrier")
    player.sit(server.seat(sea.umpire, "japan", "captain"))
    page, key = player.page, f"us {sea.label('us', 'D1')}"
    expect(page.locator(f'.plot [data-key="{key}"] .caption')).to_have_text("carriers?")
    player.piece(key)
    expect(page.locator("dialog[open]")).to_contain_text("only reported as carriers")


def test_a_patrol_is_placed_and_given_its_quarry(player, server):
    player.sit(server.seat(placing().umpire, "japan", "captain"))
    player.page.locator("dialog.briefing footer button").click()
    player.click('.plot [data-key="patrol S1"]')
    player.page.get_by_label("carriers only").click()
    card = player.page.locator('.card [data-key="patrol S1"]')
    expect(card).to_contain_text("attacks carriers only", timeout=60_000)
    player.settled()
    player.click('[data-key="hex 1012"]')
    expect(card).to_contain_text("1012", timeout=60_000)


def test_an_attack_has_its_report_and_leaves_a_fix(player, server):
    player.sit(server.seat(lurking().dice(torpedoes=[1, 6]).umpire, "us", "captain"))
    page = player.page
    page.locator('[data-key="end"]').click()
    report = page.locator("dialog[open]")
    expect(report).to_contain_text("slips through the destroyers", timeout=60_000)
    expect(report).to_contain_text("1 torpedo on Wasp")
    expect(page.locator(".submarine.fix")).to_have_count(1)
