"""Seeded random matches of a game, and the shortest way to any fault that they find."""

import os
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import inf
from random import Random
from subprocess import TimeoutExpired
from time import monotonic
from typing import Any

from attrs import frozen

from gamelobby.catalog.discovery import instantiate
from gamelobby.catalog.finding import find_game
from gamelobby.common.refusals import Refused
from gamelobby.common.shell import join_words
from gamelobby.match.playthrough import checked_options
from gamelobby.match.room import MAX_PLIES
from gamelobby.match.terms import spell_value
from gamelobby.rules import Choice, Flag, Game

from ._browser_files import check_browser_files
from ._elsewhere import NotImportable, first_difference
from ._fault import Fault
from ._shrinking import Shrinker
from ._trial import Findings, Trial

_EXAMINED_PLIES = 8
"""This many are all examined. Later ones are less and less often, unless their move is unusual."""
_USUAL = 6
_MATCHES, _ENOUGH_PLIES = 20, 6_000
_HOUSE_MOVES = 10
_SHARE_FOR_MATCHES, _SHARE_FOR_A_PROCESS = 0.5, 0.15
_MOVES_SHOWN = 200


class CheckFailed(AssertionError):
    """A game breaks the contract. `seed`, `options` and `moves` lead to the place."""

    def __init__(
        self, problem: str, seed: int, options: Mapping[str, object], moves: Sequence[str]
    ) -> None:
        super().__init__(problem, seed, options, moves)
        self.problem, self.seed, self.options, self.moves = problem, seed, options, tuple(moves)

    def __str__(self) -> str:
        where = ", ".join([f"Seed {self.seed}", *_spelled(self.options)])
        if not self.moves:
            return f"{self.problem}.\n{where}, before any move."
        more = " ..." if len(self.moves) > _MOVES_SHOWN else ""
        how_many = "1 move" if len(self.moves) == 1 else f"{len(self.moves)} moves"
        listed = join_words(self.moves[:_MOVES_SHOWN])
        return f"{self.problem}.\n{where}, after {how_many}: {listed}{more}"


@frozen(kw_only=True)
class Report:
    """What a game has passed. `notes` are for its author, and say what could not be checked."""

    game: str
    matches: int
    plies: int
    leaks_checked: bool
    notes: tuple[str, ...]

    def __str__(self) -> str:
        leaks = " No leak was found." if self.leaks_checked else ""
        verdict = f"{self.game} passes: {self.matches} matches, {self.plies:,} plies.{leaks}"
        return "\n".join([verdict, *self.notes])


def check(
    game: Game[Any] | type[Game[Any]] | str | os.PathLike[str],
    *,
    options: Mapping[str, object] | None = None,
    matches: int | None = None,
    seed: int = 0,
    seconds: float | None = None,
) -> Report:
    """Play random matches of a rule class, an installed game or a file. Raises CheckFailed.

    The default is 20 `matches`, or fewer if they are long. Every second one has other values for
    the choices and flags that are not in `options`. With `seconds`, it does what fits in those.
    """
    __tracebackhide__ = True
    if isinstance(game, str | os.PathLike):
        rules = find_game(os.fspath(game))
    else:
        rules = instantiate(type(game) if isinstance(game, Game) else game)
    if matches is not None and matches < 1:
        raise ValueError(f"It takes at least one match to check a game, not {matches}.")
    try:
        checked_options(rules, options or {})
    except Refused as refusal:
        raise ValueError(refusal.message) from None
    return Checker(rules, options or {}, seconds).run(seed, matches)


