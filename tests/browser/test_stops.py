"""Steps that pass by themselves, and how a player stops them."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import new_game

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)

# From within the page, so that a slow machine cannot miss the moment.
STOP_ONCE = """() => {
  const watcher = new MutationObserver(() => {
    const stop = document.querySelector(".lull button");
    if (stop) watcher.disconnect();
    stop?.click();
  });
  watcher.observe(document.body, { childList: true, subtree: true });
}"""


@pytest.fixture
def japan(player, server):
    """In set-up, with the page's own choice of stops. Reorganisation is the first lull."""
    client = server.seat(new_game(), "japan", "captain")
    player.spare_the_painter().sit(client)
    player.follow_the_staff()  # the briefing
    assert player.settled() == "orders"
    player.page.evaluate("localStorage['kubosen.stops'] = ''")
    return client


def stopped_at(player, step):
    expect(player.page.locator(".table[data-state=orders] .prompt h2")).to_have_text(step)


def test_a_lull_passes_and_is_told(player, japan):
    player.follow_the_staff()
    told = player.page.locator(".stops-strip")
    expect(told).to_contain_text("Passed with no orders: Reorganisation, CAP launch")
    assert japan.view()["view"]["phase"] > 0


def test_a_lull_that_he_stops_stays_his_even_after_an_undo(player, japan):
    player.page.evaluate(STOP_ONCE)
    player.follow_the_staff()
    stopped_at(player, "Reorganisation")
    japan.play(next(a["text"] for a in japan.view()["actions"] if a["verb"] == "split"))
    player.caught_up(japan)
    always = player.page.get_by_role("checkbox", name="Always stop at Reorganisation")
    expect(always).to_have_count(0)
    player.page.keyboard.press("u")
    expect(always).to_be_visible()
    stopped_at(player, "Reorganisation")


def test_he_can_stop_at_every_step_even_an_empty_one(player, japan):
    player.page.get_by_role("checkbox", name="Stop at every step").check()
    for step in ("Reorganisation", "CAP launch"):
        player.follow_the_staff()
        stopped_at(player, step)
