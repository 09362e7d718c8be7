"""Saves and a designer's files, old tabs, the log, and small screens."""

import re

import pytest
from playwright.sync_api import expect

from kubosen.files.battles import shipped_scenarios
from kubosen.model.actions import END
from tests.browser.player import PHONE
from tests.browser.positions import new_game, offering
from tests.support.brawl import finished

pytestmark = pytest.mark.browser

PATIENCE = 60_000


def test_a_save_is_downloaded_and_opened_again(player, server, tmp_path):
    umpire = offering("cap", where=lambda umpire: umpire.to_move == "us")
    client, page = server.seat(umpire, "us", "random"), player.page
    player.sit(client)
    player.press("Menu")
    with page.expect_download() as download:
        player.press("Download the save file")
    download.value.save_as(save := tmp_path / "battle.json")

    page.goto(server.url)
    page.get_by_label("Open a save").set_input_files(save)
    player.press("Take command")
    assert player.settled() == "orders"
    assert client.id not in page.url
    expect(page.locator(".prompt h2")).to_have_text("CAP launch")
    expect(page.locator(".counter")).to_have_count(len(client.view()["view"]["markers"]))

    save.write_bytes(save.read_bytes()[:5000])
    page.goto(server.url)
    page.get_by_label("Open a save").set_input_files(save)
    expect(page.locator(".fault")).to_contain_text("cut short", timeout=PATIENCE)
    assert len(player.errors) == 1 and "Failed to load resource" in player.errors.pop()


def test_a_designers_files_and_options_begin_a_game_and_names_stay_text(player, server, tmp_path):
    name = "<b id=planted>Armada</b>"
    text = shipped_scenarios()["eastern-solomons"].read_text(encoding="utf-8")
    scenario, rules = tmp_path / "mine.toml", tmp_path / "rules.toml"
    scenario.write_text(text.replace("Main Body (Nagumo)", name), encoding="utf-16")
    rules.write_text('format = 1\nname = "Mine"\n[strikes]\nrange = 7\n')
    page = player.page
    page.goto(server.url)
    page.get_by_role("radio", name="Japan", exact=True).click()
    page.get_by_text("Optional rules").click()
    page.get_by_label("Strikes may go for uncontacted markers").uncheck()
    page.get_by_label("Open a save or a battle").set_input_files(scenario)
    page.get_by_label("Ruleset file").set_input_files(rules)
    player.press("Take command")
    player.press("To the chart")

    expect(page.locator(".card b").first).to_have_text(name)
    expect(page.locator("#planted")).to_have_count(0)
    seat = page.evaluate("Object.values(JSON.parse(localStorage['kubosen.seats']))[0]")
    in_force = server.client(seat).get("/api/briefing").json()["rules"]
    assert (in_force["strikes"]["range"], in_force["options"]["blind_strikes"]) == (7, False)


def test_a_double_click_ends_one_step_and_an_old_tab_is_told_and_catches_up(player, server):
    def moves_again(umpire):
        after = umpire.clone()
        after.play(END)
        return umpire.to_move == after.to_move == "us" and after.table.state.step == "fleet"

    japan, us = server.seat_both(offering("cap", where=moves_again))
    player.sit(us)
    old = player.new_tab()
    old.route("**/api/stream?*", lambda _route: None)  # as if asleep: it hears nothing
    old.goto(player.page.url)
    old.locator('.table[data-state="orders"]').wait_for()

    orders = len(server.umpire(us).history.orders)
    player.press("End step")
    player.settled()
    player.page.mouse.down(click_count=2)
    player.page.mouse.up(click_count=2)
    player.settled("waiting")
    assert [str(a) for _, a in server.umpire(us).history.orders[orders:]] == ["end"]

    version = us.view()["version"]
    old.get_by_role("button", name="End step").click()
    expect(old.locator(".notice")).to_contain_text("has caught up", timeout=PATIENCE)
    expect(old.locator(".table")).to_have_attribute("data-version", str(version), timeout=PATIENCE)
    assert us.view()["version"] == version and japan.view()["view"]["phase"] == 1
    assert len(player.errors) == 1 and "409" in player.errors.pop()
    old.unroute_all(behavior="ignoreErrors")


def test_the_log_leads_to_reports_with_every_die_and_to_the_rules(player, server):
    client, page = server.seat(finished("guadalcanal"), "japan", "random"), player.page
    player.sit(client)
    player.press("See the chart")
    player.click("#tab-log")
    for kind in ("raid", "surface_battle"):
        events = [event for event in client.log() if event["kind"] == kind]
        event = next(each for each in events if each["turn"] == events[-1]["turn"])
        page.locator(f".log .{kind}").first.get_by_role("button", name="Report").click()
        dice = sum(len(link) for volley in event["volleys"] for link in volley["rolls"])
        expect(page.locator("dialog .volley .die")).to_have_count(dice)
        assert not re.search(r"[{}]|undefined|NaN", page.locator("dialog").inner_text())
        player.press("Continue")
    player.press("§5.4")
    expect(page.locator("#rule-5-4")).to_be_in_viewport(timeout=PATIENCE)
    player.press("Close")
    player.press("Menu")
    player.press("Tables")
    expect(page.locator("dialog table").first).to_be_visible(timeout=PATIENCE)


def test_a_phone_plays_by_touch_with_nothing_off_the_side(arrive, server):
    player = arrive(server.url, viewport=PHONE, has_touch=True, is_mobile=True)
    client, page = server.seat(new_game(), "japan"), player.page
    server.accept(client.invite)
    player.sit(client)
    page.get_by_role("button", name="To the chart").tap()
    page.locator('.card [data-key="japan #F1"]').tap()
    page.locator(".lit").nth(page.locator(".lit").count() // 2).tap()
    expect(page.get_by_role("button", name="Undo")).to_be_enabled(timeout=PATIENCE)
    for part in ('[aria-label="Menu"]', ".cup.us ol", ".accept", '[data-key="undo"]'):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)

    def width_in_sight():
        return float(page.locator(".plot").get_attribute("viewBox").split()[2])

    before, fingers = width_in_sight(), player.context.new_cdp_session(page)
    for kind, gap in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0)):
        points = [{"x": 195 + way * gap, "y": 160} for way in (-1, 1) if gap]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert width_in_sight() == pytest.approx(before / 2, rel=0.1)

    page.goto(f"{server.url}/#")
    page.locator(".game").first.wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_on_a_phone_a_tab_scrolls_into_sight_and_the_next_step_scrolls_back(arrive, server):
    player = arrive(server.url, viewport=PHONE)
    umpire = offering("cap")
    player.sit(server.seat(umpire, umpire.to_move, "random"))
    page = player.page
    page.locator("#tab-enemy").dispatch_event("click")
    expect(page.locator(".tab-sheet h3").first).to_be_in_viewport()
    expect(page.locator(".prompt h2")).not_to_be_in_viewport()
    player.follow_the_staff()
    while player.settled() == "dialog":
        player.follow_the_staff()
    expect(page.locator(".prompt h2")).to_be_in_viewport()
