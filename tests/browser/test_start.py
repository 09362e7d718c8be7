"""The start form shows the game that will start."""

import pytest
from playwright.sync_api import expect

from kubosen.files.battles import read_battle
from kubosen.saves import file
from tests.browser.positions import new_game
from tests.support.designs import write_design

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
    rules.write_text("[strikes]\nrange = -1\n")
    page.get_by_label("Ruleset file").set_input_files(rules)
    expect(page.locator(".fault")).to_contain_text("range", timeout=60_000)
    assert "Failed to load resource" in player.errors.pop()
    player.press("Remove mine.toml")
    expect(page.locator(".fault")).to_be_empty()
    rules.write_text('name = "Mine"\n[options]\nblind_strikes = false\n[strikes]\nrange = 7\n')
    page.get_by_label("Ruleset file").set_input_files(rules)
    expect(page.get_by_label(BLIND)).not_to_be_checked(timeout=60_000)
    expect(page.locator(".fault")).to_be_empty()
    rules.write_text("What is chosen has been read already.")

    assert started(player, server).view()["view"]["scenario"] == "eastern-solomons"
    sighted = "Strikes may go only for contacted markers"
    for line in ("Mine (Standard rules, with one value changed)", sighted, "strikes.range7"):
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


@pytest.mark.parametrize("headers", [{}, {"X-Forwarded-For": "203.0.113.9"}], ids=["own", "shared"])
def test_an_opened_battle_stays_in_the_list_until_it_is_removed(arrive, server, tmp_path, headers):
    player, scenario = arrive(server.url, extra_http_headers=headers), write_design(tmp_path)
    page = player.spare_the_painter().page
    page.goto(server.url)
    page.get_by_label("Open a save or a battle").set_input_files(scenario)
    expect(page.locator(".fault")).to_contain_text("choose them all together", timeout=60_000)
    assert "Failed to load resource" in player.errors.pop()
    page.get_by_label("Open a save or a battle").set_input_files([*tmp_path.glob("*.toml")])
    expect(battle_shown(page)).to_have_text("Atoll", timeout=60_000)

    page.reload()
    page.get_by_label("Help comes").check()
    expect(page.locator(".new-game summary")).to_contain_text("Buffalo")
    assert "portland" in started(player, server).get("/api/briefing").text
    expect(page.locator(".chart .land path")).to_have_count(1)

    page.goto(server.url)
    player.press("Download or remove Atoll")
    with page.expect_download() as coming:
        player.press("Download the file")
    assert "[map]" in coming.value.path().read_text("utf-8")
    player.press("Download or remove Atoll")
    player.press("Remove from the list")
    expect(battle_shown(page)).to_have_text("Eastern Solomons", timeout=60_000)
    expect(page.locator(".battles")).not_to_contain_text("Atoll")


def test_a_chance_battle_begins_with_the_number_just_typed(player, server):
    page = player.spare_the_painter().page
    page.goto(server.url)
    page.get_by_role("radio", name="A chance battle").check()
    for wrong in ("-1", "1.5", ""):
        page.get_by_label("Number").fill(wrong)
        page.keyboard.press("Enter")
        expect(page.locator(".fault")).to_contain_text("from 0 to 999,999,999")
        expect(page.locator(".opening .summary")).to_be_empty()
    page.get_by_label("Number").fill("11")
    expect(page.locator(".opening .summary")).to_contain_text("no. 11")
    page.reload()
    page.get_by_role("radio", name="A chance battle").check()
    expect(page.locator(".opening .summary")).to_contain_text("no. 11")
    page.locator("[data-key=advanced]").check()
    expect(page.locator(".new-game summary b")).to_have_text("Advanced game")
    expect(page.locator(".caution")).to_be_empty()
    page.get_by_label("Number").fill("12")
    assert started(player, server).view()["view"]["scenario"] == "chance-medium-12"
    assert "seed" not in page.evaluate("localStorage['kubosen.chance']")
    page.goto(server.url)
    expect(page.locator("[data-key=advanced]")).to_be_checked()


def test_one_optional_rule_has_the_same_par_from_either_end_and_the_guest_is_told(arrive, server):
    host, guest = arrive(server.url), arrive(server.url)
    page = host.spare_the_painter().page
    page.goto(server.url)
    page.locator("[data-key=advanced]").check()
    page.get_by_text("Optional rules").click()
    expect(page.get_by_label("Submarines:")).to_be_in_viewport(ratio=1)
    for rule in ("Range and dusk", "Scouting", "Arming", "Wrong reports", "Submarines"):
        page.get_by_label(f"{rule}:").uncheck()
    expect(page.get_by_label("Submarines:")).to_be_focused()
    expect(page.locator(".new-game summary b")).to_have_text("Standard rules, with one change")
    page.get_by_role("radio", name="By link").click()
    host.press("Take command")
    guest.page.goto(page.get_by_label("The link").input_value())
    expect(guest.page.locator(".offered-rules span")).to_contain_text(
        ["Standard rules", "On – Weather", "one side may have the edge"]
    )
    guest.press("Take the seat")
    par = read_battle("eastern-solomons").scenario.victory.par
    expect(guest.page.locator("dialog.briefing")).to_contain_text(f"US +{par}.")


def test_one_tick_chooses_the_advanced_game(player, server):
    page = player.spare_the_painter().page
    page.goto(server.url)
    page.locator("[data-key=advanced]").check()
    page.get_by_role("radio", name="Philippine Sea").click()
    expect(page.locator(".new-game summary b")).to_have_text("Advanced game, 1944")
    page.get_by_role("radio", name="Savo Island").click()
    expect(page.locator(".caution")).to_be_empty()
    page.get_by_text("Optional rules").click()
    page.get_by_label("Weather:").uncheck()
    expect(page.locator(".caution")).to_contain_text("not set for these rules")
    expect(page.get_by_role("button", name="Take command")).to_be_in_viewport(ratio=1)
    expect(page.locator(".new-game summary b")).to_have_text("Advanced game, with one change")
    options = started(player, server).get("/api/briefing").json()["rules"]["options"]
    assert [option for option, on in options.items() if not on] == ["weather"]
    expect(page.locator(".in-force")).to_contain_text("Rule 14.6")
    expect(page.locator(".in-force")).not_to_contain_text("Weather")
    expect(page.locator(".in-force .caution")).to_contain_text("not the usual options")
    page.goto(server.url)  # a part of it is not remembered as the whole
    expect(page.locator("[data-key=advanced]")).not_to_be_checked()
