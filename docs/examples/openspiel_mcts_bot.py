"""OpenSpiel's MCTS bot: gamelobby bot openspiel_mcts_bot.py --game openspiel:hex

It also plays the lobby's own connect4, gomoku, hex and reversi.
"""

import random
from itertools import chain, zip_longest
from string import ascii_lowercase

import pyspiel

SIMULATIONS = 1000


def choose(turn):
    own_games = {"connect4": connect4, "gomoku": gomoku, "hex": hex_, "reversi": reversi}
    state, moves = own_games.get(turn.game.name, bridged)(turn)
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


def hex_(turn):
    parameters = {"board_size": turn.options["size"], "swap": turn.options["swap"]}
    return replayed(pyspiel.load_game("hex", parameters), turn.moves)


def reversi(turn):
    return replayed(pyspiel.load_game("othello"), turn.moves)


def replayed(game, moves):
    """For a game whose moves OpenSpiel spells as the lobby does."""
    state = game.new_initial_state()
    for move in moves:
        state.apply_action(state.string_to_action(move))
    return state, {action: state.action_to_string(action) for action in state.legal_actions()}
