"""The game as it is installed outside the checkout."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent


def test_the_wheel_holds_every_file_and_plays_away_from_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)

    def files(folder):
        found = (path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder) for path in found if "__pycache__" not in path.parts}

    assert files(site / "kubosen") == files(ROOT / "src" / "kubosen")

    def kubosen(*arguments):
        command = [sys.executable, "-m", "kubosen", *arguments, "--json"]
        env = os.environ | {"PYTHONPATH": str(site)}
        return json.loads(subprocess.check_output(command, cwd=tmp_path, env=env))

    assert all(Path(battle["path"]).is_relative_to(site) for battle in kubosen("scenarios"))
    sides = ("--japan", "captain", "--us", "random")
    batch = kubosen("simulate", "savo-island", *sides, "--games", "1", "--jobs", "1")
    assert sum(batch["wins"].values()) == 1
