from random import Random

import numpy as np
import pytest

from gamelobby.catalog.discovery import discover

pytest.importorskip("pettingzoo")

BUILT_IN = dict(discover().games)
SHORT = {
    "chess": {"fen": "r3k3/1P6/8/8/8/8/6p1/4K2R_w_Kq_-_70_1"},
    "hex": {"size": 5},
    "belot": {"target": 30},
    "isles": {"turns": 30},
    "pong": {"target": 2},
}


def any_action(seen, rng):
    return rng.choice(np.flatnonzero(seen["action_mask"]).tolist())


def play_out(env, seed=0):
    """Play a PettingZoo environment at random. Yields each agent, what it saw and what it did."""
    rng = Random(seed)
    env.reset(seed=seed)
    while not (env.terminations[agent := env.agent_selection] or env.truncations[agent]):
        seen = env.observe(agent)
        yield agent, seen, (action := any_action(seen, rng))
        env.step(action)


def same(one, other):
    return one.keys() == other.keys() and all(np.array_equal(one[key], other[key]) for key in one)
