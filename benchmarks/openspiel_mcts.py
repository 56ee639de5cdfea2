"""A house bot against OpenSpiel's MCTS with 1,000 simulations, with seats alternating.

python benchmarks/openspiel_mcts.py connect4 --games 100
python benchmarks/openspiel_mcts.py gomoku --games 30
"""

import argparse
import random
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from attrs import asdict

from gamelobby.catalog.discovery import load_file
from gamelobby.catalog.finding import find_game
from gamelobby.client import Turn
from gamelobby.match.playthrough import Playthrough
from gamelobby.rules import Game, Level
from gamelobby.rules.hosting import LEVELS

MCTS = load_file(Path(__file__).parents[1] / "docs" / "examples" / "openspiel_mcts_bot.py")


def play(game: Game[Any], level: Level, house_seat: int, seed: int) -> int | None:
    """The winning seat."""
    random.seed(seed)  # The example draws from this one.
    rng, match = random.Random(f"house {seed}"), Playthrough(game, seed=seed)
    while match.outcome is None:
        seen = match.seen(match.to_move[0])
        if seen.seat == house_seat:
            match.play(game.house_move(seen, level, rng))
        else:
            place = {"table": 1, "match": 1, "ply": len(match.log), "players": ("", "")}
            turn = Turn(
                **asdict(seen, recurse=False), **place, clock_ms=None, find_game=lambda: game
            )
            match.play(MCTS.choose(turn))
    return match.outcome.winner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--level", choices=LEVELS, default="hard")
    parser.add_argument("--games", type=int, default=100)
    args = parser.parse_args()
    game = find_game(args.game)
    results: Counter[str] = Counter()
    for seed in range(args.games):
        winner = play(game, args.level, seed % 2, seed)
        results["drawn" if winner is None else "won" if winner == seed % 2 else "lost"] += 1
        print(f"{results['won']} won of {seed + 1}", file=sys.stderr)
    print(
        f"{game.name}: {args.level} against MCTS with {MCTS.SIMULATIONS:,} simulations:",
        ", ".join(f"{results[kind]} {kind}" for kind in ("won", "drawn", "lost")) + ";",
        f"score {(results['won'] + results['drawn'] / 2) / args.games:.1%}",
    )


if __name__ == "__main__":
    main()
