"""The documented nginx block and systemd unit."""

import configparser
import shlex
import ssl
from contextlib import contextmanager

import httpx
import pytest

from tests.server.process import running
from tests.support.programs import program
from tests.support.proxy import HOSTING, PASSWORD, USER, free_port, nginx
from tests.support.server import PATIENCE, Client, ok, serving


@contextmanager
def visitor(folder, url):
    trust = ssl.create_default_context(cafile=folder / "certificate.pem")
    options = {"verify": trust, "timeout": PATIENCE, "trust_env": False}
    with httpx.Client(base_url=url, auth=(USER, PASSWORD), **options) as http:
        yield http


def seated(http, ticket):
    client = Client(http, **ticket)
    client.headers = {"Kubosen-Seat": client.seat}
    return client


@pytest.mark.parametrize("path", ["", "/clubs/kubosen"])
def test_a_game_is_played_through_nginx_and_no_secret_is_logged(tmp_path, path):
    program("nginx")
    port, game = free_port(), {"scenario": "savo-island", "side": "japan", "opponent": "invite"}
    url = f"https://127.0.0.1:{port}{path}"
    with (
        serving(tmp_path / "data", public_url=url) as server,
        nginx(tmp_path, port, server.url, path),
        visitor(tmp_path, url) as http,
    ):
        assert http.get("/api/lobby", auth=None).status_code == 401
        assert "Kubosen" in http.get(url, follow_redirects=True).text
        origin = {"Origin": f"https://127.0.0.1:{port}"}
        host = seated(http, ok(http.post("/api/games", json=game, headers=origin)))
        invitation = f"/api/invites/{host.invite}"
        assert http.get(invitation, auth=(USER, "wrong")).status_code == 401
        with host.stream() as stream:
            guest = seated(http, ok(http.post(invitation, json={"nonce": "guest"})))
            assert stream.next()["joined"]
        next(each for each in (host, guest) if each.view()["actions"]).play("end")
        large = http.post("/api/saves", content=bytes(5_000_000))
        assert large.json()["error"] == "bad_file"
    (tmp_path / "pid").unlink(missing_ok=True)
    with nginx(tmp_path, port, server.url, path), visitor(tmp_path, url) as http:
        assert {http.get(each).status_code for each in (invitation, "/api/lobby")} == {502}
    logged = "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert "/api/lobby" in logged and host.invite not in logged and host.seat not in logged


def test_the_units_command_serves(tmp_path):
    unit = configparser.ConfigParser()
    unit.read(HOSTING.parent / "examples/kubosen.service")
    _, *words = shlex.split(unit["Service"]["ExecStart"])
    own = {f"/var/lib/{unit['Service']['StateDirectory']}": tmp_path, "1942": 0}
    assert set(own) <= set(words)
    with running(*(own.get(word, word) for word in words)) as process:
        assert process.url == "https://games.example.org"
