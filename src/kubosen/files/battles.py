"""From a name or a file to a battle."""

from functools import cache
from pathlib import Path

import msgspec

from kubosen.files.errors import FileError
from kubosen.model.battle import Battle
from kubosen.model.hexes import HexMap
from kubosen.model.ruleset import Ruleset
from kubosen.model.scenario import Scenario

DATA = Path(__file__).parent.parent / "data"


def shipped_scenarios() -> dict[str, Path]:
    paths = sorted((DATA / "scenarios").glob("*.toml"), key=lambda p: p.stem != "eastern-solomons")
    return {path.stem: path for path in paths}


def chart_path(map_id: str) -> Path | None:
    return next((p for p in (DATA / "maps").iterdir() if p.name == f"{map_id}.chart.json"), None)


@cache
def read_battle(scenario: str | Path, rules: str | Path | None = None) -> Battle:
    try:
        path = shipped_scenarios().get(str(scenario), Path(scenario))
        entry = msgspec.toml.decode(path.read_bytes(), type=Scenario)
        ruleset = Path(rules or DATA / "rulesets/standard.toml").read_bytes()
        hex_map = (DATA / "maps" / f"{entry.map}.toml").read_bytes()
        return Battle(
            entry,
            msgspec.toml.decode(ruleset, type=Ruleset),
            msgspec.toml.decode(hex_map, type=HexMap),
        )
    except (OSError, msgspec.MsgspecError) as error:
        raise FileError(str(error)) from None
