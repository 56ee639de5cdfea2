"""How fast our Connect Four environment steps, beside PettingZoo's own.

    python -m benchmarks.learning_speed

PettingZoo's needs pygame: pip install 'pettingzoo[classic]', or just pygame-ce. All play the same
random matches through the usual loop, and must give the same observations and rewards.
"""

import argparse
import sys
import time
from random import Random

import numpy as np

from gamelobby.pettingzoo import env

GOAL = 5


def random_matches(count):
    """Each one's actions, with the None that each agent gives at the end."""
    game, rng, matches = env("connect4"), Random(0), []
    for _ in range(count):
        game.reset()
        matches.append([])
        for _ in game.agent_iter():
            seen, _, is_over, _, _ = game.last()
            action = None if is_over else rng.choice(np.flatnonzero(seen["action_mask"]).tolist())
            matches[-1].append(action)
            game.step(action)
    return matches


def trace(game, matches):
    for actions in matches:
        game.reset()
        for agent, action in zip(game.agent_iter(), actions, strict=True):
            seen, reward, is_over, _, _ = game.last()
            mask = None if is_over else seen["action_mask"].tolist()
            yield agent, seen["observation"].tolist(), mask, reward, is_over
            game.step(action)


def cpu_seconds(game, matches):
    began = time.process_time()
    for actions in matches:
        game.reset()
        for _, action in zip(game.agent_iter(), actions, strict=True):
            game.last()
            game.step(action)
    return time.process_time() - began


def main():
    from pettingzoo.classic import connect_four_v3

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    games = {
        "gamelobby.pettingzoo.env": env("connect4"),
        "connect_four_v3.env": connect_four_v3.env(),
        "connect_four_v3.raw_env": connect_four_v3.raw_env(),
    }
    ours, theirs, _ = games
    matches = random_matches(args.matches)
    if list(trace(games[ours], matches)) != list(trace(games[theirs], matches)):
        sys.exit("The two environments do not agree.")
    rounds = [[cpu_seconds(each, matches) for each in games.values()] for _ in range(args.rounds)]
    seconds, steps = dict(zip(games, np.median(rounds, 0), strict=True)), sum(map(len, matches))
    for name, spent in seconds.items():
        print(
            f"{name:26}{steps / spent:9,.0f} steps a second{spent / seconds[ours]:6.1f}x our time"
        )
    return 0 if seconds[theirs] / seconds[ours] >= GOAL else 1


if __name__ == "__main__":
    sys.exit(main())
