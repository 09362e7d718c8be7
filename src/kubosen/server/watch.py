"""The officer of the watch, who carries out a player's standing orders while he is away."""

from msgspec.structs import replace

from kubosen.advice.deference import deferring
from kubosen.advice.standing.courses import sail
from kubosen.model.actions import END, Action
from kubosen.model.terms import Side
from kubosen.rules.table import Refusal
from kubosen.server import jobs, staff, standing
from kubosen.server.hall import Hall
from kubosen.server.match import Match
from kubosen.server.pace import Pace
from kubosen.server.workers import Think
from kubosen.umpire.bot import Bot


class Watch:
    def __init__(self, think: Think, pace: Pace) -> None:
        self._think, self._pace = think, pace

    def stands_in(self, match: Match) -> bool:
        return standing.duty_now(match).who != "player"

    async def act(self, hall: Hall, match: Match) -> None:
        """Play one whole step in one change, as a player does who sends it as one list."""
        side = match.umpire.to_move
        kept = side and standing.orders_of(match, side)
        assert side and kept
        if kept.plot and standing.duty_now(match).who == "plot":
            orders, plot = sail(match.umpire.view(side), kept.plot)
            kept = replace(kept, plot=plot)
        else:
            orders = await self._consult(hall, match, side)
        async with hall.change(match.id) as change:
            if change.match.version(side) != match.version(side):
                return
            standing.keep(change.match, side, kept)
            for order in orders:
                try:
                    change.match.play_one(side, order)
                except Refusal as refusal:
                    hall.fault(f"Game {match.id}: a standing order was refused", refusal)

    async def _consult(self, hall: Hall, match: Match, side: Side) -> list[Action]:
        """The plan that `/api/staff` gives. If there is none the step ends, and nobody is asked."""
        view, log = match.umpire.view(side), match.umpire.log(side)
        seconds, player = hall.settings.think_seconds, match.record.players[side]
        seed = jobs.staff_seed(view, player.seed)

        async def plan(bot: Bot) -> list[Action]:
            try:
                orders = await self._think(seconds, jobs.bot_orders, view, log, bot, seed)
                return deferring(view, orders, player.battle_orders)
            except Exception as error:
                hall.fault(f"Game {match.id}: the staff failed, so its step was ended", error)
                return [END]

        # A person on the other side could time the staff. The computer does not.
        timed, chief = match.record.mode == "network", staff.chief(match, side)
        return await (self._pace.orders(chief, view, plan) if timed else plan(chief))
