"""How often a house bot beats a random player, with seats alternating, and how long it thinks.

python benchmarks/house_strength.py gomoku --option rule=renju --level medium --against easy
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from random import Random
from typing import Any

from gamelobby.catalog.discovery import discover
from gamelobby.match.playthrough import Playthrough
from gamelobby.rules import Game, Level, Options
from gamelobby.rules.hosting import LEVELS


def play(
    game: Game[Any], options: Options, levels: list[Level | None], seed: int
) -> tuple[int | None, list[list[float]]]:
    """The winning seat, and each seat's seconds for each move. A level of None plays at random."""
    rng, match = Random(seed), Playthrough(game, options, seed)
    seconds: list[list[float]] = [[], []]
    while match.outcome is None:
        seat = match.to_move[0]
        if level := levels[seat]:
            seen, began = match.seen(seat), time.process_time()
            move = game.house_move(seen, level, rng)
            seconds[seat].append(time.process_time() - began)
        else:
            move = rng.choice(match.legal(seat))
        match.play(move)
    return match.outcome.winner, seconds


def main() -> None:
    games = discover().games
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=games)
    parser.add_argument("--level", choices=LEVELS, default="hard")
    parser.add_argument("--against", choices=LEVELS, help="another level in place of random play")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--games", type=int, default=100)
    args = parser.parse_args()
    game, options = games[args.game], dict(option.split("=") for option in args.option)
    results: Counter[str] = Counter()
    thinking: list[float] = []
    for seed in range(args.games):
        seat = seed % 2
        levels = [args.against, args.level] if seat else [args.level, args.against]
        winner, seconds = play(game, options, levels, seed)
        results["drawn" if winner is None else "won" if winner == seat else "lost"] += 1
        thinking += seconds[seat]
        print(f"{results['won']} won of {seed + 1}", file=sys.stderr)
    print(
        f"{' '.join([args.game, *args.option])}: {args.level} against {args.against or 'random'}:",
        ", ".join(f"{results[kind]} {kind}" for kind in ("won", "drawn", "lost")) + ";",
        f"CPU for a move: mean {statistics.mean(thinking):.3f} s, most {max(thinking):.2f} s",
    )


if __name__ == "__main__":
    main()
