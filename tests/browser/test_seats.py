"""Keys, invitations, the time for a move and the list of games, from the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hosting import hosting
from tests.browser.player import PHONE, SMALL
from tests.server.games import at_step, fresh
from tests.support.post import mail_server, webhook_receiver
from tests.support.server import NOW, ok

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)

DAY = 86_400


@pytest.fixture
def come(arrive, server):
    yield lambda url=server.url, viewport=SMALL: arrive(url, viewport=viewport).spare_the_painter()
    server.hall.clock = lambda: NOW


def sides(player, server):
    seats = player.page.evaluate("JSON.parse(localStorage['kubosen.seats'])")
    return {game: server.client(seat).view()["side"] for game, seat in seats.items()}


def key_of(player):
    player.press("Keep a way back")
    link = player.page.get_by_role("textbox", name="Your key").input_value()
    player.page.keyboard.press("Escape")
    return link


def test_a_key_brings_back_every_game_and_a_strangers_key_is_given_none(come, server):
    japan, us = server.seat_both(at_step("reorganise"))
    me, enemy = come(), come()
    me.sit(us)
    link = key_of(me)
    later = server.begin("random", title="Later")
    me.page.evaluate(
        "seat => localStorage['kubosen.seats'] = JSON.stringify(seat)", {later.id: later.seat}
    )
    me.page.goto(f"{server.url}/#")
    expect(me.page.locator(".game b")).to_contain_text(["Later"])

    phone = come(viewport=PHONE)
    phone.page.goto(f"{server.url}/#game={us.id}")
    phone.page.get_by_label("Your key").fill(link)
    phone.press("Open")
    expect(phone.page.get_by_role("heading")).to_have_text("This key holds 2 games")
    phone.press("Open them")
    phone.page.get_by_role("heading", name="Your games").wait_for()
    assert sides(phone, server) == {us.id: "us", later.id: "japan"}
    assert phone.page.evaluate("localStorage['kubosen.key']") is None

    # Even if he calls it his own, neither side's seat takes the place of the other's.
    enemy.sit(japan)
    enemy.page.goto(link)
    enemy.page.get_by_label("It is my own key").check()
    enemy.press("Open them")
    enemy.page.get_by_role("heading", name="Your games").wait_for()
    assert sides(enemy, server)[us.id] == "japan"
    held = ok(server.http.post("/api/key", json={"key": link.partition("=")[2]}))["games"]
    assert server.client(held[0]["seat"]).view()["side"] == "us"


def test_the_hosts_invitation_outlives_his_own_click_and_his_second_device(come, server):
    host, phone, guest = come(), come(), come(viewport=PHONE)
    page = host.page
    page.goto(server.url)
    page.get_by_role("radio", name="By link").click()
    page.get_by_label("Name of the game").fill("<b>Cup</b>")
    page.get_by_label("Time for a move").select_option(label="1 hour")
    host.press("Take command")
    link = page.get_by_label("The link").input_value()
    page.goto(link)
    expect(page.get_by_role("heading")).to_have_text("This is your own game")
    expect(page.get_by_role("button", name="Take the seat")).to_have_count(0)
    host.press("Go to your game")

    (seat,) = page.evaluate("Object.values(JSON.parse(localStorage['kubosen.seats']))")
    phone.page.goto(f"{server.url}/#invite={ok(server.client(seat).post('/api/carry'))['invite']}")
    phone.page.get_by_text("This is not an invitation").wait_for()
    phone.press("Take the seat")
    expect(phone.page.get_by_label("The link")).to_have_value(link)

    guest.page.goto(link)
    expect(guest.page.locator("main")).to_contain_text(re.compile("<b>Cup</b>.*move: 1 hour"))
    guest.press("Take the seat")
    guest.press("To the chart")
    expect(guest.page.get_by_role("button", name="Keep a way back")).to_be_in_viewport()
    for device in (host, phone):
        expect(device.page.get_by_label("The link")).to_have_count(0)
        expect(device.page.locator(".wait")).to_contain_text("Time left")

    resigned = server.begin()
    ok(resigned.post("/api/resign"))
    guest.page.goto(f"{server.url}/#invite={resigned.invite}")
    expect(guest.page.get_by_role("heading")).to_have_text("This game is over")


def test_he_gives_notice_and_finishes_against_the_computer(come, server):
    japan, us = server.seat_both(at_step("reorganise"))
    me = come()
    server.hall.clock = lambda: NOW + 8 * DAY + 60
    me.sit(us)
    expect(me.page.locator(".wait")).to_have_text("You have waited 8 days.")
    me.press_and_confirm("Give notice")
    expect(me.page.locator(".wait")).to_contain_text("Time left")
    server.hall.clock = lambda: NOW + 16 * DAY
    me.page.reload()
    me.press_and_confirm("Finish against the computer")
    expect(me.page).not_to_have_url(re.compile(us.id))
    assert me.settled() == "orders"
    assert japan.view()["timed_out"] == "japan"


def test_he_claims_and_sees_the_rematch_offered_in_the_result(come, server):
    japan = server.begin(move_seconds=DAY)
    us = server.accept(japan.invite)
    server.hall.clock = lambda: NOW + DAY
    me = come()
    me.sit(us)
    me.press("To the chart")
    me.press_and_confirm("Claim the game")
    result = me.page.locator("dialog.result")
    expect(result).to_contain_text("Japan ran out of time.")
    ok(japan.post("/api/rematch"))
    expect(result).to_contain_text("Your opponent offers a rematch")
    result.get_by_role("button", name="Accept the rematch").click()
    me.page.get_by_text("To the commander, Japanese forces").wait_for()


def test_the_list_names_and_dates_a_game_and_says_what_waits(come, server):
    japan, us = server.seat_both(at_step("reorganise"))
    ok(japan.post("/api/chat", text="Well?"))
    me = come(viewport=PHONE)
    page = me.page
    me.sit(us)
    page.goto(f"{server.url}/#")
    row = page.locator(f'.game[data-key="{us.id}"]')
    expect(row).to_contain_text(re.compile(f"{us.view()['title']}.*begun Jan 15.*1 message"))
    page.locator(f'[data-key="rename {us.id}"]').click()
    page.keyboard.type("Against Nagumo\n")
    expect(row).to_contain_text("Against Nagumo")
    page.get_by_role("button", name="Remove “Against Nagumo”").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_focused()
    page.keyboard.press("Enter")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    row.click()
    expect(page).to_have_title(re.compile("✉.*Against Nagumo"))
    with page.expect_response("**/chat/read"):
        page.get_by_role("tab", name="Chat (1)").click()
    assert us.view()["unread"] == 0 and "✉" not in page.title()


def test_a_key_by_mail_a_failed_webhook_and_a_link_cut_short(come, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with (
        mail_server() as inbox,
        webhook_receiver() as hook,
        hosting(tmp_path, notify_mail=inbox.url, notify_webhooks=(hook.url,)) as server,
    ):
        _, us = server.seat_both(fresh())
        ok(us.post("/api/notify", service="mail", address="fletcher@example.org"))
        server.run(server.desk.postman.settled())
        ok(us.post("/api/notify/confirm", code=inbox.code()))
        me = come(server.url)
        page = me.page
        page.goto(f"{server.url}/#game={us.id}")
        page.get_by_label("Your mail address").fill("fletcher@example.org")
        me.press("Mail me a key")
        page.get_by_text("a key is on its way").wait_for()
        server.run(server.desk.postman.settled())
        key, stop = re.findall(r"http\S+", inbox.take()[0]["body"])
        page.goto(key)
        me.press("Open them")
        me.press("To the chart")

        hook.status = 404
        me.press("Standing orders")
        page.get_by_label("Your webhook’s address").fill(f"{hook.url}/us")
        me.press("Add")
        card = page.get_by_role("group", name="Webhook")
        expect(card).to_contain_text("did not get through")
        expect(card.locator(".confirmed")).to_have_count(0)
        hook.status = 200
        me.press("Test it again")
        expect(card.locator(".confirmed")).to_have_count(1)

        page.goto(stop[:-5])
        me.press("Remove my address")
        expect(page.get_by_role("heading")).to_have_text("Nothing was removed")
        page.close()
