"""The language follows the browser, can be changed in mid-game, and is each player's own."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import SMALL
from tests.browser.positions import new_game, offering

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)


def test_it_follows_the_browser_until_it_is_changed_in_mid_game(arrive, server):
    umpire = offering("cap", where=lambda umpire: umpire.to_move == "japan")
    japan, us = server.seat_both(umpire)
    host, guest = (arrive(server.url, viewport=SMALL, locale=tag) for tag in ("ja-JP", "fr-FR"))
    host.spare_the_painter().sit(japan)
    guest.spare_the_painter().sit(us)
    page = host.page
    host.click('button[data-key="cap shokaku.a6m.1"]')
    expect(page.locator(".box.cap .unit")).to_have_text(["零戦"])
    expect(page.locator(".staff p")).to_contain_text("戦闘機")

    host.press("メニュー")
    expect(page.locator("dialog")).to_contain_text("AIモデル")
    host.press("English")
    expect(page.locator(".box.cap .unit")).to_have_text(["A6M"])
    expect(page.locator(".staff p")).to_contain_text("fighter")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    assert japan.view()["can_undo"]
    page.reload()
    expect(page.locator(".prompt h2")).to_have_text("CAP launch")

    guest.press("Menu")
    guest.press("日本語")
    expect(guest.page.locator(".what")).to_have_text("日本軍が命令を出しています。")
    expect(page.locator(".prompt h2")).to_have_text("CAP launch")


def test_at_one_screen_each_side_has_its_own(arrive, server):
    player = arrive(server.url, viewport=SMALL)
    page = player.page
    player.spare_the_painter().open(server.seat(new_game("savo-island"), "japan", "hotseat"))
    player.press("日本語")
    player.press("日本軍の指揮を執る")
    player.press("海図へ")
    player.press("手番終了")
    player.press("Take command: US")
    player.press("To the chart")
    player.press("End step")
    while player.settled() != "cover":
        player.follow_the_staff()
    expect(page.locator("h1")).to_have_text("日本軍の手番")
    page.get_by_role("link", name="スタート画面に戻る").click()
    expect(page.get_by_role("heading", name="New battle")).to_be_visible()
