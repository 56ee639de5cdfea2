"""The Gymnasium environment, in which the caller plays one seat and a bot the other."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import Env
from numpy.typing import NDArray

from gamelobby.bots.failures import Resigned
from gamelobby.match import seeds

from . import _spaces
from ._codec import Observation
from ._episode import Episode
from ._opponents import Opponent, rival_for
from ._setup import Setup

_LEARNER = "learner"
_MOST_TRIES = 100


class OneSeatEnv(Env[Observation, SupportsIndex]):
    metadata = _spaces.METADATA

    def __init__(self, setup: Setup, opponent: Opponent, seat: int | None) -> None:
        if seat not in (0, 1, None):
            raise ValueError(f"seat must be 0, 1 or None, not {seat!r}.")
        self.render_mode = setup.render_mode
        self.actions = setup.codec.actions
        self.observation_space = _spaces.observation_space(setup)
        self.action_space = _spaces.action_space(setup)
        self._setup, self._fixed_seat, self._seat, self._matches = setup, seat, 0, 0
        self._episode: Episode | None = None
        self._rival = rival_for(opponent, setup)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A match that ends before the learner's first move cannot be reported, so is passed over.

        `options` is ignored, since a game's options fix its spaces.
        """
        super().reset(seed=seed)
        for _ in range(_MOST_TRIES):
            episode = self._begin(seed)
            if episode.ending is None:
                return episode.observe(self._seat), episode.info(self._seat)
            seed = None
        raise RuntimeError(f"{_MOST_TRIES} matches in a row ended before the learner could move.")

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """The learner's move, and then the opponent's until the learner is to move again."""
        episode, seat = self._begun(), self._seat
        if episode.ending:
            raise RuntimeError(_spaces.IS_OVER)
        episode.act(action)
        self._let_rival_play(episode)
        truncated = episode.was_cut_short
        terminated = episode.ending is not None and not truncated
        observation = episode.observe(seat)
        return observation, episode.reward(seat), terminated, truncated, episode.info(seat)

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask once more, under the name at which maskable learners look for it."""
        return self._begun().observe(self._seat)["action_mask"].astype(bool)

    def render(self) -> str | None:
        """The board as the learner sees it."""
        return self._begun().render(self._seat)

    def record(self) -> dict[str, Any]:
        """The finished match, as `gamelobby export` would write it."""
        return self._begun().record()

    def close(self) -> None:
        self._episode = None
        self._rival.close()

    def _begin(self, seed: int | None) -> Episode:
        rng, rival = self.np_random, self._rival
        self._seat = int(rng.integers(2)) if self._fixed_seat is None else self._fixed_seat
        dice = rng.bytes(seeds.SEED_BYTES).hex() if seed is None else seeds.from_text(str(seed))
        names = (rival.name, _LEARNER) if self._seat else (_LEARNER, rival.name)
        self._episode, self._matches = None, self._matches + 1
        episode = Episode(self._setup, self._matches, dice, names)
        rival.begin(episode.match, 1 - self._seat, int(rng.integers(1 << 31)))
        self._episode = episode
        self._let_rival_play(episode)
        return episode

    def _let_rival_play(self, episode: Episode) -> None:
        try:
            while episode.ending is None and episode.seat != self._seat:
                try:
                    episode.play(self._rival.move(episode.match, episode.seat))
                except Resigned:
                    episode.resign()
            if episode.ending:
                self._rival.end(episode.match, 1 - self._seat)
        except BaseException:
            self._episode = None  # Otherwise the next step would move for the opponent.
            raise
        if self.render_mode == "human":
            self.render()

    def _begun(self) -> Episode:
        if self._episode is None:
            raise RuntimeError(_spaces.NOT_BEGUN)
        return self._episode
