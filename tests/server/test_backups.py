import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import pytest
from typer.testing import CliRunner

from kubosen.cli import app
from kubosen.server.database import FILE_NAME
from kubosen.server.folder import claim
from tests.server.damage import spoil
from tests.server.process import running
from tests.server.sample import SAMPLES
from tests.support.server import PATIENCE, Server, serving

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and modes")


def kubosen(*words, code=0):
    result = CliRunner().invoke(app, [*map(str, words)], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def games_in(path):
    with closing(sqlite3.connect(path)) as connection:
        return {game for (game,) in connection.execute("SELECT id FROM games")}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.*") if path.is_file()}


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_stopped_server_leaves_every_game_in_the_one_file(tmp_path, name):
    folder = tmp_path / "data"
    with running("serve", "--port", 0, "--data", folder) as process:
        server = Server(None, None, process.url)
        with server.http, closing(sqlite3.connect(folder / FILE_NAME)) as onlooker:
            host = server.begin()
            onlooker.execute("SELECT 1 FROM games").fetchall()
            with host.stream():
                process.send_signal(getattr(signal, name))
                assert (process.wait(PATIENCE), process.stderr.read()) == (0, "")
            assert games_in(shutil.copy(folder / FILE_NAME, tmp_path)) == {host.id}


def test_a_backup_is_made_while_serving_and_again_and_its_games_go_on(tmp_path):
    folder, backup = tmp_path / "空母 #1?", tmp_path / "a backup%41.sqlite3"
    with claim(folder), serving(folder) as server:
        me = server.begin()
        assert "Games: 1." in kubosen("backup", backup, "--data", folder)
        second = server.begin()
        seen = me.play("end")["view"]
        assert "Games: 2." in kubosen("backup", backup, "--data", folder)
        later = server.begin()
        assert "Stop it first" in kubosen("restore", backup, "--data", folder, code=2)
    assert set(tmp_path.iterdir()) == {folder, backup}
    assert sys.platform == "win32" or backup.stat().st_mode & 0o777 == 0o600

    assert "before-restore-1" in kubosen("restore", backup, "--data", folder)
    assert "before-restore" not in kubosen("restore", backup, "--data", folder)
    assert games_in(folder / f"{FILE_NAME}.before-restore-1") == {me.id, second.id, later.id}
    assert games_in(folder / FILE_NAME) == {me.id, second.id}
    with serving(folder) as server:
        assert server.client(me.seat).view()["view"] == seen
        assert server.accept(second.invite).view()["side"] == "us"


def test_the_log_that_a_crash_left_stays_with_its_own_database(tmp_path):
    live, crashed = tmp_path / "live", tmp_path / "crashed"
    with serving(live) as server:
        first = server.begin()
        kubosen("backup", tmp_path, "--data", live)
        second = server.begin()
        shutil.copytree(live, crashed)
    (dated,) = tmp_path.glob("games-*.sqlite3")
    kubosen("restore", dated, "--data", crashed)
    assert games_in(crashed / FILE_NAME) == {first.id}
    assert games_in(crashed / f"{FILE_NAME}.before-restore-1") == {first.id, second.id}


def test_nothing_sound_is_written_over(tmp_path):
    good, bad, backup = tmp_path / "good", tmp_path / "bad", tmp_path / "backup.sqlite3"
    for folder in (good, bad):
        kubosen("restore", SAMPLES / "format-1.sqlite3", "--data", folder)
    kubosen("backup", backup, "--data", good)
    spoil(bad / FILE_NAME, "seats_by_game")
    (notes := tmp_path / "notes.txt").write_text("Not a database. " * 99)
    (empty := tmp_path / "empty.sqlite3").touch()
    (cut := tmp_path / "cut.sqlite3").write_bytes(backup.read_bytes()[:20_000])
    before = contents(tmp_path)
    for why, command, file, folder in [
        ("is damaged", "backup", backup, bad),
        ("is not a backup", "backup", notes, good),
        ("is not a backup", "backup", good / FILE_NAME, good),
        ("no games", "backup", backup, tmp_path / "elsewhere"),
        ("No such file", "backup", tmp_path / "no" / "such", good),
        ("is damaged", "restore", bad / FILE_NAME, good),
        ("is damaged", "restore", cut, good),
        ("not a Kubosen database", "restore", notes, good),
        ("not a Kubosen database", "restore", empty, good),
        ("no file", "restore", tmp_path / "absent", good),
    ]:
        assert why in kubosen(command, file, "--data", folder, code=2)
        assert contents(tmp_path) == before


def test_a_backup_holds_the_kept_battles_and_a_restore_loses_no_later_work(tmp_path):
    folder, backup = tmp_path / "data", tmp_path / "backup.sqlite3"
    with serving(folder):
        (kept := folder / "battles/mine.toml").parent.mkdir()
    kept.write_text("first")
    kubosen("backup", backup, "--data", folder)
    kept.write_text("second")
    for target in (folder, folder, tmp_path / "new"):
        kubosen("restore", backup, "--data", target)
        assert (target / "battles/mine.toml").read_text() == "first"
    assert sorted(contents(kept.parent).values()) == [b"first", b"second"]
