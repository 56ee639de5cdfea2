"""Seeded random matches of a game, and the shortest way to any fault that they find."""

import os
import re
import shlex
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from attrs import frozen

from gamelobby.catalog.discovery import instantiate
from gamelobby.catalog.finding import find_game
from gamelobby.common.refusals import Refused
from gamelobby.match.playthrough import checked_options
from gamelobby.match.room import MAX_PLIES
from gamelobby.match.terms import spell_value
from gamelobby.rules import Choice, Flag, Game

from ._elsewhere import NotImportable, first_difference
from ._leaks import Fault
from ._trial import Findings, Trial

_EXAMINED_PLIES = 8
"""This many are all examined. Later ones are less and less often, unless their move is unusual."""
_USUAL = 6
_MATCHES, _ENOUGH_PLIES = 20, 6_000
_HOUSE_MOVES = 10
_SHRINKING_PLIES = 6_000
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
        listed = shlex.join(self.moves[:_MOVES_SHOWN])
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
) -> Report:
    """Play random matches of a rule class, an installed game or a file. Raises CheckFailed.

    The default is 20 `matches`, or fewer if they are long. Every second one has other values for
    the choices and flags that are not in `options`.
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
    return _Checker(rules, options or {}).run(seed, matches)


class _Checker:
    def __init__(self, game: Game[Any], given: Mapping[str, object]) -> None:
        self._game, self._given = game, given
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
                self._play(trial)
            except Fault as fault:
                shortest, found = self._shrink(trial, fault)
                failure = self._failure(found, shortest.options, shortest.seed, shortest.moves)
                raise failure from found.__cause__
            plies += len(trial.moves)
        self._replay_elsewhere(trials[:4])
        self._ask_house(trials[0])
        return Report(
            game=self._game.name,
            matches=len(trials),
            plies=plies,
            leaks_checked=self._game.has_secrets and self._findings.has_redrawn,
            notes=(*self._why_no_leak_test(), *self._findings.notes.values()),
        )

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

    def _play(self, trial: Trial, *, most: int | None = None) -> None:
        """With `most`, stop after that many plies, and examine them all."""
        rng = Random(trial.seed)
        trial.start()
        match = trial.match
        while match.outcome is None:
            ply = len(trial.moves)
            if most is not None and ply >= most:
                return
            if ply >= MAX_PLIES:
                problem = f"a match has not ended after {ply:,} plies, when the server aborts it"
                raise Fault("endless", f"{problem}. Give the game a limit of its own")
            move = rng.choice(match.legal(match.to_move[0]))
            is_due = rng.random() * (ply + 1) < _EXAMINED_PLIES
            if not match.held and (is_due or most or self._is_unusual(move)):
                trial.examine(move)
            trial.play(move)
        trial.examine(None)

    def _is_unusual(self, move: str) -> bool:
        kind = " ".join(re.sub(r"\S*\d\S*", "", move).split()[:2])
        self._kinds[kind] += 1
        return self._kinds[kind] <= _USUAL

    def _shrink(self, trial: Trial, fault: Fault) -> tuple[Trial, Fault]:
        """Look for the same kind of fault earlier in other matches, then with moves left out."""
        best = trial, fault
        if fault.kind == "endless":
            return best
        budget = _SHRINKING_PLIES // 20  # Here every ply is examined, which is slower.
        for seed in range(trial.seed, trial.seed + 30):
            if (most := min(len(best[0].moves), budget)) <= 0:
                break
            other = self._trial(trial.options, seed)
            try:
                self._play(other, most=most)
            except Fault as found:
                if found.kind == fault.kind and len(other.moves) < len(best[0].moves):
                    best = other, found
            budget -= len(other.moves)
        budget = _SHRINKING_PLIES
        while budget > 0:
            for moves in _shortenings(best[0].moves):
                other = self._trial(trial.options, best[0].seed)
                again = _fault_after(other, moves)
                budget -= len(other.moves) + 1
                if again and again.kind == fault.kind and len(other.moves) < len(best[0].moves):
                    best = other, again
                    break
                if budget <= 0:
                    break
            else:
                break
        return best

    def _replay_elsewhere(self, trials: list[Trial]) -> None:
        __tracebackhide__ = True
        try:
            script = first_difference(self._game, [(t.options, t.seed, t.moves) for t in trials])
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


def _shortenings(moves: Sequence[str]) -> Iterator[list[str]]:
    """`moves` with a run of them left out, the longest runs first."""
    size = len(moves)
    while size:
        for first in range(0, len(moves) - size + 1, max(1, size // 2)):
            yield [*moves[:first], *moves[first + size :]]
        size = size // 2 if size != 3 else 2


def _fault_after(trial: Trial, moves: Sequence[str]) -> Fault | None:
    try:
        trial.start()
        for move in moves:
            if not trial.match.to_move or move not in trial.match.legal(trial.match.to_move[0]):
                return None
            trial.play(move)
        if not trial.match.held:
            trial.examine(None)
    except Fault as fault:
        return fault
    return None


def _spelled(options: Mapping[str, object]) -> list[str]:
    return [f"{name}={spell_value(name, value)}" for name, value in options.items()]
