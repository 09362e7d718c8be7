"""The AEC environment: one order a step."""

from operator import index
from os import PathLike, fspath
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

from kubosen.files.battles import read_battle
from kubosen.fog.view import View
from kubosen.model.battle import Battle
from kubosen.model.hexes import hex_number
from kubosen.model.terms import SIDES, Side
from kubosen.rl.encoding import Observation, decode, encode, encoder_for
from kubosen.rules.dice import Dice
from kubosen.umpire.umpire import Umpire

Source = str | PathLike[str]


class Environment(AECEnv[str, Observation, Any]):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "kubosen_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(self, battle: Battle, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode must be None or 'ansi', not {render_mode!r}")
        self.render_mode = render_mode
        self._battle, self._encoder = battle, encoder_for(battle)
        self._seed: int | None = None
        self._games = 0
        self.possible_agents = [str(side) for side in SIDES]
        features, actions = self._encoder.features, self._encoder.actions
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                {
                    "observation": spaces.Box(0, 1, (features,), np.float32),
                    "action_mask": spaces.Box(0, 1, (actions,), np.int8),
                }
            )
            for agent in self.possible_agents
        }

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
        self.agent_selection = str(self._umpire.to_move)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def view(self, agent: str) -> View:
        """The agent's view, as a bot gets it."""
        return self._umpire.view(Side(agent))

    def legal_orders(self) -> dict[int, str]:
        """The text of each order that the agent to move can give, by its number."""
        legal = self._encoder.legal(self.view(self.agent_selection))
        return {number: str(order) for number, order in legal.items()}

    def observe(self, agent: str) -> Observation:
        return encode(self.view(agent))

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._umpire.play(decode(self.view(agent), action))
        if result := self._umpire.result:
            for side in self.agents if result.winner else ():
                self.rewards[side] = 1.0 if side == result.winner else -1.0
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = str(self._umpire.to_move)

    def render(self) -> str | None:
        """The clock and the map as the agent to move sees them. Contacted markers have a star."""
        if self.render_mode is None:
            return None
        view = self.view(self.agent_selection)
        lines = [f"Turn {view.turn}, phase {view.phase}: {view.step}, {view.side} to move"]
        own = [(m.label, m.hex, m.contact) for m in view.own.markers.values()]
        enemy = [(m.label, m.hex, m.contact) for m in view.enemy.markers]
        for side, markers in ((view.side, sorted(own)), (view.enemy.side, enemy)):
            places = [f"{name}{'*' * bool(seen)} {hex_number(at)}" for name, at, seen in markers]
            lines.append(f"{side}: {', '.join(places)}")
        return "\n".join(lines)

    def close(self) -> None:
        """There is nothing to release."""


def env(
    scenario: Source = "eastern-solomons",
    rules: Source | None = None,
    render_mode: str | None = None,
) -> AECEnv[str, Observation, Any]:
    """A shipped scenario or a file, under the standard rules or a file's."""
    battle = read_battle(fspath(scenario), None if rules is None else fspath(rules))
    return OrderEnforcingWrapper(Environment(battle, render_mode))