class Checker:
    def __init__(
        self,
        game: Game[Any],
        given: Mapping[str, object],
        seconds: float | None,
        on_progress: Callable[[str], object] = str,
    ) -> None:
        self._game, self._given, self._on_progress = game, given, on_progress
        self._seconds, self._began = seconds or inf, monotonic()
        self._findings = Findings()
        self._kinds: Counter[str] = Counter()

    def run(self, first_seed: int, matches: int | None) -> Report:
        __tracebackhide__ = True
        trials: list[Trial] = []
        plies = 0
        for seed in range(first_seed, first_seed + (matches or _MATCHES)):
            if matches is None and plies >= _ENOUGH_PLIES and len(trials) > 1:
                break
            trials.append(trial := self._trial(self._options(seed), seed))
            try:
                self._play(trial, f"Match {len(trials)}")
            except Fault as fault:
                shortest, found = Shrinker(trial, fault, self._is_done_shrinking).shortest()
                failure = self._failure(found, shortest.options, shortest.seed, shortest.moves)
                raise failure from found.__cause__
            plies += len(trial.moves)
            if self._has_used(_SHARE_FOR_MATCHES):
                self._ran_out(f"match {len(trials)}, at ply {len(trial.moves):,}")
                break
        self._load_board()
        self._replay_elsewhere(trials[:4])
        self._ask_house(trials[0])
        return Report(
            game=self._game.name,
            matches=len(trials),
            plies=plies,
            leaks_checked=self._game.has_secrets and self._findings.has_redrawn,
            notes=(*self._why_no_leak_test(), *self._findings.notes.values()),
        )

    def _has_used(self, share: float) -> bool:
        return monotonic() - self._began > share * self._seconds

    def _is_done_shrinking(self) -> bool:
        self._on_progress("Looking for a shorter way to a fault")
        return self._has_used(1)

    def _ran_out(self, where: str) -> None:
        note = f"The time ran out in {where}. For more, allow more than {self._seconds:g} seconds."
        self._findings.notes[where] = note

    def _trial(self, options: Mapping[str, object], seed: int) -> Trial:
        return Trial(self._game, options, seed, self._findings)

    def _options(self, seed: int) -> Mapping[str, object]:
        if seed % 2 == 0:
            return self._given
        rng = Random(f"options {seed}")
        varied = {
            option.name: rng.choice(option.choices if isinstance(option, Choice) else (True, False))
            for option in self._game.options
            if isinstance(option, Choice | Flag)
        } | dict(self._given)
        try:
            checked_options(self._game, varied)
        except Refused:
            return self._given
        return varied

    def _play(self, trial: Trial, label: str) -> None:
        rng = Random(trial.seed)
        trial.start()
        match = trial.match
        while match.outcome is None:
            self._on_progress(label)
            ply = len(trial.moves)
            if self._has_used(_SHARE_FOR_MATCHES):
                return
            if ply >= MAX_PLIES:
                problem = f"a match has not ended after {ply:,} plies, when the server aborts it"
                raise Fault("endless", f"{problem}. Give the game a limit of its own")
            seat = match.next_seat(rng)
            # A wide move stands for many, so it is as likely as all that are listed.
            is_wide = seat in match.match.at.wide and rng.getrandbits(1)
            move = match.legal(seat)[-1] if is_wide else rng.choice(match.legal(seat))
            is_due = rng.random() * (ply + 1) < _EXAMINED_PLIES
            if not match.held and (is_due or self._is_unusual(move)):
                trial.examine(move)
            trial.play(seat, move)
        trial.examine(None)

    def _is_unusual(self, move: str) -> bool:
        kind = " ".join(re.sub(r"\S*\d\S*", "", move).split()[:2])
        self._kinds[kind] += 1
        return self._kinds[kind] <= _USUAL

    def _load_board(self) -> None:
        __tracebackhide__ = True
        try:
            if note := check_browser_files(self._game):
                self._findings.notes["browser"] = note
        except Fault as fault:
            raise self._failure(fault, self._given, 0, ()) from None

    def _replay_elsewhere(self, trials: list[Trial]) -> None:
        __tracebackhide__ = True
        self._on_progress("Replaying in other processes")
        scripts = [(trial.options, trial.seed, trial.moves) for trial in trials]
        seconds = None if self._seconds == inf else _SHARE_FOR_A_PROCESS * self._seconds
        try:
            script = first_difference(self._game, scripts, seconds)
        except TimeoutExpired:
            self._ran_out("the replay by another process")
            return
        except NotImportable as error:
            note = f"Replay was checked in this process only, since another cannot load it: {error}"
            self._findings.notes["elsewhere"] = note
            return
        if script:
            problem = (
                "another process replays the same seed and moves differently, as a restarted "
                "server would. Sort any set before its order matters, and do not use hash or id"
            )
            raise self._failure(problem, *script)

    def _ask_house(self, played: Trial) -> None:
        """Last, since a search runs into faults of the rules far from where it stands."""
        __tracebackhide__ = True
        trial = self._trial(played.options, played.seed)
        try:
            trial.start()
            for ply, move in enumerate(played.moves):
                self._on_progress("Asking the house bot")
                if self._has_used(1):
                    self._ran_out("the test of the house bot")
                    return
                if ply % (len(played.moves) // _HOUSE_MOVES + 1) == 0:
                    trial.ask_house()
                trial.match.play(move)
                trial.moves.append(move)
        except Fault as fault:
            failure = self._failure(fault, trial.options, trial.seed, trial.moves)
            raise failure from fault.__cause__

    def _failure(
        self, problem: object, options: Mapping[str, object], seed: int, moves: Sequence[str]
    ) -> CheckFailed:
        return CheckFailed(f"{self._game.name} fails: {problem}", seed, options, moves)

    def _why_no_leak_test(self) -> list[str]:
        if not self._game.has_secrets:
            return ["Leaks were not checked, since the game does not set has_secrets."]
        if not self._findings.has_redrawn:
            return ["Leaks could not be checked, since sample never redrew anything."]
        return []


def _spelled(options: Mapping[str, object]) -> list[str]:
    return [f"{name}={spell_value(name, value)}" for name, value in options.items()]
