"""A cut line loses nothing, the cover keeps its secrets, and twenty tabs work."""

import pytest
from playwright.sync_api import expect

from tests.browser.line import PATIENCE, cut, forgiving, is_mended, say, waits
from tests.server.games import at_step, fresh
from tests.support.positions import dummy, fleet, position, ship
from tests.support.server import ok

pytestmark = pytest.mark.browser


@pytest.fixture
def player(arrive, server):
    with forgiving(arrive, server.url) as player:
        yield player


def orders(server, client):
    return [str(order) for _, order in server.umpire(client).history.orders]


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


def test_courses_that_are_overtaken_come_back_in_the_plotter(player, server):
    sea = position(japan=[fleet("1010", "Akizuki DD")], us=[fleet("1025", "Helena CL")])
    sea.chits(japan="search fleet carrier base", us="fleet search carrier base")
    japan, us = server.seat_both(sea.until("us", "fleet").umpire)
    player.sit(japan)
    player.press("Plot courses")
    player.page.locator('.plot [data-key="japan #F1"]').press("Enter")
    with player.page.expect_response("**/api/tracks"):
        player.page.get_by_label("Or type a hex number").fill("0808")
        player.page.keyboard.press("Enter")
    with cut(player, "**/api/courses"):
        player.press("Follow these courses")
        waits(player, "your courses")
        us.play("move F1 1024", "end")
    player.page.get_by_text("The game moved on before your courses arrived").wait_for()
    assert japan.view()["standing"] is None
    with player.page.expect_response("**/api/courses"):
        player.press("Follow these courses")
    assert japan.view()["standing"]["plot"]["courses"] == {"F1": ["0808"]}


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


# A tab's whole use of the line, without the table, which is costly to load and to draw.
BARE_TAB = """async ([game, token]) => {
  history.replaceState(null, "", "/");
  const seat = new (await import("/web/play/seats/seat.js")).Seat(game, token);
  seat.listen(async () => (window.moves = (await seat.insist("view")).actions.length > 0));
}"""


def test_twenty_tabs_all_hear_of_their_moves(player, server):
    umpire, unanswered = fresh(scenario="savo-island"), set()
    games = [server.seat_both(umpire) for _ in range(20)]
    (_, first), *between, (_, last) = games

    def table(tab, us):
        tab.on("request", lambda request: unanswered.add(request))
        for end in ("requestfinished", "requestfailed"):
            tab.on(end, lambda request: unanswered.discard(request))
        tab.goto(f"{server.url}/#game={us.id}")
        tab.wait_for_selector('.table[data-state="waiting"]')
        return tab

    def bare(us):
        with player.context.expect_page() as opened:  # so that they share a process
            opener.evaluate("void open(location)")
        opened.value.wait_for_url(opener.url)
        opened.value.evaluate(BARE_TAB, [us.id, us.seat])
        opened.value.wait_for_function("() => window.moves === false", polling=50)
        return opened.value

    opener = player.page
    opener.goto(f"{server.url}/web/icon.svg")
    seats = {us.id: us.seat for _, us in games}
    opener.evaluate("(seats) => (localStorage['kubosen.seats'] = JSON.stringify(seats))", seats)
    # The first table loses its stream to later tabs. The last must load with all of them open.
    tables = [table(player.new_tab(), first)]
    others = [bare(us) for _, us in between]
    tables.append(table(player.new_tab(), last))
    for japan, _ in games:
        japan.play("end")
    for tab in others:
        tab.wait_for_function("() => window.moves", polling=50)
    for tab in tables:
        tab.wait_for_selector('.table[data-state="orders"]')
        assert "Your move" in tab.title()
    # So twenty tables need no more connections than these tabs: a table holds none of its own.
    for _ in range(PATIENCE // 100):
        if not (held := [each.url for each in unanswered if "/api/stream" not in each.url]):
            break
        opener.wait_for_timeout(100)
    assert held == []
