"""The AEC environment: one order a step."""

from operator import index
from typing import Any, ClassVar

from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

from kubosen.fog.view import View
from kubosen.model.battle import Battle
from kubosen.model.terms import SIDES, Side
from kubosen.rl.common import Source, battle_of, checked_mode, margin, text, win
from kubosen.rl.encoding import Encoder, Observation
from kubosen.rules.dice import Dice
from kubosen.umpire.umpire import Umpire


class Environment(AECEnv[str, Observation, Any]):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "kubosen_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(self, battle: Battle, render_mode: str | None, battle_orders: bool) -> None:
        super().__init__()
        self.render_mode = checked_mode(render_mode)
        self._battle, self._encoder = battle, Encoder(battle)
        self._battle_orders = battle_orders
        self._seed: int | None = None
        self._games = 0
        self.possible_agents = agents = [str(side) for side in SIDES]
        self.action_spaces = {agent: self._encoder.action_space() for agent in agents}
        self.observation_spaces = {agent: self._encoder.observation_space() for agent in agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """One seed fixes this game, and the different games that follow it without a seed."""
        if seed is not None:
            self._seed, self._games = index(seed), 0
        key = f"{self._seed}/{self._games}" if self._games else str(self._seed)
        self._games += 1
        dice = None if self._seed is None else Dice.from_seed(key)
        self._umpire = Umpire.begin(self._battle, dice)
        self.agents = self.possible_agents.copy()
        self._select()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def _select(self) -> None:
        side = self._umpire.to_move or Side(self.agent_selection)
        self._view = self._umpire.view(side, self._battle_orders)
        self.agent_selection: str = str(self._view.side)

    def view(self, agent: str) -> View:
        """The agent's view, as a bot gets it."""
        return self._umpire.view(Side(agent))

    def legal_orders(self) -> dict[int, str]:
        """The text of each order that the agent to move can give, by its number."""
        return self._encoder.legal_orders(self._view)

    def observe(self, agent: str) -> Observation:
        return self._encoder.encode(self._view if agent == self._view.side else self.view(agent))

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._umpire.play(self._encoder.decode(self._view, action))
        self._select()
        if self._view.result:
            for side in self.agents:
                view = self.view(side)
                self.rewards[side], self.infos[side] = win(view), {"margin": margin(view)}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()

    def render(self) -> str | None:
        """As the agent to move sees the game."""
        return text(self.view(self.agent_selection)) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""


def env(
    scenario: Source = "eastern-solomons",
    rules: Source | None = None,
    render_mode: str | None = None,
    *,
    battle_orders: bool = True,
) -> AECEnv[str, Observation, Any]:
    """A shipped scenario or a file, under the standard rules or a file's."""
    battle = battle_of(scenario, rules)
    return OrderEnforcingWrapper(Environment(battle, render_mode, battle_orders))
