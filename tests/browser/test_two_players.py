from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from kubosen.model.actions import END
from tests.browser.hosting import hosting
from tests.browser.player import SMALL
from tests.browser.positions import new_game
from tests.support.server import Client

pytestmark = pytest.mark.browser

PATIENCE = 60_000
JAPANESE_SECRETS, US_SECRETS = ("Nagumo", "Shokaku"), ("Fletcher", "Saratoga")


def play_together(players, until):
    while not until():
        moved = [player.follow_the_staff("waiting") for player in players if not player.finished]
        if set(moved) == {"waiting"}:
            players[0].page.wait_for_timeout(50)
        assert sum(player.clicks for player in players) < 1000


def test_a_whole_game_between_two_browsers_with_a_restart(arrive, tmp_path):
    with hosting(tmp_path) as server:
        port = urlsplit(server.url).port
        client = server.seat(new_game("savo-island"), "japan")
        players = host, guest = [arrive(server.url, viewport=SMALL) for _ in range(2)]
        host.open(client)
        guest.page.goto(host.page.get_by_label("The link").input_value())
        guest.press("Take the seat")
        play_together(players, lambda: client.view()["view"]["turn"] >= 3)
        # Stop at a moment when one of them has an order to give.
        while "orders" not in (waiting := [player.settled("waiting") for player in players]):
            for player, state in zip(players, waiting, strict=True):
                if state == "dialog":
                    player.follow_the_staff("waiting")
        mover = players[waiting.index("orders")]
        before = [str(order) for _, order in server.umpire(client).history.orders]
        seat = mover.page.evaluate("Object.values(JSON.parse(localStorage['kubosen.seats']))[0]")
        plan = [a["text"] for a in server.client(seat).get("/api/staff").json()["actions"]]

    mover.page.keyboard.press("a")
    expect(mover.page.locator(".offline")).to_be_visible(timeout=PATIENCE)

    with hosting(tmp_path, port=port) as server:
        client = Client(server.http, client.seat, id=client.id)
        play_together(players, lambda: all(player.finished for player in players))
        end = client.view()
        assert end["view"]["result"]["level"] != "resigned"
        after = [str(order) for _, order in server.umpire(client).history.orders]
        assert after[: len(before) + len(plan)] == before + plan
        verdicts = {player.page.locator(".verdict strong").text_content() for player in players}
        assert len(verdicts) == 1
        for player in players:
            expect(player.page.locator(".offline")).to_be_hidden(timeout=PATIENCE)
            player.page.close()
    # The browser itself reports each request that found the server down.
    for player in players:
        player.errors[:] = [error for error in player.errors if "net::ERR_" not in error]


def test_an_invitation_is_used_up_by_its_button_alone(arrive, server):
    host, guest, latecomer = (arrive(server.url) for _ in range(3))
    host.begin("Japan", "By link")
    link = host.page.get_by_label("The link").input_value()
    latecomer.page.goto(link)
    expect(latecomer.page.get_by_role("heading")).to_have_text("You are offered a command: US")
    latecomer.press("日本語")
    expect(latecomer.page.get_by_role("heading")).to_contain_text("米軍")
    latecomer.press("English")

    guest.page.goto(link)
    guest.press("Take the seat")
    guest.page.get_by_text("To the commander, US forces").wait_for()
    assert "invite" not in guest.page.url
    latecomer.page.reload()
    expect(latecomer.page.get_by_role("heading")).to_have_text("This link has been used")

    guest.page.goto(server.url)
    expect(guest.page.locator(".game")).to_contain_text("Their move")


def test_chat_title_notification_resigning_and_a_rematch(player, server):
    japan, us = server.seat_both(new_game())
    player.context.add_init_script(
        """window.notified = [];
        document.hasFocus = () => false;
        window.Notification = class {
          static permission = "granted";
          constructor(title, { body }) { notified.push(body); }
        };"""
    )
    player.sit(us)
    player.press("To the chart")
    page = player.page
    assert "Your move" not in page.title()

    markup = "<img src=x onerror=alert(1)> 天気晴朗"
    japan.post("/api/chat", text=markup)
    page.get_by_role("tab", name="Chat (1)").click()
    page.get_by_label("Message to your opponent").fill("Aye, a quiet sea")
    page.keyboard.press("Enter")
    expect(page.locator(".chat-lines span")).to_have_text([markup, "Aye, a quiet sea"])

    japan.play("end")
    assert player.settled() == "orders"
    assert "Your move" in page.title()
    page.get_by_role("button", name="Menu").click()
    assert page.evaluate("notified") == [
        f"It is your move in Eastern Solomons ({us.view()['title']})."
    ]
    expect(page.get_by_role("button", name="Download")).to_have_count(0)
    player.press("Resign")
    page.get_by_text("the enemy wins").wait_for()
    player.press("Resign")
    expect(page.locator(".verdict")).to_contain_text("US resigned.", timeout=PATIENCE)
    player.press("Rematch")
    page.get_by_text("To the commander, Japanese forces").wait_for()
    assert japan.view()["rematch"]


def test_the_hand_over_screen_holds_no_secrets_even_after_reload_or_back(player, server):
    page = player.page

    def covered_for(side):
        page.get_by_role("button", name=f"Take command: {side}").wait_for()
        held = page.content() + page.evaluate("JSON.stringify([localStorage, sessionStorage])")
        return not any(word in held for word in JAPANESE_SECRETS + US_SECRETS)

    player.begin(opponent="Same screen")
    assert covered_for("Japan")
    player.press("Take command: Japan")
    player.press("To the chart")
    assert all(word in page.content() for word in JAPANESE_SECRETS)
    page.reload()
    assert covered_for("Japan")

    player.press("Take command: Japan")
    player.press("To the chart")
    player.settled()
    player.press("End step")
    assert covered_for("US")
    player.press("Take command: US")
    player.press("To the chart")
    assert not any(word in page.content() for word in JAPANESE_SECRETS)
    page.goto(f"{server.url}/?elsewhere")
    page.go_back()
    assert covered_for("US")


def test_two_players_at_one_screen_reach_the_result(arrive, server):
    umpire = new_game("savo-island")
    while umpire.table.state.turn < umpire.battle.scenario.turns or umpire.table.state.phase < 3:
        umpire.play(END)
    client, player = server.seat(umpire, "japan", "hotseat"), arrive(server.url, viewport=SMALL)
    player.open(client)
    player.play_to_the_end()
    expect(player.page.locator(".verdict")).to_be_visible(timeout=PATIENCE)
    assert client.view()["over"]


def test_what_happened_meanwhile_is_played_out_once(player, server):
    umpire = new_game()
    while umpire.table.state.phase < 2:
        umpire.play(END)
    client = server.seat_both(umpire)[umpire.to_move == "japan"]
    player.context.add_init_script("localStorage['kubosen.pace'] = 'slow'")
    player.open(client)
    player.page.locator(".slip.turn, .slip.draw").wait_for()
    assert client.view()["seen"] == 0
    player.page.keyboard.press("Escape")
    assert player.settled("waiting") == "waiting"
    assert client.view()["seen"] == client.view()["log_length"]
    expect(player.page.locator(".counter")).to_have_count(len(client.view()["view"]["markers"]))
