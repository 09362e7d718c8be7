"""A cut line loses nothing, the cover keeps its secrets, and twenty tabs work."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.player import SMALL
from tests.server.games import at_step, fresh
from tests.support.positions import dummy, fleet, position, ship
from tests.support.server import ok

pytestmark = pytest.mark.browser

PATIENCE = 60_000


@pytest.fixture
def player(arrive, server):
    player = arrive(server.url, viewport=SMALL).spare_the_painter()
    yield player
    # The browser itself reports each request that failed or was refused.
    player.errors[:] = [error for error in player.errors if "Failed to load resource" not in error]


@contextmanager
def cut(player, routes="**/api/**"):
    player.context.route(routes, lambda route: route.abort())
    yield
    player.context.unroute(routes)


def waits(player, what):
    expect(player.page.locator(".offline")).to_contain_text(what, timeout=PATIENCE)


def is_mended(player):
    expect(player.page.locator(".offline")).to_be_hidden(timeout=PATIENCE)


def orders(server, client):
    return [str(order) for _, order in server.umpire(client).history.orders]


def say(player, text):
    player.page.get_by_role("tab", name="Chat").click()
    player.page.get_by_label("Message to your opponent").fill(text)
    player.page.keyboard.press("Enter")


def test_what_is_given_in_a_cut_arrives_in_order_after_leaving_the_page(player, server):
    japan, us = server.seat_both(at_step("fleet"))
    before, plan = (
        orders(server, japan),
        [a["text"] for a in ok(japan.get("/api/staff"))["actions"]],
    )
    player.sit(japan)
    with cut(player):
        say(player, "One")
        player.press("Accept plan")
        say(player, "Two")
        player.press("Standing orders")
        player.page.get_by_role("radio", name="By mail").click()
        player.press("Give these orders")
        say(player, "Three")
        waits(player, "Waiting to be sent: your message, your orders, your standing orders")
        expect(player.page.locator(".chat-lines .unsent span")).to_have_text(
            ["One", "Two", "Three"]
        )
        player.page.close()
    assert orders(server, japan) == before

    with us.stream() as stream:
        player.new_tab().goto(server.url)
        while stream.next()["chat_length"] < 3:
            pass
    assert [line["text"] for line in ok(us.get("/api/chat"))["messages"]] == ["One", "Two", "Three"]
    assert orders(server, japan)[: len(before + plan)] == before + plan
    assert japan.view()["standing"]["steps"]["cap"] == "staff"


def test_a_resignation_outlasts_a_reload_and_an_overtaken_order_is_reported(player, server):
    japan, _ = server.seat_both(at_step("fleet"))
    player.sit(japan)
    with cut(player, "**/api/actions"):
        player.press("End step")
        player.press("Menu")
        player.press("Resign")
        player.page.get_by_text("the enemy wins").wait_for()
        player.press("Resign")
        player.page.reload()
        waits(player, "your orders, your resignation")
        assert not japan.play("end")["over"]  # from another device
    expect(player.page.locator(".verdict")).to_contain_text("Japan resigned", timeout=PATIENCE)
    player.page.reload()
    expect(player.page.locator(".refused")).to_contain_text("Not carried out: your orders.")


def test_courses_whose_answer_is_lost_are_sailed_once_with_no_complaint(player, server):
    japan, _ = server.seat_both(at_step("fleet"))
    before = orders(server, japan)
    player.sit(japan)
    player.press("Plot courses")
    player.context.route("**/api/courses", lambda route: (route.fetch(), route.abort()))
    player.press("Hold station")
    waits(player, "your courses")
    player.context.unroute("**/api/courses")
    is_mended(player)
    assert player.settled("waiting") == "waiting"
    assert orders(server, japan) == [*before, "end"]
    expect(player.page.locator(".notice, .refused, .plotter")).to_have_count(0)


def test_an_order_by_hand_asks_before_it_drops_broken_off_courses(player, server):
    sea = position(japan=[fleet("1010", "Akizuki DD")], us=[fleet("1015", "Helena CL")])
    sea.chits(japan="search fleet carrier base", us="fleet search carrier base")
    japan, us = server.seat_both(sea.until("us", "fleet").umpire)
    ok(
        japan.post(
            "/api/courses", version=japan.view()["version"], courses={"F1": ["0502"]}, until=3
        )
    )
    us.play("move F1 1013", "end")
    while japan.view()["standing"]["why"] != "closing":
        (japan if japan.view()["actions"] else us).play("end")
    player.sit(japan)
    before = orders(server, japan)
    player.press("Accept plan")
    player.press("Look them over")
    player.page.get_by_role("button", name="Follow these courses").wait_for()
    player.press("Cancel")
    assert orders(server, japan) == before
    player.press("End step")
    player.press("Drop them and go on")
    assert player.settled("waiting") == "waiting"
    assert orders(server, japan) == [*before, "end"]


def test_against_a_person_a_dummy_in_range_does_not_pass_by_itself(player, server):
    japan = [fleet("1001", ship("Shokaku CV", D3A=18)), dummy("1010")]
    sea = position(japan=japan, us=[fleet("1015", "Helena CL")])
    japan, _ = server.seat_both(sea.until("japan", "carrier").umpire)
    assert player.sit(japan) == "orders"
    assert japan.view()["view"]["step"] == "carrier"


def test_the_cover_goes_up_in_a_cut_and_enter_does_not_go_through_it(player, server):
    both, page = server.seat(at_step("fleet"), opponent="hotseat"), player.page
    player.open(both)
    player.press("Take command: Japan")
    player.settled()
    player.press("Menu")
    player.press("Download")
    with page.expect_download():
        expect(page.get_by_role("dialog")).to_contain_text("both sides’ secrets")
        player.press("Download it")

    with cut(player):
        player.press("Menu")
        player.press("Cover")
        expect(page.get_by_role("heading")).to_have_text("The table is covered")
        waits(player, "the hand-over")
    player.press("Take command: Japan")
    player.settled()

    page.get_by_role("button", name="End step").focus()
    while not page.locator("button.take:enabled").count():
        page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Take command: US")).to_be_focused()
    assert both.view()["side"] is None


def test_twenty_tabs_all_hear_of_their_moves(player, server):
    games = [server.seat_both(fresh(scenario="savo-island")) for _ in range(20)]
    player.page.goto(server.url)
    seats = {us.id: us.seat for _, us in games}
    player.page.evaluate(
        "(seats) => (localStorage['kubosen.seats'] = JSON.stringify(seats))", seats
    )
    tabs = [player.new_tab() for _ in games]
    for tab, game in zip(tabs, seats, strict=True):
        tab.goto(f"{server.url}/#game={game}")
    for tab in tabs:
        tab.wait_for_selector('.table[data-state="waiting"]')
    for japan, _ in games:
        japan.play("end")
    for tab in tabs:
        tab.wait_for_selector('.table[data-state="orders"]')
        assert "Your move" in tab.title()
