"""A thinking process for one game.

The first line of its input is the code of the daemon's games. Each further line is a request, which
gets an answer on a line of its output. It ends with its input, however the daemon dies.
"""

import os
import signal
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from random import Random

from attrs import frozen
from msgspec.json import decode, encode

from gamelobby.catalog.discovery import Code, LoadError, Shelf
from gamelobby.match.bot_request import BotRequest
from gamelobby.rules import Seen

PATIENCE_SECONDS = 60
"""A bot keeps to its own budget. This is for one that hangs."""


@frozen
class Answer:
    move: str = ""
    seconds: float = 0
    """How long the move took, without the start of the process or the loading of the game."""
    error: str = ""


def solve(games: Shelf, request: BotRequest) -> str:
    game = games.at_version(request.game, request.version)
    if game is None:
        raise LoadError(f"version {request.version} of {request.game} is not installed")
    seen = Seen(
        options=request.options,
        seat=request.seat,
        view=request.view,
        legal=request.legal,
        history=request.history,
    )
    return str(game.house_move(seen, request.level, Random(request.seed)))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is meant for the daemon.
    _give_way_to_the_daemon()
    # A game that reads its input must not get a request, nor what it prints pass for an answer.
    lines, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    load = cache(decode(lines.readline(), type=Code).load)
    for line in lines:
        try:
            with _ending_if_hung():
                request = decode(line, type=BotRequest)
                games = load(request.game, request.version)
                games.get(request.game)  # A family loads its game when that is first looked up.
                began = time.perf_counter()
                answer = Answer(solve(games, request), time.perf_counter() - began)
        except Exception:
            answer = Answer(error=traceback.format_exc())
        answers.write(encode(answer) + b"\n")
        answers.flush()


def _give_way_to_the_daemon() -> None:
    """Leave the processor and the memory to the daemon, as far as the system can arrange it."""
    if hasattr(os, "nice"):
        os.nice(10)
    if sys.platform == "linux":
        import resource

        half = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > half:
            resource.setrlimit(resource.RLIMIT_DATA, (half, hard))
        with suppress(OSError):  # When memory runs out, the kernel ends the largest bot first.
            Path("/proc/self/oom_score_adj").write_text("1000")


@contextmanager
def _ending_if_hung() -> Iterator[None]:
    """The daemon ends a hung bot sooner. This alarm is for one whose daemon has been killed."""
    alarm = getattr(signal, "alarm", lambda seconds: 0)  # Windows has none.
    alarm(2 * PATIENCE_SECONDS)
    try:
        yield
    finally:
        alarm(0)


if __name__ == "__main__":
    main()
