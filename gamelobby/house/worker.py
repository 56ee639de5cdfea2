"""A thinking process: a puzzle on each line of its input, an answer on each line of its output.

It ends with its input, so it cannot outlive the daemon, however that dies.
"""

import os
import signal
import sys
import traceback
from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec.json import decode, encode

from gamelobby.lobby.outbox import Puzzle
from gamelobby.rules import Game, Seen
from gamelobby.rules._discovery import discover


def solve(games: Mapping[str, Game[Any]], puzzle: Puzzle) -> str:
    seen = Seen(
        options=puzzle.options,
        seat=puzzle.seat,
        view=puzzle.view,
        legal=puzzle.legal,
        history=puzzle.history,
    )
    return str(games[puzzle.game].house_move(seen, puzzle.level, Random(puzzle.seed)))


def main(rule_files: list[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is meant for the daemon.
    if hasattr(os, "nice"):
        os.nice(10)
    # Whatever a game prints must not be taken for an answer.
    answers = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)
    games = discover(rule_files).games
    for line in sys.stdin.buffer:
        try:
            answer = {"move": solve(games, decode(line, type=Puzzle))}
        except Exception:
            answer = {"error": traceback.format_exc()}
        answers.write(encode(answer) + b"\n")


if __name__ == "__main__":
    main(sys.argv[1:])
