"""The page in a battle with every key: what is due, what comes on, and a base that falls."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import SMALL
from tests.browser.positions import new_game
from tests.support.cases import EVERYTHING

pytestmark = pytest.mark.browser


def test_a_player_is_told_what_is_due_and_sees_it_come_and_a_base_fall(arrive, server):
    player = arrive(server.url, viewport=SMALL).spare_the_painter()
    page, client = player.page, server.seat(new_game(EVERYTHING), "us", "captain")
    player.open(client)
    assert player.settled() == "dialog"
    briefing = page.locator("dialog.briefing")
    for words in (
        "Turn 4, 14:00: Task Force 18",
        "Turn 5, 18:00: 6 aircraft (SBD), to Henderson Field",
        "Turn 3, 10:00: 2 dummies",
        "10 for taking Tulagi, by landing 2 loads",
        "20 more for sinking Saratoga",
        "Wasp is back in time",
    ):
        expect(briefing).to_contain_text(words)
    while client.view()["view"]["turn"] < 4:
        player.follow_the_staff()
    while player.settled() == "dialog":
        player.follow_the_staff()
    page.get_by_role("tab", name="Log").click()
    expect(page.get_by_role("tabpanel")).to_contain_text(
        "US: reinforcements come on. Task Force 18"
    )
    expect(page.get_by_role("tabpanel")).to_contain_text("falls to Japan")
    expect(page.locator(".plot .base[aria-label*='(taken)']").first).to_be_attached()
