"""Take the README's picture, from a real game: python scripts/screenshot.py

Two captains play, and the page is opened at the best moment for a carrier strike. Needs Playwright,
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
from kubosen.runner import play_step
from kubosen.umpire import Umpire

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from tests.browser.player import Player, find_browser  # noqa: E402
from tests.support.server import serving  # noqa: E402

PICTURE = ROOT / "docs" / "images" / "screenshot.png"
GAMES = 20


def interest(view: View) -> float:
    """How much there is to see, and how near together."""
    found = [marker for marker in view.enemy.markers if marker.seen]
    carriers = {marker.label for marker in found if "CV" in marker.seen}
    if view.step != "carrier" or not any(a.target in carriers for a in view.actions):
        return 0
    hexes = {marker.hex for marker in (*view.enemy.markers, *view.own.markers.values())}
    rows = [centre(place)[1] for place in hexes]
    damaged = any(ship.damage and ship.wreck is None for ship in view.own.ships.values())
    news = bool(view.enemy.strikes) + bool(view.enemy.sunk) + damaged
    bases = {base.hex for base in view.battle.bases.values()}
    spread = max(rows) - min(rows)
    return (
        20 + len({m.hex for m in found}) + len(hexes) + 2 * news - spread - 5 * len(hexes & bases)
    )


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
        player.page.screenshot(path=PICTURE)
        browser.close()
    print(PICTURE.relative_to(ROOT))


if __name__ == "__main__":
    main()
