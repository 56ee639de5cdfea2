"""OpenSpiel's MCTS bot: gamelobby bot openspiel_mcts_bot.py --game openspiel:hex

It also plays the lobby's own connect4 and gomoku.
"""

import random
from itertools import chain, zip_longest
from string import ascii_lowercase

import pyspiel

SIMULATIONS = 1000


def choose(turn):
    translate = {"connect4": connect4, "gomoku": gomoku}.get(turn.game.name, bridged)
    state, moves = translate(turn)
    is_searchable = state.get_game().get_type().reward_model.name == "TERMINAL"
    move = moves[search(state)] if is_searchable else None
    # Its MCTS cannot play hanabi, which scores as it goes, and knows nothing of renju or swap2.
    return move if move in turn.legal else random.choice(turn.legal)


def search(state):
    bot = pyspiel.MCTSBot(
        state.get_game(),
        pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=random.getrandbits(31)),
        uct_c=2,
        max_simulations=SIMULATIONS,
        max_memory_mb=1000,
        solve=True,
        seed=random.getrandbits(31),
        verbose=False,
    )
    return bot.step(state)


def bridged(turn):
    """A pyspiel state, and the lobby's move for each action. With secrets, the state is a guess."""
    position = turn.sample()
    return position.spiel.clone(), {action: move for move, action in position.moves.items()}


def connect4(turn):
    state = pyspiel.load_game("connect_four").new_initial_state()
    for move in turn.moves:
        state.apply_action(int(move) - 1)
    return state, "1234567"


def gomoku(turn):
    size, cells = turn.view["size"], "".join(turn.view["board"])
    state = pyspiel.load_game("gomoku", {"size": size}).new_initial_state()
    black, white = ([at for at, cell in enumerate(cells) if cell == stone] for stone in "XO")
    for action in chain(*zip_longest(black, white)):
        # Six in a line would end OpenSpiel's game, though not one with rule=standard.
        if action is not None and not state.child(action).is_terminal():
            state.apply_action(action)
    return state, [f"{x}{y}" for y in range(size, 0, -1) for x in ascii_lowercase[:size]]
