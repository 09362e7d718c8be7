"""A game as the server holds it: its umpire, and the people at the table."""

import secrets
from collections.abc import Sequence
from copy import deepcopy
from typing import Any, Final, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from kubosen.advice.deference import LASTING, inherited
from kubosen.model.actions import END, Action
from kubosen.model.terms import ENEMY, SIDES, Side
from kubosen.rules.table import Refusal
from kubosen.server.problems import Illegal, Problem
from kubosen.server.rehearsal import rehearse
from kubosen.server.tokens import new_token
from kubosen.umpire.umpire import Umpire

Mode = Literal["solo", "hotseat", "network"]

INVITE: Final = "invite"
HOT_SEAT: Final = "hotseat"
_VERSIONS_PER_SITTING: Final = 1_000_000


class Player(Struct):
    """One side's chair. Nothing here depends on the enemy's secrets."""

    seed: str  # for the side's bot or staff
    bot: str | None = None
    joined: bool = True
    accepted: bool = True  # False in a rematch that he has yet to take up
    changes: int = 0  # its own orders and undos, and the steps that the enemy has ended
    requests: tuple[str, ...] = ()  # marks of its latest writes, by which a repeat is known
    seen: int = 0  # lines of the log
    updated: int = 0  # when its version last changed, in Unix seconds
    chat_lines: int = 0
    lists: tuple[int, ...] = ()  # the lengths of his latest lists of orders, for undo
    battle_orders: tuple[str, ...] = ()  # the lasting orders that he gave himself, not in a plan
    unread: int = 0  # lines of the enemy's chat
    title: str = ""  # his name for the game
    settings: dict[str, Any] = field(default_factory=dict)  # plain data, by topic


class Listing(Struct, frozen=True):
    """What a list of games shows, kept so that listing opens none."""

    scenario: str
    name: str
    name_ja: str
    turn: int
    turns: int
    to_move: Side | None
    winner: Side | None


class Chapter(Struct, frozen=True):
    """A match's place in a campaign. Only that of the last match so far is kept up to date."""

    name: str
    name_ja: str
    battles: int
    games: tuple[str, ...]  # each battle's match so far, or "" if it was not fought
    next: str = ""
    counted: bool = False  # whether this battle's end has been added to the campaign
    sealed: tuple[Side, ...] = ()  # who has made his plan for the next battle
    since: int = 0  # when, in Unix seconds
    over: bool = False
    winner: Side | None = None


class Record(Struct):
    """All that is stored of a match besides the game. Its fields are part of the database."""

    mode: Mode
    players: dict[Side, Player]
    salt: str
    listing: Listing = field(name="standing")
    local: bool = False  # a solo or hot-seat game begun at the server's own computer
    screen: Side | None = None  # hot seat: who is looking, or None while the cover is up
    sittings: int = 0  # hot seat: how often that has changed
    invitations: int = 0  # how often the host has asked for a new one
    # In Unix seconds. `begun` is 0 for a game from format 1.
    begun: int = 0
    since: int = 0  # when the wait for this move began
    notice: int = 0  # when notice was given in it
    move_seconds: int | None = None
    timed_out: Side | None = None  # who lost by being late
    # The ids of other games.
    rematch: str = ""
    follows: str = ""  # the one of which this is the rematch
    played_on: str = ""  # against the computer, by the side that was not late
    rematch_for: Side | None = None  # who has yet to answer the offer
    chapter: Chapter | None = None

    @property
    def opponent(self) -> str:
        bots = [player.bot for player in self.players.values() if player.bot]
        return bots[0] if bots else HOT_SEAT if self.mode == "hotseat" else INVITE

    @property
    def joined(self) -> bool:
        return all(player.joined for player in self.players.values())

    @property
    def shared(self) -> bool:
        """Whether two people have sat down to it over the network."""
        return self.mode == "network" and all(
            p.joined and p.accepted for p in self.players.values()
        )

    @property
    def chat_length(self) -> int:
        return sum(player.chat_lines for player in self.players.values())


