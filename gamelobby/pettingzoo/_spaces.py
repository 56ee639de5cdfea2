"""What both kinds of environment tell a learner about themselves."""

from typing import Any

import numpy as np
from gymnasium import spaces

from gamelobby.match import seeds

from ._episode import Episode
from ._setup import RENDER_MODES, Setup

METADATA = {"render_modes": list(RENDER_MODES), "render_fps": 2}
NOT_BEGUN = "No match has begun. Call reset() first."
IS_OVER = "The match is over. Call reset() for another."


def action_space(setup: Setup) -> spaces.Space[Any]:
    return spaces.Discrete(len(setup.codec.actions))


def observation_space(setup: Setup) -> spaces.Space[Any]:
    """A game need not state its shape, so the first position of a match is asked for it."""
    first = Episode(setup, 0, seeds.from_text(""), ("", "")).observe(0)
    return spaces.Dict(
        observation=spaces.Box(0, 1, first["observation"].shape, np.float32),
        action_mask=spaces.Box(0, 1, first["action_mask"].shape, np.int8),
    )
