"""Range, weather, scouting and arming on the page."""

from random import Random

import pytest
from playwright.sync_api import expect

from kubosen import make_bot
from kubosen.files.battles import read_battle
from kubosen.fog.choices import describe
from kubosen.model.state import Arms, Cloud, Weather
from kubosen.rules.dice import Dice
from kubosen.umpire.runner import play_step
from kubosen.umpire.umpire import Umpire
from tests.browser.crowding import measure
from tests.browser.player import PHONE
from tests.browser.test_orders import Sitting
from tests.support.positions import base, fleet, position, ship

pytestmark = pytest.mark.browser

CROSSED_OUT = """(labels) => labels.filter((label) => {
  const { left, right, top, bottom } = label.getBoundingClientRect();
  return [...document.querySelectorAll(".drift")].some((arrow) =>
    Array.from({ length: arrow.getTotalLength() }, (_, n) => arrow.getPointAtLength(n))
      .map((point) => point.matrixTransform(arrow.getScreenCTM()))
      .some(({ x, y }) => left < x && x < right && top < y && y < bottom));
}).length"""
# With a short score and a long one.
BAR_HEIGHTS = """(score) => ["US", "Draw, Japan +1000000"].map((words) => {
  score.replaceChildren(words);
  return score.closest(".bar").offsetHeight;
})"""


def offering(wanted):
    """The first step of an advanced Midway in which Japan has such an order."""
    umpire, rng = Umpire.begin(read_battle("midway", "advanced"), Dice.from_seed(1)), Random(1)
    while side := umpire.to_move:
        view = umpire.view(side)
        if side == "japan" and any(map(wanted, describe(view, view.actions))):
            return umpire
        play_step(umpire, make_bot("captain"), rng)
    raise AssertionError("The game never offered it.")


def test_clouds_are_on_the_chart_and_a_click_sends_scouts(player, server):
    me = Sitting(player, server, offering(lambda order: order["verb"] == "scout"))
    expect(me.page.locator(".cloud")).to_have_count(9)
    text = me.legal("scout")[0]["text"]
    assert me.given(lambda: me.control(text)) == [text]
    expect(me.page.locator("p.given")).to_contain_text("One unit is scouting")
    assert measure(player, **PHONE)["words"]
    labels = me.page.locator(".tag.weather")
    assert labels.count() and not labels.evaluate_all(CROSSED_OUT)
    assert len(set(me.page.locator(".if-ended").evaluate(BAR_HEIGHTS))) == 1


def test_a_strike_warns_of_the_way_home_and_arms_can_be_changed(player, server):
    me = Sitting(player, server, offering(lambda order: "risk" in order))
    me.page.locator('[data-key="arming"]').click()
    last_row = me.page.locator(".arming .choice").last
    expect(last_row).to_be_in_viewport(ratio=0.9)
    text = me.legal("arm")[0]["text"]
    assert me.given(lambda: player.click(f'input[data-key="{text}"]')) == [text]
    player.settled()
    expect(me.page.locator(".arming .choice:disabled")).to_be_in_viewport(ratio=0.9)
    risky = next(order for order in me.legal("strike") if "risk" in order)
    me.control(f"strike {risky['target']}")
    expect(me.page.locator("dialog.strike")).to_contain_text("lost on the way home")


def test_a_strike_is_drafted_from_the_bombers_that_are_armed_for_it(player, server):
    japan = [fleet("1010", ship("Akagi CV", D3A=18), ship("Hiryu CV", D3A=18))]
    us = [fleet("1013", "Wasp CV"), base("Midway", "1012")]
    sea = position(japan, us, rules={"options.arming": True, "options.weather": True})
    sea.dice(approach=1, flak=6).state.weather = Weather(
        0, (Cloud(sea.battle.board.hexes["1014"]),)
    )
    sea.japan.arms = Arms(for_land=frozenset({"hiryu.d3a.1", "hiryu.d3a.2"}))
    me = Sitting(player, server, sea.chits(first="us").until("japan", "carrier").umpire)
    summary = me.page.locator('[data-key="arming"]')
    expect(summary).to_have_text("Arms: all for ships. Still to change: Hiryu")
    me.control("strike midway")
    going = me.page.locator("dialog.strike .unit[aria-pressed=true]")
    assert going.evaluate_all("all => all.map(it => it.dataset.key)") == [
        "hiryu.d3a.1",
        "hiryu.d3a.2",
    ]

    # Sent against ships all the same, the report says why their numbers were low.
    player.press("Cancel")
    me.control(f"strike {sea.label('us', 'F1')}")
    player.click('dialog.strike .unit[data-key="hiryu.d3a.1"][aria-pressed=false]')
    me.given(lambda: player.press("Launch"))
    player.settled()
    player.press("End step")
    expect(me.page.locator(".stage-approach")).to_contain_text("Cloud made it harder to find: −3.")
    expect(me.page.locator(".stage-arms")).to_contain_text("One unit came armed for land.")