def listing_of(umpire: Umpire) -> Listing:
    scenario, result = umpire.battle.scenario, umpire.result
    return Listing(
        scenario.id,
        scenario.name,
        scenario.name_ja,
        umpire.turn,
        scenario.turns,
        umpire.to_move,
        result.winner if result else None,
    )


class Match(Struct):
    """Only a copy is ever changed, and it takes the original's place once it is stored."""

    id: str
    umpire: Umpire
    record: Record

    @classmethod
    def around(cls, umpire: Umpire, side: Side, opponent: str, *, local: bool = False) -> "Match":
        """Seat a player as `side`, against a bot's name, `invite` or `hotseat`."""
        players = {each: Player(new_token()) for each in SIDES}
        mode: Mode = "solo"
        if opponent == INVITE:
            mode, players[ENEMY[side]].joined = "network", False
        elif opponent == HOT_SEAT:
            mode = "hotseat"
        else:
            players[ENEMY[side]].bot = opponent
        local = local and mode != "network"
        record = Record(mode, players, new_token(), listing_of(umpire), local)
        return cls(secrets.token_hex(8), umpire, record)

    def copy(self) -> "Match":
        players = {
            side: replace(player, settings=deepcopy(player.settings))
            for side, player in self.record.players.items()
        }
        return Match(self.id, self.umpire.clone(), replace(self.record, players=players))

    @property
    def over(self) -> bool:
        return self.umpire.result is not None

    def version(self, side: Side | None) -> int:
        """Grows whenever the side's view or log changes, and counts only what the side knows."""
        own = self.record.players[side].changes + self.umpire.log_length(side) if side else 0
        return self.record.sittings * _VERSIONS_PER_SITTING + own

    def play(self, side: Side, actions: Sequence[Action]) -> Illegal | None:
        """Play a list of orders, all or none.

        But what has been rolled or sighted is never taken back. If that rules out a later order,
        the earlier ones stand and the refusal is returned.
        """
        self.check_move(side)
        if len(actions) > 1:
            rehearse(self.umpire.view(side), actions)
        player = self.record.players[side]
        earlier = player.lists if self.umpire.can_undo(side) else ()
        for index, action in enumerate(actions):
            try:
                self.play_one(side, action)
            except Refusal as refusal:
                illegal = Illegal(refusal, str(action), self.umpire.view(side))
                if index:
                    return illegal
                raise illegal from None
            player.lists = (*earlier, index + 1)
            if action.verb in LASTING and actions[-1] != END:
                player.battle_orders = tuple(sorted({*player.battle_orders, str(action)}))
        return None

    def play_one(self, side: Side, action: Action) -> None:
        """For the side to move. Raises `Refusal` with nothing changed."""
        self.umpire.play(action)
        player = self.record.players[side]
        player.changes += 1
        if action.verb == "split" and (his := player.battle_orders):
            player.battle_orders = tuple(sorted({*his, *inherited(self.umpire.view(side), his)}))
        if action == END:
            self.record.players[ENEMY[side]].changes += 1

    def undo(self, side: Side, *, whole: bool = False) -> None:
        """Take back the last order, or as much as can be of the `whole` list that it came in."""
        self.check_move(side)
        player = self.record.players[side]
        *earlier, left = player.lists or (1,)
        try:
            self.umpire.undo()
        except Refusal as refusal:
            raise Illegal(refusal) from None
        while (left := left - 1) and whole and self.umpire.can_undo(side):
            self.umpire.undo()
        player.lists = (*earlier, left) if left else tuple(earlier)
        player.changes += 1

    def resign(self, side: Side) -> None:
        try:
            self.umpire.resign(side)
        except Refusal as refusal:
            raise Illegal(refusal) from None

    def hand_over(self, side: Side | None) -> None:
        """Raise the hot seat's cover, or give the screen to the side to move."""
        record = self.record
        if record.mode != "hotseat":
            raise Problem("wrong_mode")
        if side is record.screen:
            return
        if side and not self.over:
            self.check_move(side)
        record.screen = side
        record.sittings += 1

    def check_move(self, side: Side) -> None:
        if self.over:
            raise Illegal(Refusal("game_over"))
        if side is not self.umpire.to_move:
            raise Problem("not_your_move")
