"""What only some users need is an extra. `./play` installs one, and anyone else is told how."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from importlib import import_module, invalidate_caches, metadata
from importlib.util import find_spec
from typing import Any, Final

from kubosen.words.messages import say

# scripts/launch.py sets this to its own path.
_LAUNCHER: Final = "KUBOSEN_LAUNCHER"


class MissingExtra(ModuleNotFoundError):
    """The message has a command that installs it."""

    def __init__(self, extra: str, module: str) -> None:
        advice = say("serve.no_extra", extra=extra, module=module, command=_command(extra))
        super().__init__(advice, name=module)


def need(extra: str, module: str) -> Any:
    """Import a module that an extra of `pyproject.toml` brings."""
    with suppress(ModuleNotFoundError):
        return import_module(module)
    if launcher := os.environ.get(_LAUNCHER):
        subprocess.run([sys.executable, launcher, "extra", extra], check=False)
        invalidate_caches()
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtra(extra, error.name or module) from None


def _command(extra: str) -> str:
    """For this very Python. It never names Kubosen, which no registry has."""
    wanted = _requirements(extra) or [f".[{extra}]"]
    if find_spec("pip"):
        return _line(sys.executable, "-m", "pip", "install", *wanted)
    if shutil.which("uv"):
        return _line("uv", "pip", "install", "--python", sys.executable, *wanted)
    pip = _line(sys.executable, "-m", "pip", "install", *wanted)
    return f"{_line(sys.executable, '-m', 'ensurepip')} && {pip}"


def _requirements(extra: str) -> list[str]:
    marker = re.compile(rf"\s*(;|and)\s*extra == ['\"]{extra}['\"]")
    with suppress(metadata.PackageNotFoundError):
        listed = metadata.requires("kubosen") or []
        return [marker.sub("", each) for each in listed if marker.search(each)]
    return []


def _line(*words: str) -> str:
    if os.name == "nt":
        return " ".join(f'"{word}"' if re.search(r"[ <>&]", word) else word for word in words)
    return shlex.join(words)
