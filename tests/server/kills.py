"""Kill a busy server at random moments, and check its database after each kill.

python -m tests.server.kills 50
"""

import asyncio
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

import httpx

from kubosen.model.terms import SIDES
from kubosen.server import store
from kubosen.server.database import Database
from tests.server.games import texts
from tests.server.process import running
from tests.support.server import PATIENCE, Client, http_client, ok


class Player:
    """Gives random orders, and keeps its own account of those that were answered."""

    def __init__(self, game, seat, side, rng):
        self.game, self.seat, self.side, self.rng = game, seat, side, rng
        self.answered, self.unanswered = [], None
        self.requests, self.over = 0, False

    def if_applied(self):
        path, body = self.unanswered
        return self.answered[:-1] if path == "/api/undo" else self.answered + body["actions"]

    def play(self, url):
        """Until the game ends or the server dies."""
        with http_client(url) as http:
            client = Client(http, self.seat)
            try:
                while not self.over:
                    self._one_request(client)
            except httpx.TransportError:
                return

    def _one_request(self, client):
        if not self.unanswered:
            view = client.view()
            self.over = view["over"]
            if not view["actions"]:
                time.sleep(0.02)
                return
            body, luck = {"version": view["version"], "id": str(self.requests)}, self.rng.random()
            order = "end" if luck > 0.7 else self.rng.choice(texts(view))
            undo = luck < 0.1 and view["can_undo"]
            self.unanswered = (
                ("/api/undo", body) if undo else ("/api/actions", body | {"actions": [order]})
            )
        ok(client.post(self.unanswered[0], **self.unanswered[1]))
        self.answered, self.unanswered = self.if_applied(), None
        self.requests += 1


def begin(url, opponent, rng):
    with http_client(url) as http:
        body = {"scenario": "eastern-solomons", "side": "japan", "opponent": opponent}
        game = ok(http.post("/api/games", json=body))
        seats = [game["seat"]]
        if opponent == "invite":
            seats.append(
                ok(http.post(f"/api/invites/{game['invite']}", json={"nonce": "n"}))["seat"]
            )
    return [
        Player(game["id"], seat, side, Random(rng.random()))
        for seat, side in zip(seats, SIDES, strict=False)
    ]


async def inspect(folder, players, tally):
    """With the server down. Returns the games in which a bot was thinking."""
    with closing(Database(folder)) as database:
        assert await database.read("PRAGMA integrity_check") == [("ok",)]
        for player in players:
            umpire = (await store.load_match(database, player.game)).umpire
            stored = [str(order) for side, order in umpire.history.orders if side is player.side]
            stored += map(str, umpire.pending if umpire.to_move is player.side else ())
            if stored != player.answered:
                assert player.unanswered and stored == player.if_applied(), "an order was lost"
                tally["stored but not answered"] += 1
            elif player.unanswered:
                tally["neither stored nor answered"] += 1
        return await store.automatic_games(database)


def wait_for_bots(url, players, thinking):
    """Listing opens no game, so it is the restart alone that wakes a bot."""
    seats = [player.seat for player in players if player.game in thinking]
    with http_client(url) as http:
        ok(http.get("/api/health"))
        for _ in range(PATIENCE * 10):
            games = ok(http.post("/api/games/list", json={"seats": seats}))["games"]
            if all(game["your_move"] or game["over"] for game in games if game["seat"]):
                return
            time.sleep(0.1)
    raise AssertionError("a bot did not carry on")


def run(folder, kills, seed=1):
    rng, tally = Random(seed), Counter()
    tables = {"invite": [], "captain": [], "random": []}
    players, thinking = [], []
    for kill in range(kills + 1):
        with running("serve", "--port", 0, "--data", folder) as server:
            wait_for_bots(server.url, players, thinking)
            tally["bots that carried on"] += len(thinking)
            for opponent, seated in tables.items():
                if all(player.over for player in seated):
                    tally["answered"] += sum(player.requests for player in seated)
                    tables[opponent] = begin(server.url, opponent, rng)
            players = [player for seated in tables.values() for player in seated]
            with ThreadPoolExecutor(len(players)) as pool:
                enough = sum(player.requests for player in players) + rng.randint(10, 60)
                playing = [pool.submit(player.play, server.url) for player in players]
                while sum(player.requests for player in players) < enough:
                    if any(future.done() for future in playing):
                        break
                    time.sleep(0.01)
                time.sleep(rng.uniform(0, 0.1))
                # The last run shows that retries after the last kill applied once.
                server.kill() if kill < kills else server.terminate()
                for future in playing:
                    future.result()
            # This also waits for the workers, which must end with the server.
            complaints = server.communicate(timeout=PATIENCE)[1]
            assert not complaints, complaints
        tally["kills"] += kill < kills
        thinking = asyncio.run(inspect(folder, players, tally))
    tally["answered"] += sum(player.requests for player in players)
    return tally


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        for name, count in run(Path(temporary), int(sys.argv[1])).items():
            print(f"{name}: {count}")
    print("No answered order was lost or doubled.")
