import signal
import subprocess
import sys
import webbrowser

import pytest
from typer.testing import CliRunner

from kubosen.cli import app
from kubosen.server import launch
from kubosen.server.folder import claim
from tests.server.process import command, running
from tests.support.server import PATIENCE, Server, ok


@pytest.fixture
def busy_port():
    with launch.listen("127.0.0.1", 0, insist=True) as listener:
        yield listener.getsockname()[1]


@pytest.mark.skipif(sys.platform == "win32", reason="uses a shell command and a POSIX signal")
def test_the_game_starts_past_a_busy_port_only_once_and_stops_cleanly(tmp_path, busy_port):
    browser = {"BROWSER": "echo opened %s"}
    arguments = ("--port", busy_port, "--data", tmp_path / "空母 games")
    with running(*arguments, environment=browser) as process:
        assert str(busy_port) in process.said and not process.url.endswith(str(busy_port))
        server = Server(None, None, process.url)
        host = server.begin()
        ok(server.http.get(f"/api/invites/{host.invite}"))
        with running(*arguments, environment=browser) as second:
            assert second.url == process.url and second.wait(PATIENCE) == 0
            assert second.stdout.read() == f"opened {process.url}\n"
        with host.stream() as stream:
            process.send_signal(signal.SIGINT)
            assert stream.next() is None
        assert process.wait(PATIENCE) == 0
        said = process.stdout.read()
        assert f"opened {process.url}" in said and host.invite not in said
        assert process.stderr.read() == ""
        server.http.close()


def test_with_no_browser_the_address_is_given(monkeypatch, capsys):
    def none():
        raise webbrowser.Error

    for find in (none, lambda: webbrowser.GenericBrowser("lynx")):
        monkeypatch.setattr(webbrowser, "get", find)
        launch.open_browser("http://127.0.0.1:1942")
        assert "Open http://127.0.0.1:1942" in capsys.readouterr().out


def assert_refused(named, *arguments):
    result = CliRunner().invoke(app, ["serve", *map(str, arguments)])
    assert result.exit_code == 2
    assert named in result.stderr and len(result.stderr.splitlines()) == 1


def test_serve_says_why_it_cannot_start(tmp_path, busy_port):
    data = ("--data", tmp_path)
    assert_refused(f"port {busy_port}", "--port", busy_port, *data)
    for url in ("games.example", "https://games.example/api/x", "https://games.example:x"):
        assert_refused(url, "--port", 0, "--public-url", url, *data)
    with claim(tmp_path):
        assert_refused("already running", "--port", 0, *data)
    (tmp_path / "games.sqlite3").write_text("Not a database. " * 99)
    assert_refused("games.sqlite3", "--port", 0, *data)
    assert_refused("--data", "--port", 0, "--data", tmp_path / "games.sqlite3")


def test_help_does_not_import_the_server():
    python, *rest = command("serve", "--help")
    run = subprocess.run([python, "-X", "importtime", *rest], capture_output=True, text=True)
    assert "--public-url" in run.stdout and "fastapi" not in run.stderr


def test_behind_a_proxy_a_busy_port_is_not_left_for_another(tmp_path, busy_port, monkeypatch):
    monkeypatch.setattr(launch, "USUAL_PORT", busy_port)
    monkeypatch.setattr(launch, "_serve", lambda *_: None)
    words = ["serve", "--data", str(tmp_path)]
    assert CliRunner().invoke(app, words).exit_code == 0
    proxied = CliRunner().invoke(app, [*words, "--public-url", "https://games.example.org"])
    assert proxied.exit_code == 2 and f"port {busy_port}" in proxied.output
