"""A real server on loopback, in a thread of the test's own process.

    with serving(tmp_path) as server:
        japan, us = server.seat_both(umpire)        # a prepared game, over the network
        me = server.seat(umpire, "us", "random")    # or against a bot, or "hotseat"
        me.view(), me.play("end"), me.get("/api/log?since=0"), me.post("/api/undo", version=3)
        server.settle()                             # bots have finished thinking
        with me.stream() as stream:
            stream.news()                           # what has been pushed since the last call

A prepared game has a fixed id, clock and seeds, so two servers can be compared byte for byte.
A bot's fault fails the test.
"""

import asyncio
import json
import socket
import threading
from contextlib import closing, contextmanager

import httpx

from kubosen.model.terms import ENEMY, Side
from kubosen.server.app import create_app
from kubosen.server.database import Database
from kubosen.server.desk import seat_first_player
from kubosen.server.hall import Hall
from kubosen.server.http import http_server
from kubosen.server.launch import listen
from kubosen.server.match import Match
from kubosen.server.settings import Settings

NOW = 1_800_000_000
PATIENCE = 120  # seconds, after which a test is taken to hang
HURRIED = {"paced": False, "most_reviewed": 0}


async def think_in_a_thread(_seconds, job, *arguments):
    return await asyncio.to_thread(job, *arguments)


def http_client(url):
    # Plain HTTP needs no certificates, and loading them is slow.
    return httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False, verify=False)


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


class Client:
    """Someone with a seat. `get` and `post` return the response, and the others its JSON."""

    def __init__(self, http, seat, **given):
        self.http, self.seat = http, seat
        self.id, self.invite = given.get("id"), given.get("invite")
        self.headers = {"Authorization": f"Bearer {seat}"}

    def get(self, path):
        return self.http.get(path, headers=self.headers)

    def post(self, path, **body):
        return self.http.post(path, json=body, headers=self.headers)

    def view(self):
        return ok(self.get("/api/view"))

    def log(self):
        return ok(self.get("/api/log"))["events"]

    def order(self, *actions):
        return self.post("/api/actions", version=self.view()["version"], actions=actions)

    def play(self, *actions):
        return ok(self.order(*actions))

    @contextmanager
    def stream(self):
        with self.http.stream("GET", "/api/stream", headers=self.headers) as response:
            assert response.status_code == 200
            stream = Stream(self, response)
            stream.first = stream.next()
            yield stream


class Stream:
    def __init__(self, client, response):
        self._client, self._lines = client, response.iter_lines()
        self.first = self.last = None

    def next(self):
        """Wait for a message. None if the server has closed the stream."""
        lines = (line for line in self._lines if line.startswith("data:"))
        self.last = next((json.loads(line.removeprefix("data:")) for line in lines), None)
        return self.last

    def news(self):
        """The messages that bring the stream level with the view."""
        view, messages = self._client.view(), []
        while any(view[key] != value for key, value in self.last.items()):
            messages.append(self.next())
        return messages


class Server:
    def __init__(self, hall, loop, url):
        self.hall, self.url = hall, url
        self.http = http_client(url)
        self._loop, self._prepared = loop, 0

    def run(self, coroutine):
        """Run something on the server's event loop."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE)

    def settle(self):
        self.run(self.hall.settled())

    def client(self, seat):
        return Client(self.http, seat)

    def begin(self, opponent="invite", side="japan", scenario="eastern-solomons", **more):
        """A new game, as the page begins one."""
        body = {"scenario": scenario, "side": side, "opponent": opponent, **more}
        return Client(self.http, **ok(self.http.post("/api/games", json=body)))

    def accept(self, invite, nonce="the guest's nonce"):
        path = f"/api/invites/{invite}"
        return Client(self.http, **ok(self.http.post(path, json={"nonce": nonce})))

    def seat(self, umpire, side="japan", opponent="invite", seed=0):
        """A copy of a prepared game."""
        match = Match.around(umpire.clone(), Side(side), opponent)
        self._prepared += 1
        match.id = f"prepared-{seed}-{self._prepared}"
        for each, player in match.record.players.items():
            player.seed = f"{each} {seed}"
        return Client(self.http, **self.run(seat_first_player(self.hall, match, Side(side))))

    def seat_both(self, umpire, side="japan", seed=0):
        """Japan's client and the US's. `side` is the one that sends the invitation."""
        host = self.seat(umpire, side, seed=seed)
        clients = {Side(side): host, ENEMY[Side(side)]: self.accept(host.invite)}
        return clients[Side.JAPAN], clients[Side.US]

    def umpire(self, client):
        return self.run(self.hall.match(client.id)).umpire


@contextmanager
def serving(folder, think=think_in_a_thread, port=0, prepare=None, **settings):
    """`think=None` uses real worker processes. `prepare(hall)` runs before the server starts."""
    folder.mkdir(parents=True, exist_ok=True)
    with closing(Database(folder)) as database, listen("127.0.0.1", port, insist=True) as listener:
        hall = Hall(Settings(data=folder, **HURRIED | settings), database)
        hall.clock = lambda: NOW
        app = create_app(hall, think)
        server = http_server(app)
        if prepare:
            prepare(hall)
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            served = Server(hall, runner.get_loop(), _url(listener))
            served.desk = app.state.desk

            def serve():
                # Closed in this thread, since Playwright keeps a loop running in the test's.
                with runner:
                    runner.run(server.serve([listener]))

            thread = threading.Thread(target=serve)
            thread.start()
            try:
                with served.http:
                    ok(served.http.get("/api/health"))
                    yield served
            finally:
                server.should_exit = True
                thread.join(PATIENCE)
    assert not hall.faults, hall.faults


def _url(listener: socket.socket):
    return f"http://127.0.0.1:{listener.getsockname()[1]}"
