"""How often a house bot beats a random player, with seats alternating, and how long it thinks.

python benchmarks/house_strength.py gomoku --option rule=renju --level medium --against easy
"""

import argparse
import statistics
import time
from collections import Counter
from random import Random
from typing import Any

from gamelobby.rules import Dice, Entry, Game, Level, Options, Seen
from gamelobby.rules._discovery import discover
from gamelobby.rules._values import LEVELS


def play(
    game: Game[Any], options: Options, levels: list[Level | None], seed: int
) -> tuple[int | None, list[list[float]]]:
    """The winning seat, and each seat's seconds for each move. A level of None plays at random."""
    rng, dice = Random(seed), Dice(str(seed).encode())
    state = game.start(options, dice)
    history: list[Entry] = []
    seconds: list[list[float]] = [[], []]
    while (outcome := game.outcome(state)) is None:
        seat = game.to_move(state)
        legal, view = tuple(game.legal(state, seat)), game.view(state, seat)
        seen = Seen(options=options, seat=seat, view=view, legal=legal, history=tuple(history))
        began = time.process_time()
        move = game.house_move(seen, level, rng) if (level := levels[seat]) else rng.choice(legal)
        seconds[seat].append(time.process_time() - began)
        assert move in legal
        history.append(Entry(len(history), seat, move))
        state = game.after(state, seat, move, dice)
    return outcome.winner, seconds


def main() -> None:
    games = discover().games
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=games)
    parser.add_argument("--level", choices=LEVELS, default="hard")
    parser.add_argument("--against", choices=LEVELS, help="another level in place of random play")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--games", type=int, default=100)
    args = parser.parse_args()
    game, given = games[args.game], dict(option.split("=") for option in args.option)
    options = game.check_options(
        {o.name: o.parse(given[o.name]) if o.name in given else o.default for o in game.options}
    )
    results: Counter[str] = Counter()
    thinking: list[float] = []
    for seed in range(args.games):
        seat = seed % 2
        levels = [args.against, args.level] if seat else [args.level, args.against]
        winner, seconds = play(game, options, levels, seed)
        results["drawn" if winner is None else "won" if winner == seat else "lost"] += 1
        thinking += seconds[seat]
    print(
        f"{' '.join([args.game, *args.option])}: {args.level} against {args.against or 'random'}:",
        ", ".join(f"{results[kind]} {kind}" for kind in ("won", "drawn", "lost")) + ";",
        f"CPU for a move: mean {statistics.mean(thinking):.2f} s, most {max(thinking):.2f} s",
    )


if __name__ == "__main__":
    main()
