"""Take the README's picture, from a real game: python scripts/screenshot.py

Two captains play, and the page is opened as both sides' carriers strike. Needs Playwright,
and Chrome or Chromium on PATH or in $KUBOSEN_BROWSER.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from kubosen.bots.captain import Captain
from kubosen.files.battles import read_battle
from kubosen.fog.view import View
from kubosen.model.hexes import centre
from kubosen.rules.dice import Dice
from kubosen.umpire.runner import play_step
from kubosen.umpire.umpire import Umpire

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from tests.browser.player import Player, find_browser  # noqa: E402
from tests.support.server import serving  # noqa: E402

PICTURE = ROOT / "docs" / "images" / "screenshot.png"
GAMES = 80
ROWS = 10  # of hexes that fit with the counters at a good size


def interest(view: View) -> float:
    """How much there is to see, and how near together."""
    found = [marker for marker in view.enemy.markers if marker.seen]
    carriers = {marker.label for marker in found if "CV" in marker.seen}
    if view.step != "carrier" or not any(a.target in carriers for a in view.actions):
        return 0
    ships = view.battle.ships
    lost = [*view.enemy.sunk, *(name for name, s in view.own.ships.items() if s.wreck is not None)]
    if any(ships[name].type == "CV" for name in lost):
        return 0
    hexes = {marker.hex for marker in (*view.enemy.markers, *view.own.markers.values())}
    rows = [centre(place)[1] for place in hexes]
    bases = {base.hex for base in view.battle.bases.values()}
    incoming = any(strike.origin not in bases for strike in view.enemy.strikes)
    hidden = {marker.hex for marker in view.enemy.markers if not marker.seen}
    bombers = {action.piece for action in view.actions if action.target in carriers}
    sights = (
        len({m.hex for m in found}) + min(len(hidden), 4) + len(hexes) + min(len(bombers), 12) / 2
    )
    overflow = max(0, max(rows) - min(rows) - ROWS)
    buried = len(view.enemy.markers) + len(view.own.markers) - len(hexes)
    clutter = 1.5 * buried + 2 * overflow + 5 * len(hexes & bases)
    return 40 + sights + 12 * incoming - clutter


def moments(seed: int) -> Iterator[Umpire]:
    umpire = Umpire.begin(read_battle("eastern-solomons"), Dice.from_seed(seed))
    captain, rng = Captain(), Random(seed)
    while umpire.to_move:
        yield umpire.clone()
        play_step(umpire, captain, rng)


def main() -> None:
    every = (moment for seed in range(GAMES) for moment in moments(seed))
    umpire = max(every, key=lambda moment: interest(moment.view(moment.to_move)))
    with TemporaryDirectory() as data, serving(Path(data)) as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=find_browser())
        player = Player(browser, server.url, device_scale_factor=1.5)
        player.sit(server.seat(umpire, umpire.to_move, "captain"))
        player.press("Not now")  # the offer of a key
        player.page.mouse.move(0, 0)
        player.page.screenshot(path=PICTURE)
        browser.close()
    print(PICTURE.relative_to(ROOT))


if __name__ == "__main__":
    main()
