"""A real nginx on loopback, with the block that docs/hosting.md gives."""

import re
import socket
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path

from tests.support.programs import certificate, program

HOSTING = Path(__file__).parents[2] / "docs/hosting.md"
USER, PASSWORD = "club", "open sesame"


def free_port():
    with closing(socket.create_server(("127.0.0.1", 0))) as held:
        return held.getsockname()[1]


def _block(folder, port, upstream, path):
    """With the doc's own changes for a password, and for a `path`."""
    text = HOSTING.read_text(encoding="utf-8")
    password = " ".join(re.findall(r"`(auth_basic[^`]*;)`", text))
    pem, key = certificate(folder)
    (folder / "passwords").write_text(f"{USER}:{{PLAIN}}{PASSWORD}\n")
    block = re.search(r"```nginx\n(.*?)```", text, re.DOTALL)[1]
    for old, new in {
        "location / {": f"location {path}/ {{ {password}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/games.example.org.pem": pem,
        "/etc/ssl/games.example.org.key": key,
        "/etc/nginx/kubosen.passwords": folder / "passwords",
        "http://127.0.0.1:1942": upstream,
    }.items():
        assert old in block
        block = block.replace(old, str(new))
    return block


@contextmanager
def nginx(folder, port, upstream, path=""):
    """It logs to `error.log` and `access.log` in the folder, which has `certificate.pem` too."""
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/error.log;"
        f"events {{}} http {{ access_log {folder}/access.log; {scratch}\n"
        f"{_block(folder, port, upstream, path)} }}"
    )
    command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command) as process:
        try:
            while not (folder / "pid").exists():  # written once it listens
                assert process.poll() is None, (folder / "error.log").read_text()
                time.sleep(0.01)
            yield
        finally:
            process.terminate()
