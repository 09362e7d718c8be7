from contextlib import contextmanager
from functools import partial

import pytest

from tests.support.post import mail_server, webhook_receiver
from tests.support.server import NOW, serving


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def inbox():
    with mail_server() as inbox:
        yield inbox


@pytest.fixture
def hook():
    with webhook_receiver() as hook:
        yield hook


@pytest.fixture
def start(tmp_path, inbox, hook):
    """Starts a server that allows both. `server.later(seconds)` delivers what is then due."""
    time = [NOW]

    def later(server, seconds=120):
        server.settle()
        time[0] += seconds
        server.run(server.desk.postman.settled())

    def prepare(hall):
        hall.clock = lambda: time[0]

    @contextmanager
    def start(**changes):
        settings = {"notify_mail": inbox.url, "notify_webhooks": (f"{hook.url}/hooks",)}
        with serving(tmp_path, prepare=prepare, **settings | changes) as server:
            server.later = partial(later, server)
            yield server

    return start


@pytest.fixture
def server(start):
    with start() as server:
        yield server
