"""Other names and addresses appear only in headers: every request goes to the test's server."""

import pytest
from starlette.requests import Request

from kubosen.server import answers
from kubosen.server.problems import Problem
from kubosen.server.rates import Rate
from kubosen.server.settings import MOST_REQUEST_BYTES
from tests.server.games import refused
from tests.support.server import ok, serving

GAME = {"scenario": "savo-island", "side": "us", "opponent": "invite"}


def from_address(address):
    return {"X-Forwarded-For": address}


@pytest.mark.parametrize(
    "host",
    ["evil.example", "localhost.evil.example", "x@localhost", "localhost/x", "192.0.2.1", "[", ""],
)
def test_another_host_name_is_refused(shared, host):
    for path in ("/", "/api/lobby"):
        assert refused(shared.http.get(path, headers={"Host": host})) == (400, "bad_host")


@pytest.mark.parametrize("host", ["localhost:8000", "LOCALHOST", "127.0.0.1:1", "[::1]:1942"])
def test_loopback_is_answered_under_any_port(shared, host):
    ok(shared.http.get("/api/health", headers={"Host": host, "Origin": f"http://{host}"}))


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://evil.example"},
        {"Origin": "null"},
        {"Origin": ""},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_page_is_refused(shared, headers):
    answer = shared.http.post("/api/games", json=GAME, headers=headers)
    assert refused(answer) == (403, "bad_origin")
    assert "access-control-allow-origin" not in answer.headers


def test_a_home_network_and_a_proxy_are_answered_only_under_their_own_names(tmp_path):
    with serving(tmp_path, host="0.0.0.0", public_url="https://games.example") as server:
        for headers in (
            {"Host": "192.0.2.7:1942", "Origin": "http://192.0.2.7:1942"},
            {"Host": "games.example", "Origin": "https://games.example"},
            {"Origin": "https://games.example"},
        ):
            ok(server.http.post("/api/games", json=GAME, headers=headers))
        assert server.http.get("/", headers={"Host": "evil.example"}).status_code == 400


def test_a_link_from_another_site_opens_the_page(shared):
    page = shared.http.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert page.status_code == 200 and page.headers["content-type"].startswith("text/html")


@pytest.mark.parametrize("path", ["/", "/api/lobby", "/api/view", "/nowhere"])
def test_every_answer_has_the_strict_headers(shared, path):
    headers = shared.http.get(path).headers
    policy = headers["content-security-policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and "*" not in policy
    assert headers["referrer-policy"] == "no-referrer"
    assert headers["cache-control"] == ("no-store" if "api" in path else "no-cache")


@pytest.mark.parametrize(
    "path",
    [
        "/web/%2e%2e/umpire.py",
        "/web/..%2fumpire.py",
        "/web/%00",
        "/web/" + "x" * 300,
        "/api/charts/..%2f..%2fscenarios",
        "/api/charts/atlantis",
        "/api/messages/%2e%2e",
        "/docs",
        "/openapi.json",
    ],
    ids=lambda path: path[:40],
)
def test_nothing_else_is_served(shared, path):
    assert refused(shared.http.get(path)) == (404, "not_found")


def test_a_seat_is_taken_only_from_the_bearer_header(shared):
    seat = shared.begin().seat
    for value in (b"", b"Bearer", b"Bearer x", b"Basic " + seat.encode(), b"Bearer \xff"):
        answer = shared.http.get(f"/api/view?seat={seat}", headers={b"Authorization": value})
        assert refused(answer) == (401, "no_seat")
    assert refused(shared.http.put("/api/view")) == (405, "bad_method")


def test_a_large_body_is_refused_whether_or_not_it_gives_its_length(shared):
    me, body = shared.begin(), b" " * (MOST_REQUEST_BYTES + 1)
    for content in (body, iter([body])):
        answer = shared.http.post("/api/actions", content=content, headers=me.headers)
        assert refused(answer) == (413, "too_large")


def test_requests_are_limited_for_each_address_but_this_computers(tmp_path):
    with serving(tmp_path, requests_per_minute=1) as server:

        def ask(address):
            return server.http.get("/api/health", headers=from_address(address))

        ok(ask("192.0.2.1")), ok(ask("192.0.2.2")), ok(ask("2001:db8::1"))
        for address in ("192.0.2.1", "2001:db8::2"):
            assert refused(ask(address)) == (429, "too_many_requests")
        assert 0 < int(ask("192.0.2.1").headers["retry-after"]) <= 60
        ok(server.http.get("/api/health")), ok(server.http.get("/api/health"))


def test_new_games_are_limited_for_each_address_and_in_all(tmp_path):
    def begin(server, address):
        return server.http.post("/api/games", json=GAME, headers=from_address(address))

    with serving(tmp_path, new_games_per_hour=1, most_games=2) as server:
        ok(begin(server, "192.0.2.1"))
        assert refused(begin(server, "192.0.2.1")) == (429, "too_many_new_games")
        ok(begin(server, "192.0.2.2"))
        assert refused(begin(server, "192.0.2.3")) == (503, "server_full")
    with serving(tmp_path, most_games=2) as server:
        assert refused(begin(server, "192.0.2.4")) == (503, "server_full")


def test_an_allowance_comes_back_with_time():
    rate = Rate("too_many_requests", 2, 60)
    rate.clock = lambda: 0
    rate.spend("a"), rate.spend("a")
    rate.clock = lambda: 29
    with pytest.raises(Problem) as refusal:
        rate.spend("a")
    assert refusal.value.details["seconds"] == 1
    rate.clock = lambda: 30
    rate.spend("a")


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("ja-JP,en;q=0.8", "ja"),
        ("fr, en;q=0.3, JA;q=0.7", "ja"),
        ("en-GB,ja", "en"),
        ("ja;q=0", "en"),
        ("ja;q=x,../..,*", "en"),
    ],
)
def test_the_language_is_the_best_liked_that_the_server_has(header, language):
    request = Request({"type": "http", "headers": [(b"accept-language", header.encode())]})
    assert answers.language_of(request) == language


def test_a_seat_in_its_own_header_leaves_authorization_to_a_proxy(shared):
    me, password = shared.begin(), {"Authorization": "Basic bWU6cHc="}
    seated = shared.http.get("/api/view", headers=password | {"Kubosen-Seat": me.seat})
    assert ok(seated) == me.view()
    assert ok(shared.http.get("/api/rulebook", headers=password))["html"]
    stranger = shared.http.get("/api/view", headers=password | {"Kubosen-Seat": "nobody"})
    assert refused(stranger) == (403, "no_seat")


def test_under_a_path_it_answers_whether_or_not_the_proxy_takes_that_off(tmp_path):
    with serving(tmp_path, public_url="https://games.example/Clubs/war") as server:
        origin = {"Origin": "https://games.example"}
        for path in ("/", "/web/main.js", "/api/lobby"):
            with_it = server.http.get(f"/Clubs/war{path}", headers=origin)
            assert with_it.status_code == 200 and with_it.text == server.http.get(path).text
        assert with_it.headers["cache-control"] == "no-store"
        assert server.http.get("/Clubs/war").headers["location"] == "/Clubs/war/"
