"""The rulebook, terms in sentences, and the puzzles."""

import re

import pytest
from playwright.sync_api import expect

from kubosen.words.messages import spoken
from tests.browser.positions import new_game

pytestmark = pytest.mark.browser

PATIENCE = 60_000


def test_the_rulebook_from_the_start_screen_scrolls_searches_links_and_prints(player, server):
    page = player.spare_the_painter().page
    page.goto(server.url)
    player.press("Rulebook")
    expect(page.locator(".book article")).to_be_focused(timeout=PATIENCE)
    page.keyboard.press("PageDown")
    page.wait_for_function("() => document.querySelector('.book article').scrollTop > 100")

    page.get_by_role("link", name="9. Damage").click()
    expect(page.locator("#rule-9")).to_be_in_viewport(timeout=PATIENCE)
    page.get_by_role("searchbox").press_sequentially("SCUTTLE wreck")
    expect(page.locator(".rulebook section:visible")).to_have_count(1, timeout=PATIENCE)
    assert page.locator(".rulebook mark").all_inner_texts() == ["scuttle", "wreck"]
    page.get_by_role("searchbox").fill("(.*")
    expect(page.locator(".book nav")).to_contain_text("Found in 0 places", timeout=PATIENCE)
    page.get_by_role("searchbox").fill("")

    page.locator("[data-rule='4.4']").get_by_role("link", name="9.3").click()
    expect(page.locator("#rule-9-3.cited")).to_be_in_viewport(timeout=PATIENCE)
    player.press("Back to 4.4")
    expect(page.locator("#rule-4-4.cited")).to_be_in_viewport(timeout=PATIENCE)

    page.emulate_media(media="print")
    assert not page.locator("#page").is_visible()
    whole = page.locator(".rulebook").bounding_box()["height"]
    assert page.locator("dialog.book").bounding_box()["height"] > whole > 5000
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) >= 7
    page.emulate_media(media="screen")

    page.goto(f"{server.url}/#rules=5.7")
    expect(page.locator("#rule-5-7.cited")).to_be_in_viewport(timeout=PATIENCE)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_words_of_a_briefing_explain_themselves(arrive, server, language):
    player, words = arrive(server.url, locale=language).spare_the_painter(), spoken(language)
    player.open(server.seat(new_game("guadalcanal"), "japan", "random"))
    for term in ("load", "runway", "margin"):
        player.page.locator(f"dialog.briefing [data-term={term}]").first.click()
        name = words[f"glossary.{term}.name"]
        expect(player.page.locator(".explanation > b")).to_have_text(name, timeout=PATIENCE)
        player.page.keyboard.press("Shift+A")


def test_a_puzzle_is_failed_tried_again_solved_and_remembered(player, server):
    page = player.spare_the_painter().page

    def play(*clicks):
        player.press("To the chart")
        page.wait_for_selector("[data-state=orders] .goal")
        assert page.locator("[data-key=accept]").count() == 0
        for key in clicks:
            player.piece(key)
        if clicks:
            page.wait_for_selector("[data-key=undo][aria-disabled=false]")
        while not page.locator(".stamp").count():
            if (waiting := player.settled()) == "orders":
                page.keyboard.press("e")
            elif waiting == "dialog" and page.locator("dialog.report").count():
                page.keyboard.press("Enter")
        return page.locator(".stamp").inner_text()

    page.goto(server.url)
    player.press("Puzzles")
    player.press("The Stalking Horse")
    assert play() == "Not solved"
    expect(page.get_by_text("He spends his whole strike")).to_be_hidden()
    player.press("Try again")
    assert play("us #D1", "hex 3517") == "Solved"
    expect(page.get_by_text("He spends his whole strike")).to_be_visible()
    player.press("All the puzzles")
    expect(page.locator(".puzzles .done")).to_contain_text("Stalking Horse", timeout=PATIENCE)
