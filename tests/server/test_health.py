"""A full disk, a read-only one and a damaged file, at the start and while serving."""

import shlex
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from kubosen.server import health
from kubosen.server.database import FILE_NAME, connect
from tests.server.damage import spoil
from tests.server.process import command, running
from tests.support.server import PATIENCE, http_client, ok, serving


def on_own_disk(folder, then="true"):
    """A prefix for a command, which alone sees a disk of 4 MB at `folder`."""
    script = f'cd / && mount -t tmpfs -o size=4m disk "$0" && cd "$0" && {then} && exec "$@"'
    prefix = ["unshare", "-rm", "sh", "-c", script, str(folder)]
    if not shutil.which("unshare") or subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("needs Linux's mount namespaces, to make a small disk")
    return prefix


def refusal(folder, under=()):
    words = [*under, *command("serve", "--port", 0, "--data", folder)]
    run = subprocess.run(words, capture_output=True, text=True, timeout=PATIENCE)
    assert (run.returncode, run.stdout) == (2, "") and "Traceback" not in run.stderr
    return run.stderr


@pytest.fixture
def stored(tmp_path):
    with serving(tmp_path / "stored") as server:
        server.begin()
    return tmp_path / "stored" / FILE_NAME


@pytest.mark.parametrize(
    ("spoiling", "cause"),
    [("! cat /dev/zero >filler 2>&-", "is full"), ("mount -o remount,ro,bind .", "read-only")],
)
def test_a_bad_disk_at_the_start_is_named_and_not_taken_for_damage(stored, spoiling, cause):
    (folder := stored.parent / "disk").mkdir()
    said = refusal(folder, on_own_disk(folder, f"cp {shlex.quote(str(stored))} . && {spoiling}"))
    assert cause in said and "backup" not in said


def test_a_damaged_index_at_the_start_is_named(stored):
    spoil(stored, "automatic_games")
    assert "is damaged" in refusal(stored.parent)


def test_health_fails_while_the_disk_is_full_though_nobody_has_played(tmp_path):
    with running("serve", "--port", 0, "--data", tmp_path, under=on_own_disk(tmp_path)) as process:
        filler = Path(f"/proc/{process.pid}/cwd/filler")
        with http_client(process.url) as http:
            ok(http.get("/api/health"))
            with pytest.raises(OSError, match="No space"):
                filler.write_bytes(bytes(5_000_000))
            assert http.get("/api/health").status_code == 503
            filler.unlink()
            ok(http.get("/api/health"))
        process.terminate()
        assert "is full" in process.stderr.read()


@pytest.mark.parametrize("name", ["chat", "history", "invites_by_game"])
def test_health_fails_on_damage_that_no_request_has_met(stored, name, monkeypatch, caplog):
    monkeypatch.setattr(health, "_REST", 0)
    monkeypatch.setattr(health, "_WAIT_SECONDS", PATIENCE)
    with serving(stored.parent) as server:
        spoil(stored, name)
        assert [server.http.get("/api/health").status_code for _ in range(2)] == [503, 503]
    assert caplog.text.count("is damaged") == 1


def test_writes_reach_the_platter_on_macos(tmp_path):
    with closing(connect(tmp_path / FILE_NAME)) as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)
