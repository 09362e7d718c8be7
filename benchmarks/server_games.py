"""The games of the server's benchmark: the captain's own, stopped at random points."""

from random import Random
from typing import NamedTuple

from kubosen.bots.bot import shipped_bot
from kubosen.files.battles import read_battle
from kubosen.model.actions import Action
from kubosen.model.terms import ENEMY, JAPAN, SIDES, Side
from kubosen.rules.dice import Dice
from kubosen.server import store
from kubosen.server.database import Database, Write
from kubosen.server.match import INVITE, Match
from kubosen.server.seats import Seat
from kubosen.server.tokens import new_token
from kubosen.umpire.runner import play_game
from kubosen.umpire.umpire import Umpire

RECORDED = 4
_BATCH = 2000
_COPY = (
    """INSERT INTO games (id, battle, local, automatic, record, position)
    SELECT ?, battle, local, automatic, record, position FROM games WHERE id = ?""",
    "INSERT INTO history (game, data) SELECT ?, data FROM history WHERE game = ?",
)


class Recording(NamedTuple):
    orders: list[tuple[Side, Action]]
    positions: list[Match]  # before each order, and at the end


class Table(NamedTuple):
    game: str
    seats: dict[Side, str]
    before: list[str]  # the orders already given
    script: list[tuple[Side, str, bool]]  # those to come, and whether the enemy sees a change


def record(seed: int) -> Recording:
    first = Umpire.begin(read_battle("eastern-solomons"), Dice.from_seed(seed))
    played = first.clone()
    play_game(played, {side: shipped_bot("captain") for side in SIDES}, seed)
    positions = [Match.around(first, JAPAN, INVITE)]
    for side, action in played.history.orders:
        positions.append(positions[-1].copy())
        positions[-1].play_one(side, action)
    return Recording(played.history.orders, positions)


async def fill(database: Database, playing: int, stored: int, orders_left: int) -> list[Table]:
    rng, recordings = Random(1), [record(seed) for seed in range(RECORDED)]
    tables: list[Table] = []
    writes: list[Write] = []
    for _ in range(playing):
        orders, positions = rng.choice(recordings)
        at = rng.randrange(len(positions) - orders_left)
        match = Match.around(positions[at].umpire, JAPAN, INVITE)
        seats = {side: new_token() for side in SIDES}
        writes += store.add_match(match, automatic=False) + _seat(match.id, seats)
        script = [
            (side, str(action), now.version(ENEMY[side]) != then.version(ENEMY[side]))
            for (side, action), now, then in zip(
                orders[at:], positions[at:], positions[at + 1 :], strict=False
            )
        ]
        tables.append(Table(match.id, seats, [str(o) for _, o in orders[:at]], script))
    # The games that nobody is playing are copies of these, row for row.
    for number in range(stored - playing):
        game, like = f"stored-{number}", tables[number % playing].game
        writes += [(copy, (game, like)) for copy in _COPY]
        writes += _seat(game, {side: new_token() for side in SIDES})
    for start in range(0, len(writes), _BATCH):
        await database.write(writes[start : start + _BATCH])
    return tables


def _seat(game: str, seats: dict[Side, str]) -> list[Write]:
    return [store.add_seat(token, Seat(game, side)) for side, token in seats.items()]


async def lost_orders(database: Database, tables: list[Table], played: list[int]) -> int:
    """The games whose stored orders are not exactly those that were answered."""
    wrong = 0
    for table, count in zip(tables, played, strict=True):
        umpire = (await store.load_match(database, table.game)).umpire
        kept = [order for _, order in umpire.history.orders] + umpire.pending
        wrong += list(map(str, kept)) != table.before + [
            text for _, text, _ in table.script[:count]
        ]
    return wrong
