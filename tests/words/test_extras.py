import re
import shlex
import sys
import tomllib
from pathlib import Path

import pytest

from kubosen.words import extras
from kubosen.words.extras import MissingExtra, need
from scripts import launch

ROOT = Path(__file__).parents[2]
EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]


def advice(extra):
    with pytest.raises(MissingExtra) as missing:
        need(extra, "a_module_that_is_not_there")
    return shlex.split(str(missing.value).partition("with: ")[2])


@pytest.mark.parametrize("extra", EXTRAS)
def test_the_advice_installs_the_extras_own_packages_for_this_python(extra, monkeypatch):
    def names(requirements):
        return sorted(re.match(r"[\w.-]+", each)[0].lower() for each in requirements)

    monkeypatch.setattr(extras, "find_spec", lambda _: True)
    words = advice(extra)
    assert words[:4] == [sys.executable, "-m", "pip", "install"]
    assert names(words[4:]) == names(EXTRAS[extra])


def test_an_environment_without_pip_gets_advice_that_needs_none(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    monkeypatch.setattr(extras.shutil, "which", lambda _: "/bin/uv")
    assert advice("notify")[:5] == ["uv", "pip", "install", "--python", sys.executable]
    monkeypatch.setattr(extras.shutil, "which", lambda _: None)
    assert advice("notify")[:4] == [sys.executable, "-m", "ensurepip", "&&"]


def test_nothing_tells_anyone_to_fetch_kubosen_by_name():
    files = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("src/**/*.[pt][yo]*")]
    named = re.compile(rb"install ['\"]?kubosen")
    assert [
        path for path in files if path.suffix != ".pyc" and named.search(path.read_bytes())
    ] == []


def test_under_play_the_launcher_is_asked_once_and_the_command_goes_on(tmp_path, monkeypatch):
    module, launcher = tmp_path / "brought_by_an_extra.py", tmp_path / "launcher.py"
    launcher.write_text(f"import sys; open({str(module)!r}, 'x').write(f'a = {{sys.argv[1:]}}')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("KUBOSEN_LAUNCHER", str(launcher))
    assert need("notify", module.stem).a == ["extra", "notify"]
    launcher.unlink()
    assert need("notify", module.stem)


def test_the_launcher_keeps_an_extra_up_to_date_once_it_was_needed(tmp_path, monkeypatch):
    commands = []
    monkeypatch.setattr(launch, "VENV", tmp_path)
    monkeypatch.setattr(
        launch, "run", lambda *words: not commands.append(" ".join(map(str, words)))
    )
    monkeypatch.setattr(launch.shutil, "which", lambda _: "uv")
    for extra in ("", "notify", ""):
        launch.install(extra)
    assert [re.findall(r"--extra=(\w+)", each) for each in commands] == [[], ["notify"], ["notify"]]
