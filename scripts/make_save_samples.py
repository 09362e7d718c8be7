"""Write those of the tests' sample saves that the present format lacks. It replaces none.

python -m scripts.make_save_samples
"""

import gzip
from collections.abc import Callable
from pathlib import Path

from kubosen.model.events import AirLost, SubmarineAttack
from kubosen.model.terms import JAPAN, US
from kubosen.saves.file import HUMAN, dumps
from kubosen.saves.schema import FORMAT
from kubosen.umpire.umpire import Umpire
from tests.support.brawl import finished, first

SAMPLES = Path(__file__).parent.parent / "tests" / "saves" / "samples"


def _launching(game: Umpire) -> bool:
    """In the thick of it, with a strike ordered that can still be undone."""
    return game.shown.turn > 3 and any(action.verb == "strike" for action in game.pending)


def _scouting(game: Umpire) -> bool:
    """With scouts that can be called back, and something of every optional rule on the table."""
    forces = game.table.state.forces.values()
    return (
        game.turn > 2
        and [action.verb for action in game.pending[-1:]] == ["scout"]
        and any(force.fixes for force in forces)
        and any(force.arms.for_land for force in forces)
        and any(marker.report for force in forces for marker in force.markers.values())
        and any(isinstance(event, SubmarineAttack) for event in game.history.events)
        and any(isinstance(e, AirLost) and e.cause == "astray" for e in game.history.events)
    )


GAMES: dict[str, Callable[[], Umpire]] = {
    "playing": lambda: first(_launching),
    "finished": lambda: finished("guadalcanal"),
    "advanced": lambda: first(_scouting, "midway", "advanced"),
}


def main() -> None:
    SAMPLES.mkdir(exist_ok=True)
    for name, game in GAMES.items():
        if not (path := SAMPLES / f"format-{FORMAT}-{name}.json.gz").exists():
            path.write_bytes(gzip.compress(dumps(game(), {JAPAN: "captain", US: HUMAN}), mtime=0))


if __name__ == "__main__":
    main()
