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

from .baselines import Baseline, BaselineGames
from .match_spec import Conditions, MatchSpec
from .progress_file import FORMAT, ProgressFile
from .progress_lines import Header, Trial
from .records import Played, drafts_in
from .scheduler import Pairing, Scheduler, open_scheduler

_SPARRING_PARTNER = "house:easy"


def header_for(
    conditions: Conditions,
    plan: Plan,
    sandbox: dict[str, Any],
    submissions: Sequence[Submission],
    layout: str,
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
    return Header(FORMAT, settings, digests, plan.tie_breaks, conditions.is_unbalanced, layout)


def pairings_in(plan: Plan, entrants: int) -> int:
    rounds = plan.rounds_for(entrants) or 0
    return entrants - 1 if plan.format == "knockout" else rounds * (entrants // 2)


class Contest:
    def __init__(
        self,
        conditions: Conditions,
        plan: Plan,
        progress: ProgressFile,
        folder: Path,
        *,
        baselines: list[Baseline],
        baseline_games: int,
        needs_rank: bool,
    ) -> None:
        assert progress.header is not None
        self.names = dict(enumerate(progress.entrants))
        self.conditions, self.progress, self.folder = conditions, progress, folder
        self.plan = evolve(plan, tie_breaks=progress.header.tie_breaks)
        self.baseline_games = BaselineGames(conditions, baselines, baseline_games, progress, folder)
        self.has_pairings = needs_rank or bool(progress.fixtures)
        """Whether the submissions meet each other."""
        self.bots: dict[str, Spec] = {}
        """Those that are installed, by name."""

    @property
    def fixtures(self) -> list[Fixture]:
        return self.progress.fixtures

    @property
    def failed_trials(self) -> list[Trial]:
        return [trial for _, trial in sorted(self.progress.trials.items()) if trial.failure]

    @property
    def is_over(self) -> bool:
        is_tried = (
            self.progress.has_begun and self.progress.trials.keys() >= self.progress.entrants.keys()
        )
        return is_tried and self._are_pairings_over and not self.baseline_games.still_to_play()

    @property
    def _are_pairings_over(self) -> bool:
        if not self.has_pairings:
            return True
        decided = all(fixture.reason for fixture in self.fixtures)
        return decided and not next_fixtures(self.plan, list(self.names), self.fixtures)

    def needed(self) -> set[str]:
        """Those who may yet play. After an appeal, nobody else has to be built again."""
        progress = self.progress
        is_all_paired = not self.has_pairings or (
            self.fixtures and self.plan.format == "round-robin"
        )
        if not (progress.has_begun and (is_all_paired or self._are_pairings_over)):
            return set(progress.entrants)
        seated = (entrant for f in self.fixtures if not f.reason for entrant in f.seats)
        paired = {self.names[entrant] for entrant in seated if entrant is not None}
        untried = progress.entrants.keys() - progress.trials.keys()
        return paired | untried | self.baseline_games.still_to_play()

    def count(self) -> tuple[int, int]:
        """The games that are decided, and all of them, but for tie-breaks yet to come."""
        decided, total = self._count_pairings()
        met, to_meet = self.baseline_games.count()
        return decided + met, total + to_meet

    def _count_pairings(self) -> tuple[int, int]:
        planned = pairings_in(self.plan, len(self.names)) * self.plan.games * self.has_pairings
        games = [fixture for fixture in self.fixtures if None not in fixture.seats]
        return sum(bool(game.reason) for game in games), max(len(games), planned)

    def standings(self) -> list[Standing]:
        return standings(self.plan, self.names, self.fixtures) if self.has_pairings else []

    def seconds_left(self, jobs: int) -> float:
        """By the trials. A submission that does not start takes no time."""
        trials = [trial for trial in self.progress.trials.values() if trial.starts]
        (decided, total), (met, to_meet) = self._count_pairings(), self.baseline_games.count()
        played = (total - decided) * (len(trials) / len(self.names)) ** 2 + to_meet - met
        if not trials:
            return 0
        # Both games of a pair share the starting of the bots, which is most of the overhead.
        ms = fmean(2 * t.thinking_ms + t.overhead_ms / min(2, self.plan.games) for t in trials)
        return played * ms / 1000 / jobs

    def report(self) -> tuple[list[Standing], list[FixtureInfo], dict[str, Any]]:
        """The standings, the results, and the other keys of report.json, which never change."""
        conditions = self.conditions
        about: dict[str, Any] = {
            "game": conditions.game.name,
            "options": conditions.own_options,
            "clock": conditions.clock,
            "format": self.plan.format,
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
        if ways := self.progress.ways_to_house_code:
            about["house_code"] = {name: harmless(ways[name]) for name in sorted(ways)}
        if self.baseline_games.baselines:
            about["baselines"] = {
                n: self.baseline_games.scores(n) for n in sorted(self.names.values())
            }
        return self.standings(), results(self.names, self.fixtures), about

    def install(self, submission: Submission, folder: Path, sandbox: Sandbox) -> Trial | None:
        """Its trial, if that has failed already."""
        earlier = self.progress.trials.get(submission.name)
        if self.progress.has_begun and earlier and not earlier.starts:
            return None
        try:
            spec = submission.install(folder, self.conditions.game.name, sandbox)
        except BotFailed as failure:
            if self.progress.has_begun and earlier:
                message = f"{submission.name} has played, but now it {failure.message}."
                raise Refused("bad_argument", harmless(message)) from failure
            return self._noted(Trial(submission.name, False, failure.message, failure.detail))
        self.bots[submission.name] = spec
        return None

    def untried(self) -> list[Spec]:
        """Until the first game, a failed trial is repeated: the machine may have caused it."""
        trials, has_begun = self.progress.trials, self.progress.has_begun
        settled = {name for name, trial in trials.items() if has_begun or not trial.failure}
        return [bot for bot in self.bots.values() if bot.name not in settled]

    def play_trials(self, scheduler: Scheduler) -> Iterator[Trial]:
        conditions = evolve(self.conditions, seed=self.conditions.secret("trials"))
        numbers = {name: entrant + 1 for entrant, name in self.names.items()}
        partner = parse(_SPARRING_PARTNER)
        specs = (
            conditions.match_spec(numbers[b.name], (b, partner), Opening()) for b in self.untried()
        )
        with drafts_in(folder := self.folder / "trials") as drafts:
            for played in scheduler.play([spec] for spec in specs):
                played.save(folder / f"{played.spec.bots[0].name}.json", drafts)
                self.progress.note_house_code(played)
                yield self._noted(_trial(played, conditions))
        is_unpaired = self.has_pairings and not self.fixtures
        if is_unpaired and sum(trial.starts for trial in self.progress.trials.values()) < 2:
            raise Refused("bad_argument", "A contest needs two submissions that start.")

    def play(self, scheduler: Scheduler) -> Iterator[tuple[Played, Path]]:
        """Each match between submissions, with its record."""
        if self._are_pairings_over:
            return
        with drafts_in(folder := self.folder / "games") as drafts:
            while not self._are_pairings_over:
                for played in scheduler.play(self._next_pairings()):
                    number, result = played.spec.number, played.result
                    played.save(record := folder / f"game-{number}.json", drafts)
                    self.progress.note_house_code(played)
                    self.progress.decide(number, result.winner, result.reason, number)
                    yield played, record

    @contextmanager
    def scheduler(self, jobs: int) -> Iterator[Scheduler]:
        """It notes those causes of a stop that could otherwise stop every resumption too."""
        try:
            with open_scheduler(self.conditions, jobs, self.progress.killed) as scheduler:
                yield scheduler
        except BotKilled as stop:
            self.progress.note_kill(stop.name)
            raise
        except GameFailed:
            self.progress.note_fault_of_game()
            raise

    def _next_pairings(self) -> Iterator[Pairing]:
        if due := next_fixtures(self.plan, list(self.names), self.fixtures):
            self.progress.schedule(due)
        for fixture in self.fixtures:
            if not fixture.reason:
                self._decide_any_walkover(fixture)
        return filter(None, map(self._still_to_play, pairings_of(self.fixtures)))

    def _noted(self, trial: Trial) -> Trial:
        self.progress.tried(trial)
        return trial

    def _decide_any_walkover(self, fixture: Fixture) -> None:
        present = [
            seat
            for seat, entrant in enumerate(fixture.seats)
            if entrant is not None and self.progress.trials[self.names[entrant]].starts
        ]
        if None in fixture.seats and (present or self.plan.format == "knockout"):
            self.progress.decide(fixture.number, 0, "bye", None)
        elif len(present) < 2:
            self.progress.decide(fixture.number, present[0] if present else None, "no_show", None)

    def _still_to_play(self, pairing: list[Fixture]) -> Pairing:
        return [self._match_spec(f, place) for place, f in enumerate(pairing) if not f.reason]

    def _match_spec(self, fixture: Fixture, place: int) -> MatchSpec:
        first, second = (self.bots[self.names[e]] for e in fixture.seats if e is not None)
        conditions, pairing = self.conditions, fixture.pairing
        if conditions.has_fair_openings:
            opening = conditions.fair_opening(self.plan.opening_number(pairing, place))
        else:
            # Only the matches of a game with dice differ in their deals.
            deal = fixture.number - (0 if conditions.game.has_dice else place % 2)
            opening = conditions.random_opening(f"{pairing} {place // 2}", deal)
        return conditions.match_spec(fixture.number, (first, second), opening)


def _trial(played: Played, conditions: Conditions) -> Trial:
    turns, forfeit = played.notes.turns, played.notes.forfeit
    own = forfeit if forfeit and forfeit.seat == 0 else None
    is_refused = conditions.house_code == "refused" and played.ways_to_house_code[0]
    return Trial(
        name=played.spec.bots[0].name,
        starts=not is_refused and (not own or own.ply is not None),
        failure=own.message if own else "",
        detail=own.detail if own else "",
        thinking_ms=sum(turn.ms for turn in turns if turn.seat == 0),
        overhead_ms=max(0, round(1000 * played.seconds) - sum(turn.ms for turn in turns)),
    )
