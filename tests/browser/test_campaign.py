"""A campaign in the page."""

import pytest
from playwright.sync_api import expect

from kubosen.files.campaigns import read_campaign
from tests.browser.player import PHONE
from tests.support.campaigns import begin, finish, seat_at
from tests.support.server import ok

pytestmark = pytest.mark.browser


def headquarters(player, client):
    player.open(client, "campaign")
    return player.page


def test_from_the_start_screen_through_a_plan_to_the_report(player, server):
    page = player.spare_the_painter().page
    page.goto(server.url)
    page.get_by_role("link", name="Fight a campaign").click()
    page.get_by_label("Rules").select_option("quick")
    expect(page.locator(".caution")).to_contain_text("not set for these rules")
    for rules in ("advanced", ""):
        page.get_by_label("Rules").select_option(rules)
        par = read_campaign("guadalcanal-campaign", rules or None).script.battles[0].par
        expect(page.locator(".campaign")).to_contain_text(f"Japan +{-par}")
        expect(page.locator(".caution")).to_be_empty()
    page.get_by_role("radio", name="Ensign").check()
    player.press("日本語")
    expect(page.get_by_role("radio", name="少尉")).to_be_checked()
    player.press("English")
    page.get_by_role("radio", name="Captain").check()
    player.press("Begin the campaign")
    page.wait_for_selector("dialog.briefing")
    game = page.url.rpartition("=")[2]
    finish(server, game, sunk=["wasp"], damage={"enterprise": 3})
    page.goto(f"{server.url}/#campaign={game}")
    expect(page.get_by_label("Wasp stays in company")).to_be_disabled(timeout=60_000)
    page.get_by_label("More Marines").check()
    page.locator('[data-ship="enterprise"]').get_by_label("Send").check()
    page.wait_for_selector('.planning[aria-busy="false"] .due.sent')
    page.reload()  # the draft is kept
    page.wait_for_selector('.planning[aria-busy="false"] .due.sent')
    expect(page.locator(".the-count")).to_contain_text("Handicap still to come: Japan +")
    player.press("Seal the plan")
    page.get_by_role("dialog").get_by_role("button", name="Seal the plan").dblclick()
    expect(page.locator(".in-hand")).to_contain_text(
        "More Marines 1,000 men ashore, for 10 pointsSent damagedEnterprise", timeout=60_000
    )
    player.press("Go to the battle")
    expect(page.locator("dialog.briefing h2")).to_have_text("Eastern Solomons", timeout=60_000)

    seats = page.evaluate("JSON.parse(localStorage['kubosen.seats'])")
    page.keyboard.press("Escape")
    ok(server.client(seats[page.url.rpartition("=")[2]]).post("/api/resign"))
    page.locator("dialog.result").get_by_role("button", name="Report on the campaign").click()
    expect(page.locator(".campaign > .verdict")).to_contain_text("resigned", timeout=60_000)
    expect(page.locator(".toll")).to_contain_text("Wasp")
    with page.expect_download() as saved:
        player.press("Save as HTML")
    text = saved.value.path().read_text(encoding="utf-8")
    assert "Wasp" in text and ".campaign-line" in text and "<button" not in text


def test_at_one_screen_each_side_plans_behind_the_cover(arrive, server):
    both = begin(server, "hotseat")
    finish(server, both.id)
    player = arrive(server.url, viewport=PHONE)
    page = headquarters(player, both)
    for side, gone in (("Japan", "Your plan"), ("US", "Zuiho")):
        expect(page.locator(".handover h1")).to_contain_text(side, timeout=60_000)
        assert gone not in page.content()
        page.locator("button.take").click()
        player.press("Ask the staff")
        page.wait_for_selector('.planning[aria-busy="false"] .option-card :checked')
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert "kubosen.plan." not in page.evaluate("Object.keys(localStorage).join()")
        player.press("Seal the plan")
    expect(page.locator(".in-hand")).to_contain_text("now both are known", timeout=60_000)
    expect(page.get_by_role("button", name="Go to the battle")).to_be_in_viewport(ratio=1)
    second = seat_at(both, 1)
    finish(server, second.id)
    page.locator("button.take").click(timeout=60_000)
    player.press("Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator(".campaign > .verdict")).to_contain_text("Japan resigned", timeout=60_000)
    expect(page.locator(".campaign-line li").nth(2)).to_contain_text("Not fought")


def test_a_plan_outlasts_a_cut_line_and_the_enemys_comes_live(player, server):
    japan = begin(server)
    us = server.accept(japan.invite)
    finish(server, japan.id)
    page = headquarters(player, us)
    player.press("Ask the staff")
    page.wait_for_selector('.planning[aria-busy="false"] .option-card :checked')
    page.route("**/api/campaign/*", lambda route: route.abort())
    page.locator(".option-card :checked").first.click()  # and the server cannot say what that does
    player.press("Seal the plan")
    page.get_by_role("dialog").get_by_role("button", name="Seal the plan").click()
    expect(page.locator(".offline")).to_contain_text("your plan", timeout=60_000)
    page.unroute("**/api/campaign/*")
    expect(page.locator(".in-hand h2")).to_have_text("Your plan is sealed", timeout=60_000)
    ok(japan.post("/api/chat", text="Nearly ready"))
    expect(page.locator(".talk")).to_contain_text("Nearly ready", timeout=60_000)
    ok(japan.post("/api/campaign/plan", number=1, choices=["raids"]))
    expect(page.locator(".in-hand")).to_contain_text("Raids on the airfield", timeout=60_000)
    # As from a letter, in a browser that has only the first battle's seat.
    page = player.new_tab()
    page.goto(f"{server.url}/#game={ok(us.get('/api/campaign'))['games'][1]}")
    expect(page.locator("dialog.briefing h2")).to_have_text("Eastern Solomons", timeout=60_000)
    player.errors[:] = [error for error in player.errors if "ERR_FAILED" not in error]
