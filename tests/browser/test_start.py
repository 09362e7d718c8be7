"""The start form shows the game that will start."""

import pytest
from playwright.sync_api import expect

from kubosen.files.battles import shipped_scenarios
from kubosen.saves import file
from tests.browser.positions import new_game

pytestmark = pytest.mark.browser

BLIND = "Strikes may go for uncontacted markers"


def battle_shown(page):
    return page.locator(".battles input:checked + span b")


def started(player, server):
    player.press("Take command")
    player.page.wait_for_selector("dialog.briefing")
    seats = player.page.evaluate("Object.values(JSON.parse(localStorage['kubosen.seats']))")
    return server.client(seats[0])


def test_files_are_shown_cleared_and_listed_in_the_briefing(player, server, tmp_path):
    rules, page = tmp_path / "mine.toml", player.spare_the_painter().page
    page.goto(server.url)
    page.get_by_text("Optional rules").click()
    page.get_by_label("Scenario file").set_input_files(shipped_scenarios()["savo-island"])
    expect(battle_shown(page)).to_contain_text("Savo Island", timeout=60_000)
    player.press("Remove savo-island.toml")
    expect(battle_shown(page)).to_contain_text("Eastern Solomons")

    rules.write_text("[strikes]\nrange = -1\n")
    page.get_by_label("Ruleset file").set_input_files(rules)
    expect(page.locator(".fault")).to_contain_text("range", timeout=60_000)
    assert "Failed to load resource" in player.errors.pop()
    rules.write_text('name = "Mine"\n[options]\nblind_strikes = false\n[strikes]\nrange = 7\n')
    page.get_by_label("Ruleset file").set_input_files(rules)
    expect(page.get_by_label(BLIND)).not_to_be_checked(timeout=60_000)
    expect(page.locator(".fault")).to_be_empty()
    rules.write_text("What is chosen has been read already.")

    assert started(player, server).view()["view"]["scenario"] == "eastern-solomons"
    for line in ("Mine (Standard rules, with one value changed)", f"{BLIND}: no", "strikes.range7"):
        expect(page.locator(".in-force")).to_contain_text(line)


def test_a_shipped_ruleset_is_chosen_by_name(player, server):
    page = player.spare_the_painter().page
    page.goto(server.url)
    page.get_by_text("Optional rules").click()
    page.locator("[data-key=ruleset]").select_option(label="First edition")
    assert started(player, server).get("/api/briefing").json()["rules"]["name"] == "First edition"
    expect(page.locator(".in-force li").first).to_have_text("First edition")


def test_a_save_keeps_its_side_and_meets_the_chosen_opponent(player, server, tmp_path):
    save, page = tmp_path / "battle.json", player.spare_the_painter().page
    save.write_bytes(file.dumps(new_game("savo-island"), {"japan": "human", "us": "captain"}))
    page.goto(server.url)
    page.get_by_role("radio", name="Ensign").click()
    page.get_by_label("Open a save").set_input_files(save)
    expect(battle_shown(page)).to_contain_text("Savo Island", timeout=60_000)
    expect(page.get_by_role("radio", name="Japan", exact=True)).to_be_checked()
    expect(page.get_by_role("radio", name="By link")).to_have_count(0)
    now = started(player, server).view()
    assert (now["side"], now["opponent"]) == ("japan", "ensign")
