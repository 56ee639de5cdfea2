"""The house bots. They play out on OpenSpiel's own states, since spelling moves is slow."""

from collections.abc import Sequence
from itertools import cycle
from random import Random
from typing import Any

import pyspiel  # type: ignore[import-not-found]

from gamelobby.rules import Level

from .position import Position

WORLDS = {"easy": 1, "medium": 6, "hard": 20}
"""In a game with secrets: how many sampled states are played out."""
_ACTIONS = {"easy": 300, "medium": 20_000, "hard": 400_000}
_SLOWNESS = {"battleship": 4, "hive": 20, "mnk": 4, "shogi": 4, "tiny_bridge_2p": 100, "yacht": 10}
"""How many actions one counts for, where it or the scoring takes long."""
_FEWEST_SIMULATIONS, _MOST_SIMULATIONS = 2, 20_000
_MEMORY_MB = 100


def by_tree_search(position: Position, level: Level, rng: Random) -> str:
    game = position.spiel.get_game()
    length = max(_play_out(position.spiel.clone(), rng) for _ in range(3))
    simulations = _budget(game, level) // length
    bot = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=rng.getrandbits(31)),
        uct_c=(game.max_utility() - game.min_utility()) / 2,
        max_simulations=min(_MOST_SIMULATIONS, max(_FEWEST_SIMULATIONS, simulations)),
        max_memory_mb=_MEMORY_MB,
        solve=True,
        seed=rng.getrandbits(31),
        verbose=False,
    )
    chosen = bot.step(position.spiel.clone())
    return next(move for move, action in position.moves.items() if action == chosen)


def by_playouts(worlds: Sequence[Position], level: Level, rng: Random) -> str:
    """The move with the best score over states that the seat cannot tell apart."""
    first = worlds[0]
    seat, budget = first.spiel.current_player(), _budget(first.spiel.get_game(), level)
    scores = dict.fromkeys(rng.sample(list(first.moves), len(first.moves)), 0.0)
    for world in cycle(worlds):
        for move in scores:
            state = world.spiel.child(world.moves[move])
            budget -= 1 + _play_out(state, rng)
            scores[move] += state.player_return(seat)
        if budget <= 0:
            break
    return max(scores, key=scores.__getitem__)


def _budget(game: Any, level: Level) -> int:
    return _ACTIONS[level] // _SLOWNESS.get(game.get_type().short_name, 1)


def _play_out(state: Any, rng: Random) -> int:
    """Play `state` itself to its end at random, and count the actions."""
    before = state.move_number()
    while not state.is_terminal():
        if state.is_chance_node():
            (action,) = rng.choices(*zip(*state.chance_outcomes(), strict=True))
        else:
            action = rng.choice(state.legal_actions())
        state.apply_action(action)
    return int(state.move_number() - before)
