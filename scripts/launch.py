"""What `./play` and `./check` do: make an environment in `.venv`, then run the game or the tests.

It uses the standard library alone, since nothing else is installed yet.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import Any, NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)
PLAYWRIGHTS_BROWSER = (
    "from playwright.sync_api import sync_playwright\n"
    "with sync_playwright() as p: print(p.chromium.executable_path)"
)
# The layout tests measure real text, Japanese included.
FONTS = ("fonts-dejavu-core", "fonts-liberation", "fonts-noto-cjk", "fonts-urw-base35")
BROWSER_INSTALL_SECONDS = 300


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def fail(message: str) -> NoReturn:
    say(message)
    sys.exit(2)


def run(*command: str | Path, timeout: float | None = None) -> bool:
    """Run a set-up command. Its output goes to standard error, to keep `--json` output clean."""
    env = os.environ | {"UV_PROJECT_ENVIRONMENT": str(VENV), "DEBIAN_FRONTEND": "noninteractive"}
    env.pop("VIRTUAL_ENV", None)
    try:
        done = subprocess.run(
            command, cwd=ROOT, env=env, stdin=subprocess.DEVNULL, stdout=sys.stderr, timeout=timeout
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0


def project() -> dict[str, Any]:
    return tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def install_with_uv(extras: list[str], tests: bool) -> bool:
    uv = shutil.which("uv")
    wanted = [f"--extra={extra}" for extra in extras] + (["--group", "test"] if tests else [])
    options = ["--quiet", "--frozen", "--inexact", "--compile-bytecode", "--no-default-groups"]
    return bool(uv) and run(str(uv), "sync", *options, *wanted)


def install_with_pip(extras: list[str], tests: bool) -> bool:
    if not PYTHON.exists() and not run(sys.executable, "-m", "venv", "--clear", VENV):
        shutil.rmtree(VENV, ignore_errors=True)
        fail("Python could not make an environment. On Debian or Ubuntu, install python3-venv.")
    if not any(PYTHON.parent.glob("pip*")):
        run(PYTHON, "-m", "ensurepip")
    wanted = ["--editable", f".[{','.join(extras)}]" if extras else "."]
    wanted += project()["dependency-groups"]["test"] if tests else []
    return run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *wanted)


def install(extra: str = "", *, tests: bool = False) -> None:
    """An extra that was once needed is kept up to date from then on."""
    extras = [
        name
        for name in project()["project"]["optional-dependencies"]
        if tests or name == extra or (VENV / f"extra-{name}").exists()
    ]
    if not install_with_uv(extras, tests) and not install_with_pip(extras, tests):
        fail("The installation failed, for the reason above. It needs the network the first time.")
    if extra:
        (VENV / f"extra-{extra}").touch()


def make_environment(tests: bool) -> None:
    """Install only when the requirements have changed, so that later starts need no network."""
    needs = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "uv.lock"))
    digest = hashlib.sha256(needs + os.fsencode(ROOT)).hexdigest()
    stamps = [VENV / f"ready-to-{use}" for use in (("check", "play") if tests else ("play",))]
    if PYTHON.exists() and stamps[0].exists() and stamps[0].read_text() == digest:
        return
    say("Installing what Kubosen needs in .venv. This happens once.")
    install(tests=tests)
    for stamp in stamps:
        stamp.write_text(digest)


def find_browser() -> str | None:
    for name in (os.environ.get("KUBOSEN_BROWSER"), *BROWSERS):
        if name and (found := shutil.which(name)):
            return found
    asked = subprocess.run([PYTHON, "-c", PLAYWRIGHTS_BROWSER], capture_output=True, text=True)
    return shutil.which(asked.stdout.strip())


def install_browser() -> str | None:
    say("No Chrome or Chromium found. Trying to install one for the browser tests.")
    if shutil.which("apt-get") and os.geteuid() == 0:
        run("apt-get", "update", "-qq", timeout=BROWSER_INSTALL_SECONDS)
        packages = ("--no-install-recommends", "chromium", *FONTS)
        run("apt-get", "install", "-qq", "-y", *packages, timeout=BROWSER_INSTALL_SECONDS)
        if found := find_browser():
            return found
    run(PYTHON, "-m", "playwright", "install", "chromium", timeout=BROWSER_INSTALL_SECONDS)
    return find_browser()


def install_axe() -> None:
    """The accessibility checker comes from npm. Without it, its tests say that they are skipped."""
    npm = shutil.which("npm")
    if npm and not (ROOT / "node_modules" / "axe-core").exists():
        run(npm, "ci", "--silent", "--no-audit", "--no-fund", timeout=BROWSER_INSTALL_SECONDS)


def become(*arguments: str) -> NoReturn:
    """Hand over to the environment's Python, so that Ctrl-C and signals reach it directly."""
    if os.name == "nt":
        sys.exit(subprocess.call([PYTHON, *arguments]))
    os.execv(PYTHON, [str(PYTHON), *arguments])


def check(arguments: list[str]) -> NoReturn:
    options = [] if arguments else ["--numprocesses", "auto", "--dist", "worksteal"]
    if browser := find_browser() or install_browser():
        os.environ["KUBOSEN_BROWSER"] = browser
        install_axe()
    elif os.environ.get("CI"):
        fail("No Chrome or Chromium could be installed, and CI must run the browser tests.")
    else:
        say("No Chrome or Chromium could be installed, so the browser tests are skipped.")
        options += ["-m", "not browser"]
    os.chdir(ROOT)
    become("-m", "pytest", *options, *arguments)


def main() -> None:
    command, *arguments = sys.argv[1:]
    try:
        if command == "extra":  # asked for by kubosen.words.extras
            say(f"Installing the extra {arguments[0]} in .venv. This happens once.")
            install(arguments[0])
            return
        make_environment(tests=command == "check")
    except KeyboardInterrupt:
        sys.exit(130)
    if command == "check":
        check(arguments)
    os.environ["KUBOSEN_LAUNCHER"] = str(Path(__file__).resolve())
    become("-m", "kubosen", *arguments)


if __name__ == "__main__":
    main()
