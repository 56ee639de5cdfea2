"""Looking for a shorter way to a fault: in other matches, and with moves left out.

Most of a trial's time goes to checks that the fault does not need, so those are left out too.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from random import Random

from ._fault import Fault
from ._trial import Findings, Trial

_PLIES = 12_000
"""The most that are played. One that is examined counts as `_COST_OF_EXAMINING`."""
_COST_OF_EXAMINING = 10
_FIRST_PROBE = 8
_PAIRS_TRIED = 150

Move = tuple[int, str]
"""A seat and its move."""


class _Spent(Exception):
    pass


class Shrinker:
    def __init__(self, trial: Trial, fault: Fault, is_time_up: Callable[[], bool]) -> None:
        self._trial, self._fault, self._is_time_up = trial, fault, is_time_up
        self._plies_left, self._rng = _PLIES, Random(trial.seed)
        self._is_watched = fault.kind in ("mutation", "replay")
        self._is_examined = False

    def shortest(self) -> tuple[Trial, Fault]:
        if self._fault.kind != "endless":
            with suppress(_Spent):
                self._is_examined = self._replay(self._trial.played) is None
                self._probe()
                while any(map(self._keep_if_shorter, map(self._replay, self._shortenings()))):
                    pass
        return self._trial, self._fault

    def _probe(self) -> None:
        """Short matches are cheap, so their length grows only as they fail to find the fault."""
        seeds, length, enough = count(self._trial.seed), _FIRST_PROBE, _PLIES // 3
        while self._plies_left > enough:
            if (most := min(length, len(self._trial.moves) - 1)) < 0:
                return
            plies_left, length = self._plies_left, 2 * length
            while self._plies_left > max(enough, plies_left - _PLIES // 8):
                self._keep_if_shorter(self._play_at_random(next(seeds), most))
                if len(self._trial.moves) <= most:
                    return

    def _shortenings(self) -> Iterator[list[Move]]:
        """Without a run of moves, the longest first; then without one move of each seat."""
        moves = self._trial.played
        size = len(moves)
        while size:
            for first in range(0, len(moves) - size + 1, max(1, size // 2)):
                yield [*moves[:first], *moves[first + size :]]
            size = size // 2 if size != 3 else 2
        of_seat = [[n for n, (seat, _) in enumerate(moves) if seat == each] for each in (0, 1)]
        total = len(of_seat[0]) * len(of_seat[1])
        for pair in self._rng.sample(range(total), min(total, _PAIRS_TRIED)):
            left_out = of_seat[0][pair // len(of_seat[1])], of_seat[1][pair % len(of_seat[1])]
            yield [move for n, move in enumerate(moves) if n not in left_out]

    def _play_at_random(self, seed: int, most: int) -> tuple[Trial, Fault] | None:
        trial, rng = self._fresh(seed), Random(seed)
        try:
            self._spend(1)
            trial.start()
            while len(trial.moves) < most and trial.match.to_move:
                seat = trial.match.next_seat(rng)
                move = rng.choice(trial.match.legal(seat))
                self._examine(trial, move)
                self._spend(1)
                trial.play(seat, move)
            self._examine(trial, None)
        except Fault as fault:
            return trial, fault
        return None

    def _replay(self, moves: Sequence[Move]) -> tuple[Trial, Fault] | None:
        """Each seat makes the next of its own moves that is still legal."""
        trial, waiting = self._fresh(self._trial.seed), deque(moves)
        try:
            self._spend(1)
            trial.start()
            while due := next((move for move in waiting if move[0] in trial.match.to_move), None):
                waiting.remove(due)
                if trial.match.canonical(*due) == due[1]:
                    self._spend(1)
                    trial.play(*due)
            self._examine(trial, None)
        except Fault as fault:
            return trial, fault
        return None

    def _examine(self, trial: Trial, next_move: str | None) -> None:
        if self._is_examined and not trial.match.held:
            self._spend(_COST_OF_EXAMINING)
            trial.examine(next_move)

    def _keep_if_shorter(self, found: tuple[Trial, Fault] | None) -> bool:
        if found is None or found[1].kind != self._fault.kind:
            return False
        is_shorter = len(found[0].moves) < len(self._trial.moves)
        if is_shorter:
            self._trial, self._fault = found
        return is_shorter

    def _fresh(self, seed: int) -> Trial:
        trial = self._trial
        return Trial(trial.game, trial.options, seed, Findings(), is_watched=self._is_watched)

    def _spend(self, plies: int) -> None:
        self._plies_left -= plies
        if self._plies_left < 0 or self._is_time_up():
            raise _Spent
