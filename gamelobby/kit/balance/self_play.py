"""Playing a game's house bots against each other, on all cores."""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from hashlib import sha256
from itertools import islice
from random import Random
from typing import Any

from attrs import frozen

from gamelobby.catalog.finding import find_game
from gamelobby.match.faults import RULE_FAULTS
from gamelobby.match.playthrough import Playthrough
from gamelobby.match.room import MAX_PLIES
from gamelobby.match.watchdog import Watchdog
from gamelobby.rules import Game, Level

PLAYERS = ("random", "easy", "medium", "hard")
MATCHES_FOR_A_PAIR = 20
"""The stronger bot is slower, so it plays one pair for so many self-play matches."""
_LONGEST_CALL_SECONDS = 60
_POLL_SECONDS = 0.2


@frozen
class Variant:
    """A game with its options, by what another process needs to load it."""

    label: str
    target: str
    rule_files: tuple[str, ...]
    options: tuple[tuple[str, str], ...]


@frozen
class Task:
    """One self-play match or, if the players differ, two with the seats swapped."""

    variant: Variant
    seed: str
    players: tuple[str, str]


@frozen
class Played:
    points: float
    """Those of seat 0. A match that never ends counts as a draw."""
    is_endless: bool
    choices: tuple[int, ...]
    """For each ply, the number of legal moves."""
    has_wide_moves: bool
    fingerprint: bytes


class SelfPlayFailed(Exception):
    """Its arguments are one line, and a traceback."""


def play_all(
    tasks: Iterable[Task], jobs: int
) -> Generator[Sequence[tuple[Task, list[Played]]], None, None]:
    """What has ended, several times a second. Raises SelfPlayFailed. Close it to stop early."""
    waiting, running = iter(tasks), dict[Future[list[Played]], Task]()
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _set_up_worker)
    try:
        while True:
            fresh = islice(waiting, 4 * jobs - len(running))
            running |= {pool.submit(_play, task): task for task in fresh}
            if not running:
                return
            done, _ = wait(running, _POLL_SECONDS, FIRST_COMPLETED)
            yield [(running.pop(future), future.result()) for future in done]
    except BrokenProcessPool as error:
        raise SelfPlayFailed("a process that played matches was ended", "") from error
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown()


def _set_up_worker() -> None:
    def end_with_the_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # What a game prints must not get into the report.
    threading.Thread(target=end_with_the_parent, daemon=True).start()
    Watchdog(_LONGEST_CALL_SECONDS).start()


@cache
def _game(target: str, rule_files: tuple[str, ...]) -> Game[Any]:
    return find_game(target, rule_files)


def _play(task: Task) -> list[Played]:
    variant, seatings = task.variant, dict.fromkeys([task.players, task.players[::-1]])
    try:
        game = _game(variant.target, variant.rule_files)
        return [
            _play_out(Playthrough(game, dict(variant.options), task.seed), players, task.seed)
            for players in seatings
        ]
    except RULE_FAULTS as error:
        problem = (
            f"{variant.label} has failed in a match. `gamelobby check` finds a short way there"
        )
        raise SelfPlayFailed(problem, "".join(traceback.format_exception(error))) from None


def _play_out(match: Playthrough, players: Sequence[str], seed: str) -> Played:
    rng, choices, has_wide_moves = Random(f"{seed} {players}"), list[int](), False
    while match.outcome is None and len(choices) < MAX_PLIES:
        seat = match.next_seat(rng)
        choices.append(len(legal := match.legal(seat)))
        has_wide_moves |= seat in match.match.at.wide
        level: Any = players[seat]
        move = rng.choice(legal) if level == "random" else _house_move(match, seat, level, rng)
        match.play(move, seat)
    winner = match.outcome.winner if match.outcome else None
    story = "\n".join([seed * match.game.has_dice, *(str(ply.move) for ply in match.log)])
    return Played(
        points=0.5 if winner is None else 1 - winner,
        is_endless=match.outcome is None,
        choices=tuple(choices),
        has_wide_moves=has_wide_moves,
        fingerprint=sha256(story.encode(errors="replace")).digest()[:8],
    )


def _house_move(match: Playthrough, seat: int, level: Level, rng: Random) -> str:
    return match.game.house_move(match.seen(seat), level, rng)


def tasks_for(variants: Sequence[Variant], matches: int, player: str, seed: str) -> Iterator[Task]:
    """They are mixed, so that a run which is stopped early has some of each kind."""
    for number in range(matches):
        for variant in variants:
            yield Task(variant, f"{seed} {number}", (player, player))
            if number % MATCHES_FOR_A_PAIR == 0:
                yield Task(variant, f"{seed} pair {number}", unequal_pair(player))


def unequal_pair(player: str) -> tuple[str, str]:
    """The stronger and the weaker of two neighbouring levels, of which `player` is one."""
    weaker = min(PLAYERS.index(player), len(PLAYERS) - 2)
    return PLAYERS[weaker + 1], PLAYERS[weaker]
