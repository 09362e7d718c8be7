"""Without colour, and without motion."""

from io import BytesIO

import pytest
from PIL import Image, ImageChops

from kubosen.model.terms import US
from tests.browser.player import SMALL
from tests.browser.positions import offering

pytestmark = pytest.mark.browser

SIZE = 46  # pixels, about a counter's on the chart
PLAIN = {"side": "us", "kind": "fleet", "label": "A", "corner": "×8", "caption": "Lee"}
PLAIN |= {"type": "CV", "role": "carrier", "contacted": False, "damaged": False}
UNKNOWN = {"kind": "unknown", "corner": "", "caption": "", "type": ""}
# Counters that differ in one thing only.
PAIRS = {
    "side": ({}, {"side": "japan"}),
    "side, unseen": (UNKNOWN, UNKNOWN | {"side": "japan"}),
    "contact": ({}, {"contacted": True}),
    "enemy's contact": (UNKNOWN, UNKNOWN | {"kind": "sighted", "contacted": True}),
    "damage": ({}, {"damaged": True}),
    "dummy": ({}, {"kind": "dummy"}),
}
_LAY_OUT = """async ([faces, look]) => {
  const { counterIcon } = await import("./web/chart/counters.js");
  const tray = Object.assign(document.createElement("div"), { className: look });
  Object.assign(tray.style, { display: "flex", background: "var(--sea)", filter: "grayscale(1)" });
  tray.append(...faces.map(counterIcon));
  document.body.replaceChildren(tray);
}"""
# Counts what moves: animations, transitions, and frames of the chart gliding.
_WATCH = """() => {
  window.moved = { animations: 0, frames: 0 };
  for (const type of ["animationstart", "transitionrun"])
    addEventListener(type, () => (moved.animations += 1), true);
  const frame = requestAnimationFrame;
  window.requestAnimationFrame = (step) => {
    if (new Error().stack.includes("camera.js")) moved.frames += 1;
    return frame(step);
  };
  localStorage["kubosen.pace"] = "quick";
}"""


@pytest.mark.parametrize("look", ["chart", "chart night"])
def test_counters_differ_in_greyscale(player, look):
    """By far more than the sides' colours do, so it is shapes and signs that tell them apart."""
    player.page.goto(f"{player.url}/#game=unknown")
    player.page.locator("main").wait_for()
    faces = [PLAIN | face for pair in [*PAIRS.values(), ({}, {})] for face in pair]
    player.page.evaluate(_LAY_OUT, [faces, look])
    tray = Image.open(BytesIO(player.page.locator(".chart").screenshot())).convert("L")
    cut = [tray.crop((n * SIZE, 0, (n + 1) * SIZE, SIZE)) for n in range(len(faces))]
    *apart, same = (
        sum(ImageChops.difference(a, b).histogram()[32:])
        for a, b in zip(cut[::2], cut[1::2], strict=True)
    )
    print(dict(zip(PAIRS, apart, strict=True)))
    assert same == 0
    assert [name for name, pixels in zip(PAIRS, apart, strict=True) if pixels < 30] == []


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_nothing_moves_if_the_system_asks_for_less_motion(arrive, server, motion):
    player = arrive(server.url, viewport=SMALL, device_scale_factor=0.5)
    page = player.spare_the_painter().page
    page.emulate_media(reduced_motion=motion)
    player.sit(server.seat(offering("move", where=lambda u: u.to_move is US), "us", "captain"))
    page.evaluate(_WATCH)
    page.locator(".glass").press("ArrowLeft")
    player.press("Show the action")
    page.keyboard.press("a")
    page.locator(".slip").wait_for()
    player.settled()
    moved = page.evaluate("moved")
    assert all(moved.values()) if motion == "no-preference" else not any(moved.values())
