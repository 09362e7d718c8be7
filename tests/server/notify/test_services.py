"""Which addresses are allowed. Nothing is sent here."""

import sys

import pytest
from typer.testing import CliRunner

from kubosen.cli import app
from kubosen.server.notify.services import Services
from kubosen.server.problems import Problem
from kubosen.server.settings import Settings
from kubosen.words.extras import MissingExtra

HOOKS = "http://127.0.0.1:9/hooks"
MAILER = "mailto://127.0.0.1:9?from=host@example.org"


def services(*prefixes, mailer=""):
    return Services(Settings(data=None, notify_mail=mailer, notify_webhooks=prefixes))


@pytest.mark.parametrize(
    "address",
    [
        *(HOOKS + rest for rest in ("", "/", "-more/a", "/../a", "/a/..", "/%2e%2e/a", "//a")),
        *(HOOKS + rest for rest in ("/a?redirect=yes", "/a#b", "/a\n", "/a b", "/a,b", "/a\\b")),
        f"{HOOKS}/a@127.0.0.1:8",
        f"{HOOKS}/{'a' * 300}",
        f"{HOOKS}/ａ",
        "http://127.0.0.1:90/hooks/a",
        "http://127.0.0.1:9@127.0.0.1:8/hooks/a",
        "https://127.0.0.1:9/hooks/a",
        "json://127.0.0.1:9/hooks/a",
        MAILER,
    ],
)
def test_a_webhook_must_be_plain_words_after_the_hosts_prefix(address):
    allowed = services(HOOKS)
    assert allowed.allows("webhook", f"{HOOKS}/a/B_1-2")
    with pytest.raises(Problem, match="webhook_not_allowed"):
        allowed.sender("webhook", address)


@pytest.mark.parametrize(
    "rest", ["\n", "\r\nBcc: b@example.org", ",b@example.org", " b", "?smtp=127.0.0.1", "/b", "."]
)
def test_a_mail_address_is_one_bare_address(rest):
    with pytest.raises(Problem, match="bad_mail_address"):
        services(mailer=MAILER).sender("mail", f"a@example.org{rest}")


def test_a_mail_goes_to_the_player_alone():
    mailer = f"{MAILER}&to=b@example.org&cc=c@example.org&bcc=d@example.org&wkd=yes"
    sender = services(mailer=mailer).sender("mail", "a.b+c@mail.example.org")
    assert [address for _, address in sender.targets] == ["a.b+c@mail.example.org"]
    assert not (sender.cc or sender.bcc or sender.use_wkd)


def test_well_known_services_get_their_own_format():
    allowed = services("https://discord.com", "https://hooks.slack.com/", "https://ntfy.sh/")
    discord = allowed.sender("webhook", "https://discord.com/api/webhooks/12/ab-c")
    assert (discord.webhook_id, discord.webhook_token) == ("12", "ab-c")
    slack = allowed.sender("webhook", "https://hooks.slack.com/services/T1/B2/c3")
    assert (slack.token_a, slack.token_b, slack.token_c, slack.mode) == ("T1", "B2", "c3", "hook")
    for topic in ("kubosen-1", "localhost"):
        ntfy = allowed.sender("webhook", f"https://ntfy.sh/{topic}")
        assert (ntfy.mode, ntfy.topics) == ("cloud", [topic])
    assert not (discord.redirects or slack.redirects or ntfy.redirects)
    assert not allowed.allows("webhook", "https://ntfy.sh/localhost/topic")
    assert not allowed.allows("webhook", "https://discord.com/api/users")


@pytest.mark.parametrize(
    "option, value",
    [
        ("--notify-webhook", "http://"),
        ("--notify-webhook", f"{HOOKS}?a=b"),
        ("--notify-mail", "json://user:hunter2@127.0.0.1:9"),
        ("--notify-mail", "mailto://"),
        ("--notify-mail", "mailtos://me:hunter2?@127.0.0.1?from=a@example.org"),
        ("--notify-mail", "mailtos://me:hunter2@127.0.0.1:25x?from=a@example.org"),
        ("--notify-mail", "mailtos://me:hunter2@?from=a@example.org"),
        ("--notify-mail", "mailtos://me:hunter2é@127.0.0.1?from=a@example.org"),
    ],
)
def test_a_service_that_cannot_be_used_stops_the_server_starting(tmp_path, option, value):
    done = CliRunner().invoke(app, ["serve", "--port", "0", "--data", str(tmp_path), option, value])
    assert done.exit_code == 2
    assert done.stderr.startswith(option) and "hunter2" not in done.output


def test_apprise_is_needed_only_with_a_service(monkeypatch):
    monkeypatch.setitem(sys.modules, "apprise", None)
    assert not services().offers("mail")
    with pytest.raises(MissingExtra, match="apprise>="):
        services(HOOKS)
