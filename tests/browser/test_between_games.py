"""Names, addresses and the games that follow a game go by the outbox too. A restore is noticed."""

import re

import pytest
from playwright.sync_api import expect

from kubosen.server.backups import back_up, restore
from tests.browser.hosting import hosting
from tests.browser.line import cut, forgiving, is_mended, say, waits
from tests.server.games import at_step
from tests.support.post import webhook_receiver
from tests.support.server import NOW, ok

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)


@pytest.fixture
def player(arrive, server):
    with forgiving(arrive, server.url) as player:
        yield player
    server.hall.clock = lambda: NOW


def test_finishing_against_the_computer_outlasts_a_double_click_and_a_reload(player, server):
    japan = server.begin(scenario="savo-island", move_seconds=600)
    us, page = server.accept(japan.invite), player.page
    server.hall.clock = lambda: NOW + 600
    player.sit(us)
    player.press("To the chart")
    with cut(player, "**/api/lobby"):
        page.get_by_role("button", name="Finish against the computer").dblclick()
    page.get_by_role("dialog").wait_for()
    page.wait_for_function("document.querySelector('.offline').hidden")
    assert page.locator("dialog").count() == 1
    with cut(player, "**/api/play-on"):
        player.press("Finish against the computer")
        page.reload()
        waits(player, "finishing against the computer")
    expect(page).not_to_have_url(re.compile(us.id))
    page.get_by_text("To the commander").wait_for()
    assert japan.view()["timed_out"] == "japan"


def test_a_rematch_and_a_name_given_in_a_cut_wait_in_sight_and_then_arrive(player, server):
    japan, us = server.seat_both(at_step("reorganise"))
    ok(japan.post("/api/resign"))
    player.sit(us)
    page = player.page
    with cut(player, re.compile("/api/(rematch|title)")):
        player.press("Rematch")
        expect(page.locator("dialog.result .offline")).to_contain_text("the rematch")
        page.goto(f"{server.url}/#")
        page.locator(f'[data-key="rename {us.id}"]').click()
        page.keyboard.type("Revenge\n")
        waits(player, "the rematch, the game’s new name")
    expect(page.locator(f'.game[data-key="{us.id}"]')).to_contain_text("Revenge")
    expect(page.locator(".game", has_text="By link")).to_have_count(2)
    assert japan.view()["rematch_offered"]


def test_an_address_outlasts_a_reload_and_a_limit_holds_up_no_order(arrive, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with (
        webhook_receiver() as hook,
        hosting(tmp_path, notify_webhooks=(hook.url,)) as server,
        forgiving(arrive, server.url) as player,
    ):
        japan, _ = server.seat_both(at_step("reorganise"))
        player.sit(japan)
        page = player.page

        def add(name):
            player.press("Standing orders")
            page.get_by_label("Your webhook’s address").fill(f"{hook.url}/{name}")
            player.press("Add")
            waits(player, "a change of address")

        with cut(player, "**/api/notify", "POST"):
            add("kept")
            page.reload()
        assert player.settled() == "orders"
        assert ok(japan.get("/api/notify"))["webhook"]["address"] == f"{hook.url}/kept"

        for number in range(9):
            japan.post("/api/notify", service="webhook", address=f"{hook.url}/{number}")
        ok(japan.post("/api/notify", service="webhook", address=None))
        with cut(player, "**/api/notify", "POST"):
            add("refused")
            page.keyboard.press("Escape")
            player.press("End step")
        expect(page.locator(".notice")).to_be_visible()
        is_mended(player)
        assert japan.view()["view"]["to_move"] == "us"
        page.close()


def test_only_the_enemys_lines_that_he_has_not_read_anywhere_are_unread(player, server):
    japan, us = server.seat_both(at_step("reorganise"))
    ok(japan.post("/api/chat", text="Read on another device"))
    ok(us.post("/api/chat/read", chat_length=1))
    ok(us.post("/api/chat", text="His own"))
    ok(japan.post("/api/chat", text="New"))
    player.sit(us)
    tab = player.page.get_by_role("tab", name="Chat")
    expect(tab).to_have_text("Chat (1)")
    ok(us.post("/api/chat", text="His own again"))
    ok(japan.post("/api/chat", text="Newer"))
    expect(tab).to_have_text("Chat (2)")


def test_an_open_table_says_that_a_backup_was_restored_and_goes_on_from_it(arrive, tmp_path):
    folder, backup = tmp_path / "games", tmp_path / "backup"
    with forgiving(arrive, "") as player:
        page = player.page
        with hosting(folder) as server:
            japan, _ = server.seat_both(at_step("reorganise"))
            back_up(folder, backup)
            player.url = server.url
            player.sit(japan)
            say(player, "After the backup")
            expect(page.locator(".chat-lines ol:not(.unsent) span")).to_have_count(1)
            player.press("End step")
            page.wait_for_selector('.table[data-state="waiting"]')
        restore(backup, folder)
        with hosting(folder, port=int(server.url.rpartition(":")[2])):
            expect(page.get_by_role("dialog")).to_contain_text("put back an earlier copy")
            player.press("Close")
            say(player, "After the restore")
            heard = page.locator(".chat-lines ol:not(.unsent) span")
            expect(heard).to_have_text(["After the restore"])
            assert player.settled() == "orders"
            page.close()
