"""What the sandbox costs: the CPU time of a pair of games, with all that it starts.

    python benchmarks/sandbox.py --pairs 100

As on a hosted ladder, both bots start afresh for each pair. They play Connect Four at random.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from gamelobby.arena.match_spec import Conditions
from gamelobby.arena.scheduler import open_scheduler
from gamelobby.bots.opening import open_spec
from gamelobby.bots.sandbox import open_sandbox
from gamelobby.catalog.finding import find_game
from gamelobby.openings.opening import Opening

BOT = "import random\ndef choose(turn): return random.choice(turn.legal)\n"
FEW = 2


def play(folder: str, wrap: str | None, pairs: int) -> None:
    game = find_game("connect4", ())
    conditions = Conditions(game=game, rules=(), options={}, clock="5s/move", opening=0, seed="1")
    sandbox = open_sandbox(wrap, game, (), ())
    with (
        open_spec(f"{folder}/a.py", game.name, (), sandbox) as a,
        open_spec(f"{folder}/b.py", game.name, (), sandbox) as b,
        open_scheduler(conditions, 1) as scheduler,
    ):
        pairings = (
            [
                conditions.match_spec(2 * pair + number, bots, Opening())
                for number, bots in enumerate([(a, b), (b, a)], 1)
            ]
            for pair in range(pairs)
        )
        for played in scheduler.play(pairings):
            assert played.result.reason == "rules", played.result


def cpu_seconds(*words: str) -> float:
    """Of a whole run, since a process counts only once its parent has reaped it."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, __file__, *words], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=100)
    parser.add_argument("--play", help=argparse.SUPPRESS)
    parser.add_argument("--wrap", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.play:
        play(args.play, args.wrap, args.pairs)
        return
    with tempfile.TemporaryDirectory() as folder:
        for name in "ab":
            Path(folder, f"{name}.py").write_text(BOT)
        for label, flags in (("no sandbox", ()), ("bubblewrap", ("--wrap=bubblewrap",))):
            few, many = (
                cpu_seconds(f"--play={folder}", f"--pairs={pairs}", *flags)
                for pairs in (FEW, FEW + args.pairs)
            )
            print(f"{label}: {1000 * (many - few) / args.pairs:.0f} ms of CPU for a pair")


if __name__ == "__main__":
    main()
