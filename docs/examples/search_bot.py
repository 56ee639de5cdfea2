"""Looks ahead with the game's own rules: gamelobby bot search_bot.py --game connect4"""

import random

DEPTH = 3


def choose(turn):
    game, state = turn.game, turn.sample()
    moves = random.sample(turn.legal, len(turn.legal))
    return max(moves, key=lambda move: value(game, game.after(state, turn.seat, move), turn.seat))


def value(game, state, me, depth=DEPTH):
    """Above 0 if the seat `me` can force a win within `depth` moves; below 0 if it must lose."""
    if outcome := game.outcome(state):
        return {me: 1 + depth, None: 0}.get(outcome.winner, -1 - depth)
    if depth == 0:
        return 0
    seat = game.to_move(state)
    states = (game.after(state, seat, move) for move in game.legal(state, seat))
    return (max if seat == me else min)(value(game, next, me, depth - 1) for next in states)
