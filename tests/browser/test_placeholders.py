import pytest

from tests.browser.player import SMALL
from tests.support.positions import dummy, fleet, position

pytestmark = pytest.mark.browser

PLANTED = ["speed {speed}", "2 undefined", "NaN%", "[object Object]", "page.forces.speed"]


def test_a_planted_placeholder_would_fail_any_test(player):
    player.page.goto(player.url)
    player.page.wait_for_selector(".start")
    said = player.page.evaluate(
        """async (texts) => {
          document.body.append(...texts);
          const { t } = await import("./web/common/words.js");
          return [t("page.forces.speed"), t("page.krill")];
        }""",
        PLANTED,
    )
    assert said == ["speed –", "–"]
    assert len(player.errors) == len(PLANTED) + len(said)
    player.errors.clear()


def test_a_returning_player_sees_the_dummy_that_he_has_since_lost(arrive, server):
    sea = position(
        japan=[fleet("1001", "Akizuki DD"), dummy("1010")],
        us=[fleet("1012", "Helena CL")],
        dice={"us/contact": [1]},
    )
    sea.until("us", "search")
    japan, us = server.seat_both(sea.umpire)
    japan.post("/api/seen", log_length=japan.view()["log_length"])
    (label,) = [
        marker["label"] for marker in japan.view()["view"]["markers"] if marker.get("dummy")
    ]
    us.play(f"search F1 {label} air", "end")
    player = arrive(server.url, viewport=SMALL).spare_the_painter()
    player.context.add_init_script("""
      window.faces = new Set();
      new MutationObserver(() => {
        for (const each of document.querySelectorAll(".piece.japan")) faces.add(each.classList[2]);
      }).observe(document, { subtree: true, childList: true });
    """)
    player.open(japan)
    player.settled("waiting")
    assert set(player.page.evaluate("[...faces]")) == {"fleet", "dummy"}
