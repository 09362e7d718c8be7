"""The page's processor time for each gesture in the largest battle, beside an ordinary one.

    python -m benchmarks.page --games 2 --turns 3

A player follows his staff against the captain, as each side in turn, with no pauses in playback. At
each stop he picks a fleet and puts it down, and opens the first strike on offer. The time is that
of Chromium's main thread for the page: scripts, style, layout and paint, but not rasterising.
"""

import argparse
import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, quantiles

from playwright.sync_api import Browser, sync_playwright

from kubosen.files.battles import read_battle
from kubosen.model.terms import SIDES, Side
from kubosen.rules.dice import Dice
from kubosen.umpire.umpire import Umpire
from tests.browser.hosting import hosting
from tests.browser.player import DESKTOP, NO_LULLS, WAITING, find_browser
from tests.support.server import Server

LARGEST, ORDINARY = "philippine-sea", "eastern-solomons"
GESTURES = ("Accept a plan", "Close a report", "Pick a fleet", "Open a strike")
# Polling would itself take the page's time, and more of it on a busy machine.
PAINTED = f"""async () => {{
  const waiting = () => ({WAITING})();
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const change = () => new Promise((done, fail) => {{
    setTimeout(() => fail(new Error(`Stuck at: ${{document.body.innerText}}`)), 30_000);
    const watch = new MutationObserver(() => done(watch.disconnect()));
    watch.observe(document.body, {{ subtree: true, childList: true, attributes: true }});
  }});
  do {{
    while (!waiting()) await change();
    await frame();
  }} while (!waiting());
  return ({WAITING})();
}}"""
PRESS = "(selector) => { const it = document.querySelector(selector); it?.click(); return !!it }"


def gestures(
    browser: Browser, server: Server, battle: str, side: Side, seed: int, turns: int
) -> Iterator[tuple[str, float]]:
    """Each gesture of a game's first turns, with its milliseconds."""
    me = server.seat(Umpire.begin(read_battle(battle), Dice.from_seed(seed)), side, "captain")
    kept = {"pace": "instant", "stops": NO_LULLS, "seats": json.dumps({me.id: me.seat})}
    # Few pixels, since rasterising is not timed and would be most of the wait.
    with browser.new_context(
        viewport=DESKTOP, reduced_motion="reduce", device_scale_factor=0.25
    ) as context:
        for key, value in kept.items():
            context.add_init_script(f"localStorage['kubosen.{key}'] = {json.dumps(value)}")
        page = context.new_page()
        page.goto(f"{server.url}/#game={me.id}")
        session = context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        waiting, spent = "", 0.0

        def lap() -> float:
            nonlocal waiting, spent
            waiting, before = page.evaluate(PAINTED), spent
            metrics = session.send("Performance.getMetrics")["metrics"]
            spent = next(each["value"] for each in metrics if each["name"] == "ThreadTime")
            return 1000 * (spent - before)

        lap()
        while waiting not in ("result", "over") and me.view()["view"]["turn"] <= turns:
            if waiting == "dialog":
                page.keyboard.press("Escape")
                yield "Close a report", lap()
                continue
            for name, what in (("Pick a fleet", ".card h3 button"), ("Open a strike", ".offer")):
                if page.evaluate(PRESS, what):
                    yield name, lap()
                    page.keyboard.press("Escape")
                    lap()
            page.keyboard.press("a")
            yield "Accept a plan", lap()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=2, help="of each battle")
    parser.add_argument("--turns", type=int, default=3, help="of each game")
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    given = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        hosting(Path(folder)) as server,
    ):
        browser = playwright.chromium.launch(executable_path=find_browser(), args=["--disable-gpu"])
        for seed in range(given.games):
            for battle in (LARGEST, ORDINARY):
                side = SIDES[seed % 2]
                for name, ms in gestures(browser, server, battle, side, seed, given.turns):
                    times[name, battle].append(ms)
        browser.close()
    print(f"Mean ms (95th centile, count) in {LARGEST} and {ORDINARY}, and the ratio of means")
    for name in GESTURES:
        large, usual = times[name, LARGEST], times[name, ORDINARY]
        cells = [f"{fmean(t):.0f} ({quantiles(t, n=20)[-1]:.0f}, {len(t)})" for t in (large, usual)]
        print(f"{name:16}{cells[0]:18}{cells[1]:18}{fmean(large) / fmean(usual):.2f}")


if __name__ == "__main__":
    main()
