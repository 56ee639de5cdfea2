"""A contest between submissions: their trials, and then the fixtures that are still to play."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from statistics import fmean
from typing import Any

from attrs import evolve

from gamelobby.bots.failures import BotFailed, BotKilled, GameFailed
from gamelobby.bots.sandbox import Sandbox
from gamelobby.bots.specs import Spec, parse
from gamelobby.bots.submissions import Submission
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.contest.fixtures import Fixture, Plan, next_fixtures, pairings_of
from gamelobby.contest.standings import results, standings
from gamelobby.openings.opening import Opening
from gamelobby.replies import FixtureInfo, Standing
from gamelobby.rules import Dice

from .match_spec import Conditions, MatchSpec
from .progress_file import FORMAT, Header, ProgressFile, Trial
from .records import Played, drafts_in
from .scheduler import Pairing, Scheduler, open_scheduler

_SPARRING_PARTNER = "house:easy"


def header_for(
    conditions: Conditions, plan: Plan, sandbox: dict[str, Any], submissions: Sequence[Submission]
) -> Header:
    """`sandbox` is `--wrap` and the limits, by flag."""
    rules = (sha256(Path(file).read_bytes()).hexdigest()[:8] for file in conditions.rules)
    settings: dict[str, Any] = {
        "game": f"{conditions.game.name}, version {conditions.game.version}",
        "option": conditions.options,
        "rules": " ".join(f"a file whose hash begins {digest}" for digest in rules),
        "clock": conditions.clock,
        "opening": conditions.opening,
        "openings": conditions.book and f"a book whose hash begins {conditions.book.digest}",
        "seed": conditions.seed,
        "format": plan.format,
        "games": plan.games,
        "rounds": plan.rounds,
        **sandbox,
    }
    # The better seed wins a level knockout, which must not favour early names.
    drawn = Dice(bytes.fromhex(conditions.secret("seeding"))).shuffled(submissions)
    digests = {each.name: each.digest() for each in drawn}
    return Header(FORMAT, settings, digests, plan.tie_breaks, conditions.is_unbalanced)


def pairings_in(plan: Plan, entrants: int) -> int:
    rounds = plan.rounds_for(entrants) or 0
    return entrants - 1 if plan.format == "knockout" else rounds * (entrants // 2)


class Contest:
    def __init__(
        self, conditions: Conditions, plan: Plan, progress: ProgressFile, folder: Path
    ) -> None:
        assert progress.header is not None
        self.names = dict(enumerate(progress.header.submissions))
        self.conditions, self._progress, self._folder = conditions, progress, folder
        self._plan = evolve(plan, tie_breaks=progress.header.tie_breaks)
        self._bots: dict[str, Spec] = {}

    @property
    def fixtures(self) -> list[Fixture]:
        return self._progress.fixtures

    @property
    def failed_trials(self) -> list[Trial]:
        return [trial for _, trial in sorted(self._progress.trials.items()) if trial.failure]

    @property
    def is_over(self) -> bool:
        decided = all(fixture.reason for fixture in self.fixtures)
        return decided and not next_fixtures(self._plan, list(self.names), self.fixtures)

    def count(self) -> tuple[int, int]:
        """The games that are decided, and all of them, but for tie-breaks yet to come."""
        planned = pairings_in(self._plan, len(self.names)) * self._plan.games
        games = [fixture for fixture in self.fixtures if None not in fixture.seats]
        return sum(bool(game.reason) for game in games), max(len(games), planned)

    def seconds_left(self, jobs: int) -> float:
        """By the trials. A submission that does not start takes no time."""
        trials = [trial for trial in self._progress.trials.values() if trial.starts]
        decided, total = self.count()
        played = (total - decided) * (len(trials) / len(self.names)) ** 2
        # Both games of a pair share the starting of the bots, which is most of the overhead.
        ms = fmean(2 * t.thinking_ms + t.overhead_ms / min(2, self._plan.games) for t in trials)
        return played * ms / 1000 / jobs

    def report(self) -> tuple[list[Standing], list[FixtureInfo], dict[str, Any]]:
        """The standings, the results, and the other keys of report.json, which never change."""
        conditions = self.conditions
        about = {
            "game": conditions.game.name,
            "options": conditions.own_options,
            "clock": conditions.clock,
            "format": self._plan.format,
            "seed": conditions.seed,
            "finished": self.is_over,
            "failed_trials": [
                {
                    "name": trial.name,
                    "starts": trial.starts,
                    "message": harmless(trial.failure),
                    "detail": "\n".join(map(harmless, trial.detail.splitlines())),
                }
                for trial in self.failed_trials
            ],
        }
        table = standings(self._plan, self.names, self.fixtures)
        return table, results(self.names, self.fixtures), about

    def record_of(self, played: Played) -> Path:
        return self._folder / "games" / f"game-{played.spec.number}.json"

    def install(self, submission: Submission, folder: Path, sandbox: Sandbox) -> Trial | None:
        """Its trial, if that has failed already."""
        earlier = self._progress.trials.get(submission.name)
        if self.fixtures and earlier and not earlier.starts:
            return None
        try:
            spec = submission.install(folder, self.conditions.game.name, sandbox)
        except BotFailed as failure:
            if self.fixtures:
                message = f"{submission.name} has played, but now it {failure.message}."
                raise Refused("bad_argument", harmless(message)) from failure
            return self._noted(Trial(submission.name, False, failure.message, failure.detail))
        self._bots[submission.name] = spec
        return None

    def untried(self) -> list[Spec]:
        """Until the first game, a failed trial is repeated: the machine may have caused it."""
        passed = {name for name, trial in self._progress.trials.items() if not trial.failure}
        return [] if self.fixtures else [b for b in self._bots.values() if b.name not in passed]

    def play_trials(self, scheduler: Scheduler) -> Iterator[Trial]:
        conditions = evolve(self.conditions, seed=self.conditions.secret("trials"))
        numbers = {name: entrant + 1 for entrant, name in self.names.items()}
        partner = parse(_SPARRING_PARTNER)
        specs = (
            conditions.match_spec(numbers[b.name], (b, partner), Opening()) for b in self.untried()
        )
        with drafts_in(folder := self._folder / "trials") as drafts:
            for played in scheduler.play([spec] for spec in specs):
                played.save(folder / f"{played.spec.bots[0].name}.json", drafts)
                yield self._noted(_trial(played))
        if sum(trial.starts for trial in self._progress.trials.values()) < 2:
            raise Refused("bad_argument", "A contest needs two submissions that start.")

    def play(self, scheduler: Scheduler) -> Iterator[Played]:
        with drafts_in(self._folder / "games") as drafts:
            while not self.is_over:
                for played in scheduler.play(self._next_pairings()):
                    number, result = played.spec.number, played.result
                    played.save(self.record_of(played), drafts)
                    self._progress.decide(number, result.winner, result.reason, number)
                    yield played

    @contextmanager
    def scheduler(self, jobs: int) -> Iterator[Scheduler]:
        """It notes those causes of a stop that could otherwise stop every resumption too."""
        try:
            with open_scheduler(self.conditions, jobs, self._progress.killed) as scheduler:
                yield scheduler
        except BotKilled as stop:
            self._progress.note_kill(stop.name)
            raise
        except GameFailed:
            self._progress.note_fault_of_game()
            raise

    def _next_pairings(self) -> Iterator[Pairing]:
        if due := next_fixtures(self._plan, list(self.names), self.fixtures):
            self._progress.schedule(due)
        for fixture in self.fixtures:
            if not fixture.reason:
                self._decide_any_walkover(fixture)
        return filter(None, map(self._still_to_play, pairings_of(self.fixtures)))

    def _noted(self, trial: Trial) -> Trial:
        self._progress.tried(trial)
        return trial

    def _decide_any_walkover(self, fixture: Fixture) -> None:
        present = [
            seat
            for seat, entrant in enumerate(fixture.seats)
            if entrant is not None and self._progress.trials[self.names[entrant]].starts
        ]
        if None in fixture.seats and (present or self._plan.format == "knockout"):
            self._progress.decide(fixture.number, 0, "bye", None)
        elif len(present) < 2:
            self._progress.decide(fixture.number, present[0] if present else None, "no_show", None)

    def _still_to_play(self, pairing: list[Fixture]) -> Pairing:
        return [self._match_spec(f, place) for place, f in enumerate(pairing) if not f.reason]

    def _match_spec(self, fixture: Fixture, place: int) -> MatchSpec:
        first, second = (self._bots[self.names[e]] for e in fixture.seats if e is not None)
        conditions, pairing = self.conditions, fixture.pairing
        if conditions.has_fair_openings:
            opening = conditions.fair_opening(self._plan.opening_number(pairing, place))
        else:
            # Only the matches of a game with dice differ in their deals.
            deal = fixture.number - (0 if conditions.game.has_dice else place % 2)
            opening = conditions.random_opening(f"{pairing} {place // 2}", deal)
        return conditions.match_spec(fixture.number, (first, second), opening)


def _trial(played: Played) -> Trial:
    turns, forfeit = played.notes.turns, played.notes.forfeit
    own = forfeit if forfeit and forfeit.seat == 0 else None
    return Trial(
        name=played.spec.bots[0].name,
        starts=not own or own.ply is not None,
        failure=own.message if own else "",
        detail=own.detail if own else "",
        thinking_ms=sum(turn.ms for turn in turns if turn.seat == 0),
        overhead_ms=max(0, round(1000 * played.seconds) - sum(turn.ms for turn in turns)),
    )
