"""With many carriers, orders are given to whole fleets."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_orders import Sitting
from tests.support.positions import fleet, position, ship

pytestmark = pytest.mark.browser


def sitting(player, server, step):
    def group(at, names):
        return fleet(at, *(ship(f"{name} CVL", A6M=18, D3A=9) for name in names))

    sea = position([group("1012", "ABC"), group("1013", "DEFG")], [fleet("1210", "Wasp CV")])
    return Sitting(player.spare_the_painter(), server, sea.until("japan", step).umpire)


def test_a_task_group_puts_up_cap_from_every_deck_at_once(player, server):
    orders = sitting(player, server, "cap").given(lambda: player.press("One per deck of A"))
    assert orders == [f"cap {deck}.a6m.1" for deck in "abc"]


def test_a_task_group_strikes_from_every_deck_with_one_tick(player, server):
    me = sitting(player, server, "carrier")
    expect(me.page.locator(".staff li", has_text="against")).to_have_count(1)
    player.click("button.offer")
    second = me.page.locator("dialog .task-group input").last
    expect(second).to_be_checked()
    second.uncheck()
    orders = me.given(lambda: player.press("Launch"))
    assert {order.split()[1].partition(".")[0] for order in orders} == set("abc")

    # They are told as one strike, and aimed as one.
    expect(me.page.locator(".prompt .given")).to_have_count(1)
    aims = me.given(lambda: player.press("Warships"))
    assert [(aim.split()[1], aim.split()[3]) for aim in aims] == [(d, "warships") for d in "abc"]


def test_many_losses_of_one_cause_are_told_in_one_line(player, server):
    sitting(player, server, "cap")
    lines = player.page.evaluate("""async () => {
      const entry = document.querySelector("script[type=module][src]").src;
      const { lossesLine, lostTogether } = await import(new URL("reports/air-losses.js", entry));
      const lost = (cause) => ({ kind: "air_lost", side: "us", cause, steps: 2 });
      const [astray, check] = [() => lost("astray"), { kind: "checked" }];
      const log = [astray(), check, astray(), lost("fire"), astray(), { kind: "raid" }, astray()];
      const briefing = { rules: { pieces: { step_aircraft: 6 } } };
      const runs = [0, 3, 4, 6].map((n) => lostTogether(log, n));
      return runs.map((run) => (run.length ? lossesLine(briefing, run) : ""));
    }""")
    assert lines == ["36 US aircraft are lost on the way home.", ""] * 2


def test_only_the_cards_that_change_are_drawn_again(player, server):
    me = sitting(player, server, "cap")
    cards = me.page.locator(".card:has(.boxes)")
    cards.evaluate_all("(cards) => cards.forEach((card) => (card.old = true))")
    me.given(lambda: player.press("One per deck of A"))
    expect(cards.first.locator(".box.cap")).to_contain_text("×3")
    assert cards.evaluate_all("(cards) => cards.map((card) => 'old' in card)") == [False, True]


def test_a_ships_parts_filled_as_one_leave_no_holes(player, server):
    sitting(player, server, "cap")
    holed = player.page.evaluate("""async () => {
      const entry = document.querySelector("script[type=module][src]").src;
      const { SHIPS } = await import(new URL("chart/shapes.js", entry));
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      return Object.keys(SHIPS).filter((type) => {
        const [whole, ...parts] = [SHIPS[type].join(""), ...SHIPS[type]].map((d) => new Path2D(d));
        for (let x = 0.13; x < 100; x += 0.7)
          for (let y = 0.13; y < 30; y += 0.7) {
            const inside = (path) => pen.isPointInPath(path, x, y);
            if (!inside(whole) && parts.some(inside)) return true;
          }
      });
    }""")
    assert holed == []
