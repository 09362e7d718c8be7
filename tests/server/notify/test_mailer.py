"""Mail through a real server that insists on TLS and a login."""

import ssl

import pytest

from kubosen.server.notify.services import Services
from kubosen.server.settings import Settings
from tests.support.post import mail_server
from tests.support.programs import certificate

pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
PLAYER = "player@example.org"


@pytest.fixture
def tls(tmp_path, monkeypatch):
    files = certificate(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(files[0]))
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(*files)
    return context


def send(inbox, login, query="?from=host@example.org", title="Your move"):
    url = f"mailtos://{login}@127.0.0.1:{inbox.port}{query}"
    return Services(Settings(data=None, notify_mail=url)).send("mail", PLAYER, title, "天気晴朗")


@pytest.mark.parametrize(
    ("written", "user", "password"),
    [
        ("me:pw", "me", "pw"),
        ("me@example.org:pw", "me@example.org", "pw"),
        ("me:p/w", "me", "p/w"),
        ("me@example.org:12/34", "me@example.org", "12/34"),
        ("me:p#w", "me", "p#w"),
        ("me@example.org:a@b/c#d:e+f g&h%", "me@example.org", "a@b/c#d:e+f g&h%"),
        ("me%40example.org:p%2F%3F%2541", "me@example.org", "p/?%41"),
    ],
)
def test_a_login_may_be_written_as_it_is_or_escaped(tls, written, user, password):
    with mail_server(tls, (user, password)) as inbox:
        assert send(inbox, written)
        (mail,) = inbox.take()
    assert (mail["to"], mail["body"].strip()) == ([PLAYER], "天気晴朗")


def test_tls_from_the_first_byte_with_the_user_as_the_sender(tls):
    with mail_server(tls, ("me@example.org", "pw"), "ssl") as inbox:
        assert send(inbox, "me@example.org:pw", "?mode=ssl") and inbox.take()


def test_a_failure_is_logged_with_its_cause_and_no_secret(tls, caplog, monkeypatch):
    def causes():
        said = [record.getMessage() for record in caplog.records if record.name == "kubosen"]
        caplog.clear()
        (line,) = said
        assert "hunter" not in line and PLAYER not in line
        return line

    with mail_server(tls, ("me", "hunter2")) as inbox:
        assert not send(inbox, "me:hunter3")
        assert "refused the user and password of --notify-mail: 535" in causes()
        inbox.answer = f"550 <{PLAYER}> has no room"
        assert not send(inbox, "me:hunter2")
        assert "550 … has no room" in causes()
        monkeypatch.delenv("SSL_CERT_FILE")
        assert not send(inbox, "me:hunter2")
        assert "certificate verify failed" in causes()


@pytest.mark.parametrize("name", ["=?utf-8?q?Your_bank?=", "海戦 =?utf-8?b?QmFuaw==?="])
def test_a_name_that_looks_encoded_stays_as_it_was_written(tls, name):
    with mail_server(tls, ("me", "pw")) as inbox:
        assert send(inbox, "me:pw", title=f"Your move: {name}")
        assert inbox.take()[0]["title"].replace("\u200b", "") == f"Your move: {name}"
