"""How Isles plays between two house bots: its length, its gift ports, and the first seat's edge.

python benchmarks/isles_balance.py --games 400
"""

import argparse
import statistics
from collections import Counter
from random import Random

from gamelobby.games.isles import Isles
from gamelobby.match.playthrough import Playthrough
from gamelobby.rules import Level
from gamelobby.rules.hosting import LEVELS


def play(level: Level, seed: int) -> Playthrough:
    game, rng = Isles(), Random(seed)
    match = Playthrough(game, seed=seed)
    while match.outcome is None:
        match.play(game.house_move(match.seen(match.to_move[0]), level, rng))
    return match


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=LEVELS, default="medium")
    parser.add_argument("--games", type=int, default=400)
    args = parser.parse_args()
    turns, first_wins = [], 0
    matches_with: Counter[str] = Counter()
    for seed in range(args.games):
        match = play(args.level, seed)
        turns.append(match.view(None)["turn"]["number"])
        first_wins += match.outcome is not None and match.outcome.winner == 0
        matches_with.update({ply.move.split()[0] for ply in match.log if ply.move})
    print(f"isles, {args.games} matches of {args.level} against {args.level}")
    print(f"turns: median {statistics.median(turns):g}, from {min(turns)} to {max(turns)}")
    print(f"a gift port is placed: {matches_with['port'] / args.games:.0%}")
    print(f"the first seat wins: {first_wins / args.games:.1%}")
    verbs = ("ship", "sail", "use", "trade", "send", "agree")
    shares = (f"{verb} {matches_with[verb] / args.games:.0%}" for verb in verbs)
    print("matches with the move:", ", ".join(shares))


if __name__ == "__main__":
    main()
