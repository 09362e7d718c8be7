"""Twin worlds behind two servers: every answer and pushed message to one seat must be the same.

The routes are read from the application, so a new one is compared as soon as it exists.
"""

import re
from collections import Counter
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from kubosen.model.terms import SIDES
from kubosen.server import titles
from kubosen.server.routing import all_routes
from tests.support.cases import odd_orders
from tests.support.observers import attacks
from tests.support.secret_orders import UNDO
from tests.support.server import ok, serving
from tests.support.twins import same

_ROUTES = sorted(
    (method, route.path)
    for route in all_routes()
    for method in route.methods - {"HEAD"}
    if "{" not in route.path and route.path != "/api/stream"
)
_GETS = [path for method, path in _ROUTES if method == "GET"]
# Asked at every comparison. The rest are large or slow, and are asked at the first and last.
_OFTEN = ("/api/view", "/api/log")
# Resigning ends the game and shows everything.
_OTHERS = [route for route in _ROUTES if route[0] != "GET" and route[1] != "/api/resign"]
# Drawn at random: seats, invitations, and the id of a game that a route begins.
_TOKEN = re.compile(rb'"(seat|invite)":"[^"]*"|"id":"[0-9a-f]{16}"')


@contextmanager
def two_servers():
    with TemporaryDirectory() as folder, ExitStack() as stack:
        # A game's code name comes from its id, which is drawn at random.
        stack.enter_context(patch.object(titles, "_code_name", lambda *_: "Twin"))
        yield [stack.enter_context(serving(Path(folder, name))) for name in "ab"]


def _whole(response):
    headers = [pair for pair in response.headers.raw if pair[0].lower() != b"date"]
    return repr((response.status_code, headers)).encode() + _TOKEN.sub(b"", response.content)


class _Seat:
    """One twin as its viewer's browser has it."""

    def __init__(self, server, umpire, viewer):
        self.server, self.viewer = server, viewer
        self.clients = dict(zip(SIDES, server.seat_both(umpire), strict=True))
        self.me = self.clients[viewer]

    def give(self, orders, stream):
        heard = []
        for order in orders:
            client = self.clients[self.server.umpire(self.me).to_move]
            if order == UNDO:
                answer = client.post("/api/undo", version=client.view()["version"])
            else:
                answer = client.order(str(order))
            ok(answer)
            heard += [_whole(answer)] * (client is self.me) + stream.news()
        return {"the stream and the answers to orders": repr(heard).encode()}

    def ask(self, seed, everything):
        me, rng, view = self.me, Random(seed), self.server.umpire(self.me).view(self.viewer)
        answers = {path: me.get(path) for path in (_GETS if everything else _OFTEN)}
        version = answers["/api/view"].json()["version"]
        odd = [str(action) for action in odd_orders(view, rng, 2)]
        attack = [str(rng.choice(found)) for found in [attacks(view)] if found and everything]
        answers |= {
            "a list of games": me.post("/api/games/list", seats=[me.seat]),
            "why not": me.post("/api/why", actions=odd),
            "warnings": me.post("/api/warnings", actions=[*attack, "end"]),
            "odds": me.post("/api/odds", actions=attack or odd[:1]),
            "a stale order": me.post("/api/actions", version=version + 1, actions=["end"]),
            "a bad order": me.post("/api/actions", version=version, actions=[odd[0], "nonsense"]),
        }
        with me.stream() as again:
            told = {"the first message after reconnecting": repr(again.first).encode()}
        return told | {name: _whole(answer) for name, answer in answers.items()}

    def ask_the_rest(self, stream):
        me = self.me
        # A message that both must get, behind any that only one was sent.
        ok(me.post("/api/chat", text="Over"))
        return {"the stream's last messages": repr(stream.news()).encode()} | {
            f"{method} {path}": _whole(me.http.request(method, path, json={}, headers=me.headers))
            for method, path in _OTHERS
        }


def compare_served(trial, servers):
    seats = [_Seat(s, umpire, trial.viewer) for s, umpire in zip(servers, trial.twins, strict=True)]
    with ExitStack() as stack:
        streams = [stack.enter_context(seat.me.stream()) for seat in seats]
        for number, stage in enumerate(trial.stages):
            same(*map(_Seat.give, seats, stage, streams))
            same(*(seat.ask(number, number in (0, len(trial.stages) - 1)) for seat in seats))
        same(*map(_Seat.ask_the_rest, seats, streams))
    return Counter(served_twins=1, served_comparisons=len(trial.stages))
