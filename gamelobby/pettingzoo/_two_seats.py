"""The PettingZoo environment, in which the caller plays both seats.

It makes the checks of PettingZoo's usual wrappers itself, since they would take most of a step.
"""

from random import Random
from typing import Any, SupportsIndex

from gymnasium.spaces import Space
from pettingzoo import AECEnv

from gamelobby.match import seeds

from . import _spaces
from ._codec import Observation
from ._episode import Episode
from ._setup import Setup

_AGENTS = ("player_0", "player_1")
_SEATS = {agent: seat for seat, agent in enumerate(_AGENTS)}


class TwoSeatEnv(AECEnv):  # type: ignore[misc]  # PettingZoo does not publish its types.
    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.metadata = {**_spaces.METADATA, "name": setup.game.name, "is_parallelizable": False}
        self.render_mode = setup.render_mode
        self.actions = setup.codec.actions
        self.possible_agents = list(_AGENTS)
        self.observation_spaces = {agent: _spaces.observation_space(setup) for agent in _AGENTS}
        self.action_spaces = {agent: _spaces.action_space(setup) for agent in _AGENTS}
        self.agents: list[str] = []
        self._setup, self._rng, self._matches = setup, Random(), 0
        self._episode: Episode | None = None

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """`seed` gives the dice that it would at a table, and settles those of later matches.

        `options` is ignored, since a game's options fix its spaces.
        """
        if seed is None:
            dice = self._rng.randbytes(seeds.SEED_BYTES).hex()
        else:
            self._rng.seed(dice := seeds.from_text(str(seed)))
        self._matches += 1
        self._episode = episode = Episode(self._setup, self._matches, dice, _AGENTS)
        self.agents = list(_AGENTS)
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = self.terminations.copy()
        self.infos = {agent: episode.info(seat) for agent, seat in _SEATS.items()}
        self.agent_selection = _AGENTS[episode.seat]
        if episode.ending:
            self._finish(episode)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._begun()
        return super().agent_iter(max_iter)

    def observe(self, agent: str) -> Observation:
        return (self._episode or self._begun()).observe(_SEATS[agent])

    def step(self, action: SupportsIndex | None) -> None:
        episode = self._episode or self._begun()
        if episode.ending:
            if not self.agents:
                raise RuntimeError(_spaces.IS_OVER)
            self._was_dead_step(action)
            return
        episode.act(action)  # type: ignore[arg-type]  # It refuses None.
        if episode.ending:
            self._finish(episode)
        else:
            self.agent_selection = _AGENTS[episode.seat]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The board as a watcher sees it."""
        return self._begun().render(None)

    def record(self) -> dict[str, Any]:
        """The finished match, as `gamelobby export` would write it."""
        return self._begun().record()

    def close(self) -> None:
        self._episode = None

    def _finish(self, episode: Episode) -> None:
        flags = self.truncations if episode.was_cut_short else self.terminations
        for agent, seat in _SEATS.items():
            self.rewards[agent] = self._cumulative_rewards[agent] = episode.reward(seat)
            self.infos[agent], flags[agent] = episode.info(seat), True
        self.agent_selection = _AGENTS[1 - episode.seat]

    def _begun(self) -> Episode:
        if self._episode is None:
            raise RuntimeError(_spaces.NOT_BEGUN)
        return self._episode
