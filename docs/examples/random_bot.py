"""A bot for any game: gamelobby bot random_bot.py --game connect4"""

import random


def choose(turn):
    return random.choice(turn.legal)
