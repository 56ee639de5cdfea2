"""Whom a standing ladder pairs next."""

from gamelobby.contest.fixtures import Book

from .tournament import Tournament

_REMATCH_SECONDS = 10
"""Two who have just met wait this long for someone else, or they might meet nobody else."""


def pair(ladder: Tournament, free: list[int], present: int, now: float, most: int) -> list[int]:
    """Schedule `most` pairings or fewer among `free`, in its order. The result is the rest."""
    queue = list(free)
    left_over: list[int] = []
    while queue and len(free) - len(queue) - len(left_over) < 2 * most:
        player = queue.pop(0)
        idle = now - ladder.free_since.get(player, 0) - ladder.record.settings["rest"]
        is_picky = present > 2 and idle < _REMATCH_SECONDS
        choices = [p for p in queue if not (is_picky and p == ladder.last_opponent.get(player))]
        if not choices:
            left_over.append(player)
            continue
        queue.remove(opponent := min(choices, key=lambda other: _distance(ladder, player, other)))
        _schedule(ladder, player, opponent)
    return left_over + queue


def _distance(ladder: Tournament, player: int, other: int) -> tuple[int, float]:
    gap = abs(ladder.rating_of(player).mean - ladder.rating_of(other).mean)
    return ladder.meetings[frozenset((player, other))], gap


def _schedule(ladder: Tournament, player: int, opponent: int) -> None:
    ladder.last_opponent |= {player: opponent, opponent: player}
    ladder.meetings[both := frozenset((player, opponent))] += 1
    low, high = sorted(both)
    seats = (low, high) if (ladder.meetings[both] + low + high) % 2 else (high, low)
    book = Book(ladder.record.fixtures, ladder.record.pairings)
    ladder.draft(fixtures := book.pairing(1, seats, ladder.plan.games))
    ladder.publish(fixtures[0], fixtures[-1], decided=0)
