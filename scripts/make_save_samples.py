"""Write the tests' sample saves in the present format. Run it once for each new format.

python -m scripts.make_save_samples
"""

import gzip
from pathlib import Path

from kubosen.model.terms import JAPAN, US
from kubosen.saves.file import HUMAN, dumps
from kubosen.saves.schema import FORMAT
from kubosen.umpire.umpire import Umpire
from tests.support.brawl import finished, first

SAMPLES = Path(__file__).parent.parent / "tests" / "saves" / "samples"


def _launching(game: Umpire) -> bool:
    """In the thick of it, with a strike ordered that can still be undone."""
    return game.shown.turn > 3 and any(action.verb == "strike" for action in game.pending)


def main() -> None:
    SAMPLES.mkdir(exist_ok=True)
    for name, game in (("playing", first(_launching)), ("finished", finished("guadalcanal"))):
        data = gzip.compress(dumps(game, {JAPAN: "captain", US: HUMAN}), mtime=0)
        (SAMPLES / f"format-{FORMAT}-{name}.json.gz").write_bytes(data)


if __name__ == "__main__":
    main()
