"""A mail server and a webhook receiver on loopback, which keep what they are sent."""

import asyncio
import json
import re
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.smtp import SMTP, AuthResult


class Inbox:
    def __init__(self):
        self.mails, self.url, self.answer = [], "", "250 OK"
        self.arrived = threading.Event()

    async def handle_DATA(self, _server, _session, envelope):
        if self.answer.startswith("2"):
            mail = message_from_bytes(envelope.content, policy=policy.default)
            body = mail.get_body().get_content()
            self.mails.append({"to": envelope.rcpt_tos, "title": mail["Subject"], "body": body})
            self.arrived.set()
        return self.answer

    def take(self):
        mails, self.mails = self.mails, []
        return mails

    def code(self):
        (mail,) = self.take()
        return re.search(r"\d{8}", mail["body"])[0]


@contextmanager
def mail_server(tls=None, login=None, mode="starttls"):
    """With a `tls` context, it takes mail only over that, and only from the `login`."""
    inbox, loop = Inbox(), asyncio.new_event_loop()

    def check(_server, _session, _envelope, _mechanism, given):
        return AuthResult(success=tuple(map(bytes.decode, given)) == login, handled=False)

    options = {"authenticator": check, "auth_required": True} if tls else {}
    if tls and mode == "starttls":
        options |= {"tls_context": tls, "require_starttls": True}
    elif tls:
        options |= {"auth_require_tls": False}  # it cannot tell that all of it is in TLS
    listening = loop.create_server(
        lambda: SMTP(inbox, hostname="test", loop=loop, **options),
        "127.0.0.1",
        0,
        ssl=tls if mode == "ssl" else None,
    )
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    server = asyncio.run_coroutine_threadsafe(listening, loop).result()
    inbox.port = server.sockets[0].getsockname()[1]
    inbox.url = f"mailto://127.0.0.1:{inbox.port}?from=host@example.org"
    try:
        yield inbox
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        server.close()
        loop.close()


class _Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        hook, length = self.server, int(self.headers.get("Content-Length", 0))
        hook.calls.append({"path": self.path} | json.loads(self.rfile.read(length) or "{}"))
        hook.called.set()
        hook.free.wait(60)
        self.send_response(hook.status)
        self.send_header("Location", hook.location)
        self.send_header("Content-Length", "0")
        self.end_headers()

    do_GET = do_POST

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    """It answers with `status`, once `free` is set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Hook)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls, self.status, self.location = [], 200, "/"
        self.called, self.free = threading.Event(), threading.Event()
        self.free.set()

    def take(self):
        calls, self.calls = self.calls, []
        return calls


@contextmanager
def webhook_receiver():
    with Receiver() as receiver:
        threading.Thread(target=receiver.serve_forever, args=(0.01,)).start()
        try:
            yield receiver
        finally:
            receiver.free.set()
            receiver.shutdown()
