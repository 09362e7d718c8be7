"""Standing orders, courses and notifications, from the page."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import kubosen
from kubosen.advice.standing.orders import MATTERS, PRESETS
from kubosen.words.messages import catalogue
from tests.browser.player import PHONE
from tests.server.games import at_step, fresh, texts
from tests.support.post import mail_server, webhook_receiver
from tests.support.server import NOW, ok, serving

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)


def choose(page, group, option):
    page.get_by_role("group", name=group, exact=True).get_by_role("radio", name=option).click()


def test_every_message_that_the_page_asks_for_is_there():
    files = (Path(kubosen.__file__).parent / "web/play/mail").glob("*.js")
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    wanted = set(re.findall(r'"(mail\.[\w.]+)"', source))
    wanted |= {f"mail.{policy}.{step}" for policy in ("alert", "staff") for step in MATTERS}
    assert len(wanted) > 40
    assert wanted - set(catalogue("en")) == set()


def test_he_gives_standing_orders_leaves_and_sees_what_they_did(player, server):
    japan, us = server.seat_both(fresh())
    orders = texts(japan.view(), "place")
    berth = next(o for o in orders if " F1 " in o and o.replace("F1", "D1") in orders)
    japan.play(berth, berth.replace("F1", "D1"), "end")
    us.play("end")
    japan.play("end")
    page = player.page
    player.sit(japan)
    player.press("Standing orders")
    choose(page, "Preset", "By mail")
    choose(page, "Base Operations", "Staff")
    player.press("Give these orders")
    expect(page.get_by_role("button", name="Standing orders ✓")).to_be_visible()
    assert japan.view()["standing"]["steps"] == PRESETS["by_mail"] | {"base": "staff"}

    player.press("Plot courses")
    expect(page.get_by_role("heading", name="Plot courses")).to_be_visible()
    page.locator('.plot [data-key="japan #F1"]').press("Enter")
    chart = page.locator(".glass").bounding_box()
    page.mouse.click(chart["x"] + chart["width"] * 0.8, chart["y"] + chart["height"] * 0.45)
    expect(page.locator(".plotter li")).to_have_count(1)
    page.keyboard.press("u")
    expect(page.locator(".plotter li")).to_have_count(0)
    for number, sign in (("9999", ".notice"), ("3901", ".plotter li")):
        page.get_by_label("Or type a hex number").fill(number)
        page.keyboard.press("Enter")
        expect(page.locator(sign)).to_contain_text(number)
    assert "422" in player.errors.pop()
    page.get_by_label("Last turn to follow them").select_option("1")
    player.press("Same course for")
    expect(page.get_by_role("button", name="Same course for")).to_have_count(0)
    stack = page.locator(".plotter li").count()
    player.press("Follow these courses")
    expect(page.locator(".mail-strip")).to_contain_text("through turn 1")
    expect(page.locator(".line.plotted .shaft")).to_have_count(stack)
    (end,) = japan.view()["standing"]["plot"]["tracks"]["F1"]
    assert stack > 1

    page.evaluate("localStorage['kubosen.pace'] = 'quick'")
    page.close()
    while server.settle() or not japan.view()["actions"]:
        us.play("end")
    now = japan.view()
    assert [m["hex"] for m in now["view"]["markers"] if m.get("id") == "F1"] == [end]
    page = player.page = player.new_tab()
    page.add_init_script(
        """window.slips = new Set();
        new MutationObserver(() => slips.add(document.querySelector(".stage-card")?.textContent))
          .observe(document, { subtree: true, childList: true });"""
    )
    player.open(japan)
    while player.settled() == "dialog":
        page.keyboard.press("Enter")
    assert catalogue("en")["page.playback.moves.japan"] in page.evaluate("[...slips]")
    expect(page.locator(".mail-strip .called")).to_be_visible()
    assert (japan.view()["version"], japan.view()["seen"]) == (now["version"], now["log_length"])


def test_he_sets_his_addresses_on_a_phone_and_a_forgotten_tab_does_not_silence_them(
    arrive, tmp_path, monkeypatch
):
    monkeypatch.setenv("no_proxy", "*")
    with (
        mail_server() as inbox,
        webhook_receiver() as hook,
        serving(tmp_path, notify_mail=inbox.url, notify_webhooks=(hook.url,)) as server,
    ):

        def later(seconds):
            server.hall.clock = lambda: NOW + seconds
            server.run(server.desk.postman.settled())

        japan, us = server.seat_both(at_step("reorganise"))
        player = arrive(server.url, viewport=PHONE)
        page = player.page
        player.sit(us)
        player.press("Standing orders")
        page.get_by_label("Your mail address").fill("fletcher@example.org")
        player.press("Send a code")
        assert inbox.arrived.wait(50)
        page.get_by_label("Code from the mail").fill(inbox.code())
        player.press("Confirm")
        expect(page.locator(".address.confirmed")).to_have_text("fletcher@example.org")
        page.get_by_label("Your webhook’s address").fill(f"{hook.url}/us")
        player.press("Add")
        assert hook.called.wait(50)
        assert page.locator(".dialog-body").evaluate("body => body.scrollWidth <= body.clientWidth")
        page.keyboard.press("Escape")

        japan.play("end")
        player.caught_up(us)
        later(200)
        (mail,) = inbox.take()

        ok(japan.post("/api/standing", steps={"cap": "staff"}))
        ok(us.post("/api/standing", steps={"search": "staff"}))
        player.caught_up(us)
        us.play("end")
        expect(page.locator(".prompt h2")).to_have_text("CAP launch")
        player.settled()
        with page.expect_response("**/notify/here"):
            page.keyboard.press("Shift")
        later(400)
        assert inbox.mails == []

        page.goto(re.search(r"\S+#stop=\S+", mail["body"])[0])
        assert ok(us.get("/api/notify"))["mail"]["address"]
        player.press("Remove my address")
        expect(page.get_by_role("heading", name="Your address is removed")).to_be_visible()
        assert ok(us.get("/api/notify"))["mail"]["address"] is None
        page.close()
