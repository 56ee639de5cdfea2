"""Learn Connect Four against the easy house bot, with numpy alone. The file is then a bot.

    python learn_connect4.py
    gamelobby bot learn_connect4.py --game connect4 --against easy

The board has 69 lines of four cells. A table has a weight for each thing that each line can hold,
and a board is worth the sum of its lines' weights. The learner drops its disc where the board is
then worth most, and moves that worth towards what came next: temporal-difference learning.
"""

import argparse
from functools import cache

import numpy as np

from gamelobby.pettingzoo import gym_env, move_for, observe

WEIGHTS = "connect4.npy"
RATE, DISCOUNT, EXPLORING = 0.01, 0.95, 0.1
ROWS, COLUMNS = 6, 7
LINES = np.array(
    [
        [(row + n * down) * COLUMNS + column + n * right for n in range(4)]
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
        for row in range(ROWS - 3 * down)
        for column in range(COLUMNS)
        if 0 <= column + 3 * right < COLUMNS
    ]
)
MINE, THEIRS, NEXT = 1, 2, 3  # What a cell holds, if not 0. NEXT is where a disc would land.
PATTERNS = 4**4


def choose(turn):
    """The bot. It sees a turn just as the learner saw the environment."""
    actions, _, worths = consider(saved_weights(), observe(turn))
    return move_for(turn, actions[worths.argmax()])


@cache
def saved_weights():
    return np.load(WEIGHTS)


def consider(weights, seen):
    """The legal actions, and for the board after each: which weights count, and its worth."""
    actions = np.flatnonzero(seen["action_mask"])
    board = (seen["observation"] @ (MINE, THEIRS)).astype(int)
    landing = (board == 0).sum(0) - 1  # The top row is row 0.
    board[landing[actions], actions] = NEXT
    boards = np.repeat(board[None], len(actions), axis=0)
    for after, column in zip(boards, actions, strict=True):
        after[max(landing[column] - 1, 0), column] = NEXT
        after[landing[column], column] = MINE
    patterns = boards.reshape(len(actions), -1)[:, LINES] @ (1, 4, 16, 64)
    counted = patterns + PATTERNS * np.arange(len(LINES))
    return actions, counted, np.tanh(weights[counted].sum(1))


def learn_from_a_match(env, weights, exploring, rng):
    """Play one, change `weights`, and give the reward."""
    seen, _ = env.reset()
    actions, counted, worths = consider(weights, seen)
    while True:
        pick = rng.integers(len(actions)) if rng.random() < exploring else worths.argmax()
        chosen, expected = counted[pick], worths[pick]
        seen, reward, terminated, truncated, _ = env.step(actions[pick])
        if terminated or truncated:
            weights[chosen] += RATE * (reward - expected)
            return reward
        actions, counted, worths = consider(weights, seen)
        weights[chosen] += RATE * (DISCOUNT * worths.max() - expected)


def train(matches, seed):
    env, rng = gym_env("connect4", "house:easy"), np.random.default_rng(seed)
    env.reset(seed=seed)
    weights, rewards = np.zeros(len(LINES) * PATTERNS), []
    for match in range(1, matches + 1):
        rewards.append(learn_from_a_match(env, weights, EXPLORING * (1 - match / matches), rng))
        if match % 2000 == 0 or match == matches:
            won = rewards.count(1) / len(rewards)
            print(f"{match:,} matches: it won {won:.0%} of the last {len(rewards):,}")
            rewards = []
    return weights


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    np.save(WEIGHTS, train(args.matches, args.seed))
    print(f"Wrote {WEIGHTS}.")
