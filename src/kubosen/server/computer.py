"""The computer opponent, as a deputy for the side that has no player."""

from typing import Final

from kubosen.bots.bot import shipped_bot
from kubosen.model.actions import END, Action
from kubosen.model.terms import Side
from kubosen.rules.table import Refusal
from kubosen.server import jobs
from kubosen.server.hall import Hall
from kubosen.server.match import Match
from kubosen.server.pace import Pace
from kubosen.server.workers import Think
from kubosen.tutorial.script import TUTOR, ScriptedEnemy
from kubosen.umpire.bot import Bot, BotError

_MOST_ASKINGS: Final = 2000  # in one step


class Computer:
    def __init__(self, think: Think, pace: Pace) -> None:
        self._think, self._pace = think, pace

    def stands_in(self, match: Match) -> bool:
        side = match.umpire.to_move
        return side is not None and match.record.players[side].bot is not None

    async def act(self, hall: Hall, match: Match) -> None:
        """Play one step in one change, however many orders and askings it took."""
        side = match.umpire.to_move
        assert side
        name = match.record.players[side].bot

        async def plan(bot: Bot) -> list[Action]:
            """Whatever goes wrong, the step ends, which is always legal."""
            orders: list[Action] = []
            try:
                await self._plan(match.copy(), side, bot, hall.settings.think_seconds, orders)
            except Exception as error:
                hall.fault(f"Game {match.id}: the bot {name} failed, so its step was ended", error)
                orders.append(END)
            return orders

        try:
            bot = ScriptedEnemy() if name == TUTOR else shipped_bot(name or "")
        except BotError as error:
            hall.fault(f"Game {match.id}: there is no bot {name}, so its step was ended", error)
            orders = [END]
        else:
            orders = await self._pace.orders(bot, match.umpire.view(side), plan)
        async with hall.change(match.id) as change:
            if change.match.version(side) == match.version(side):
                for order in orders:
                    change.match.play_one(side, order)

    async def _plan(
        self, trial: Match, side: Side, bot: Bot, seconds: float, orders: list[Action]
    ) -> None:
        player, umpire = trial.record.players[side], trial.umpire
        for _ in range(_MOST_ASKINGS):
            # The same position gives the same thoughts, before a restart and after.
            seed = f"{player.seed} {trial.version(side)}"
            view, log, before = umpire.view(side), umpire.log(side), len(orders)
            wanted = await self._think(seconds, jobs.bot_orders, view, log, bot, seed)
            for order in wanted:
                try:
                    trial.play_one(side, order)
                except Refusal:
                    break
                orders.append(order)
                if order == END:
                    return
            if len(orders) == before:
                raise BotError(f"The bot gave no legal order: {[str(o) for o in wanted[:1]]}.")
        raise BotError("The bot never ended its step.")
