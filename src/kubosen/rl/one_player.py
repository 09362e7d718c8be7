"""The Gymnasium environment: one side against a bot, one order a step."""

from collections.abc import Callable
from random import Random
from typing import Any, Final

import numpy as np
from gymnasium import Env
from numpy.typing import NDArray

from kubosen.bots.bot import bot_maker
from kubosen.fog.view import View
from kubosen.game import IllegalAction, side_named
from kubosen.model.actions import END
from kubosen.model.terms import ENEMY, Side
from kubosen.rl.common import Source, battle_of, checked_mode, margin, text, win
from kubosen.rl.encoding import Encoder, Observation
from kubosen.rules.dice import Dice
from kubosen.umpire.bot import Bot
from kubosen.umpire.runner import play_step
from kubosen.umpire.umpire import Umpire

Worth = Callable[[View], float]


def points(view: View) -> float:
    """The lead as far as this side can count it, and at the end the true margin."""
    if view.result:
        return margin(view)
    known, against = view.scores()
    return known.total - against.total


REWARDS: Final[dict[str, Worth]] = {"win": win, "margin": margin, "points": points}


class OnePlayer(Env[Observation, Any]):
    """A step's reward is the rise in what the agent's view is worth, which starts from 0."""

    metadata: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        scenario: Source = "eastern-solomons",
        rules: Source | None = None,
        *,
        side: Side | str = "japan",
        opponent: str | Bot | Callable[[], Bot] = "captain",
        reward: str | Worth = "win",
        battle_orders: bool = True,
        render_mode: str | None = None,
    ) -> None:
        if not (callable(reward) or reward in REWARDS):
            raise ValueError(f"reward must be {', '.join(REWARDS)} or a function, not {reward!r}")
        if not (isinstance(opponent, str) or callable(opponent) or hasattr(opponent, "orders")):
            raise ValueError(f"opponent must be a bot, its class or its name, not {opponent!r}")
        self.render_mode = checked_mode(render_mode)
        self._battle, self._side = battle_of(scenario, rules), side_named(side)
        self._opponent = bot_maker(opponent) if isinstance(opponent, str) else opponent
        self._reward = reward if callable(reward) else REWARDS[reward]
        self._encoder, self._battle_orders = Encoder(self._battle), battle_orders
        self._seen: View | None = None
        self.action_space = self._encoder.action_space()
        self.observation_space = self._encoder.observation_space()

    @property
    def _view(self) -> View:
        if self._seen is None:
            raise RuntimeError("There is no game yet. Call reset().")
        return self._seen

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        game = int(self.np_random.integers(2**63)) if seed is None else seed
        self._umpire = Umpire.begin(self._battle, Dice.from_seed(game))
        opponent = self._opponent
        self._bot = opponent() if callable(opponent) else opponent
        self._rng, self._worth = Random(f"bot {ENEMY[self._side]} {game}"), 0.0
        return self._await_move(), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action outside the mask ends the step, so that any policy finishes its games."""
        if self._view.result:
            raise RuntimeError("The game is over. Call reset().")
        info: dict[str, Any] = {"illegal": False}
        try:
            order = self._encoder.decode(self._view, action)
        except IllegalAction:
            order, info["illegal"] = END, True
        self._umpire.play(order)
        observation = self._await_move()
        before, self._worth = self._worth, float(self._reward(self._view))
        if over := self._view.result is not None:
            info["margin"] = margin(self._view)
        return observation, self._worth - before, over, False, info

    def _await_move(self) -> Observation:
        while self._umpire.to_move is ENEMY[self._side]:
            play_step(self._umpire, self._bot, self._rng)
        self._seen = self._umpire.view(self._side, self._battle_orders)
        return self._encoder.encode(self._view)

    def view(self) -> View:
        """The agent's view, as a bot gets it."""
        side = self._view.side
        return self._umpire.view(side)

    def legal_orders(self) -> dict[int, str]:
        """The text of each order that the agent can give, by its number."""
        return self._encoder.legal_orders(self._view)

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, by the name that Stable-Baselines3's maskable policies ask for."""
        return self._encoder.mask(self._view).astype(bool)

    def render(self) -> Any:
        return text(self._view) if self.render_mode else None
