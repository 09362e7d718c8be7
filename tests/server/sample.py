"""Writes the sample database of the present format. The samples of older formats stay as they are.

python -m tests.server.sample
"""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from kubosen.bots.bot import make_bot
from kubosen.model.terms import SIDES
from kubosen.server.database import FILE_NAME, MIGRATIONS
from kubosen.umpire.runner import play_game
from tests.server.games import after_random_orders, fresh, texts
from tests.support.brawl import finished
from tests.support.campaigns import begin
from tests.support.post import webhook_receiver
from tests.support.server import ok, serving

SAMPLES = Path(__file__).parent / "samples"


def facts(client):
    """What must come back from a stored game, whatever a later view adds."""
    view = client.view()
    seen = view["view"] or {"turn": None, "step": None, "markers": []}
    kept = ("version", "mode", "side", "over", "can_undo", "log_length", "chat_length", "key")
    return {key: view[key] for key in kept} | {
        "step": [seen["turn"], seen["step"]],
        "markers": [[marker["side"], marker["label"], marker["hex"]] for marker in seen["markers"]],
    }


def between_battles(server):
    """A campaign by link, after a first battle between captains, with one plan sealed."""
    japan = begin(server)
    us = server.accept(japan.invite)

    async def fight():
        async with server.hall.change(japan.id) as change:
            play_game(change.match.umpire, {side: make_bot("captain") for side in SIDES}, 1)

    server.run(fight())
    view = ok(japan.post("/api/campaign/plan", number=1, choices=["zuiho", "raids"]))["view"]
    assert view["outcomes"][0]["sunk"], "Nothing sank with these dice. Run this again."
    return {
        "seats": [japan.seat, us.seat],
        "margin": view["verdict"]["margin"],
        "sunk": view["outcomes"][0]["sunk"],
    }


def write_sample():
    target = SAMPLES / f"format-{len(MIGRATIONS)}.sqlite3"
    with tempfile.TemporaryDirectory() as temporary:
        with (
            webhook_receiver() as hook,
            serving(Path(temporary), notify_webhooks=(hook.url,)) as server,
        ):
            japan, us = server.seat_both(after_random_orders(200))
            mover = japan if japan.view()["actions"] else us
            mover.play("end")
            mover = japan if japan.view()["actions"] else us
            mover.play(texts(mover.view(), "orders")[0])
            ok(us.post("/api/chat", text="天気晴朗なれども波高し"))
            ok(us.post("/api/standing", steps={"setup": "staff"}))
            version = mover.view()["version"]
            ok(mover.post("/api/courses", courses={"F1": ["3012"]}, until=12, version=version))
            ok(us.post("/api/notify", service="webhook", address=f"{hook.url}/us"))
            waiting = server.seat(fresh(2))
            clients = [japan, us, waiting, server.seat(fresh(3), opponent="hotseat")]
            clients.append(server.seat(finished(), "us", "captain"))
            timed = server.begin(title="Cup", move_seconds=3600)
            clients += [timed, server.accept(timed.invite)]
            expected = {"seats": {c.seat: facts(c) for c in clients}, "invite": waiting.invite}
            expected |= ok(server.http.post("/api/keys", json={"seats": [us.seat, timed.seat]}))
            expected["campaign"] = between_battles(server)
        SAMPLES.mkdir(exist_ok=True)
        with closing(sqlite3.connect(Path(temporary) / FILE_NAME)) as database:
            database.execute("VACUUM INTO ?", (str(target),))
    target.with_suffix(".json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    write_sample()
