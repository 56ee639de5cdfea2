"""Each submission's games against the teacher's bots, which cost in proportion to the class."""

import re
from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path

from attrs import evolve, frozen

from gamelobby.bots.specs import Spec, checked_spec, exists
from gamelobby.bots.submissions import Submission
from gamelobby.contest.grading import Score, baseline_name
from gamelobby.contest.standings import OVER_THE_BOARD
from gamelobby.openings.opening import Opening

from .match_spec import Conditions
from .progress_file import ProgressFile
from .progress_lines import Meeting, Result
from .records import Played, drafts_in
from .scheduler import Pairing, Scheduler


@frozen
class Baseline:
    name: str
    """As a scheme calls it."""
    text: str
    """As a command line names it."""
    files: tuple[Path, ...]
    digest: str

    @classmethod
    def named(cls, text: str, game: str) -> "Baseline":
        """Raises LoadError."""
        spec = checked_spec(text, game)
        words = spec.words[1:] if spec.kind == "exec" and spec.words[1:] else spec.words
        files = tuple(
            Path(w).resolve() for w in words if spec.kind != "house" and exists(Path(), w)
        )
        parts = [Submission("", file).digest() for file in files] or list(spec.words)
        digest = sha256(repr((parts, spec.parameters, spec.clock)).encode()).hexdigest()
        return cls(baseline_name(spec.name), text, files, digest)


def students_seat(number: int) -> int:
    return (number - 1) % 2


def score_of(results: Mapping[int, Result]) -> Score:
    """`results` are by number. A game that was aborted counts for nobody."""
    counted = {n: result for n, result in results.items() if result.reason != "aborted"}
    points = (0.5 if r.winner is None else r.winner == students_seat(n) for n, r in counted.items())
    return Score(sum(points), len(counted))


def record_of(meeting: Meeting, number: int) -> Path:
    """Within the folder of results."""
    name, baseline = meeting
    return Path("baselines", re.sub(r"[^\w,=-]", "_", baseline), f"{name}-{number}.json")


class BaselineGames:
    """Every student gets the same openings, dice and seeds against a baseline."""

    def __init__(
        self,
        conditions: Conditions,
        baselines: list[Baseline],
        games: int,
        progress: ProgressFile,
        folder: Path,
    ) -> None:
        self.baselines, self._games = baselines, games
        self._conditions, self._progress, self._folder = conditions, progress, folder

    def results(self, meeting: Meeting) -> dict[int, Result]:
        """By number. Any from an earlier run with more games are passed over."""
        played = self._progress.meetings.get(meeting, {})
        return {number: played[number] for number in sorted(played) if number <= self._games}

    def scores(self, name: str) -> dict[str, Score]:
        return {b.name: score_of(self.results((name, b.name))) for b in self.baselines}

    def forfeits_of(self, baseline: str) -> int:
        """A fault in a teacher's bot gives away points, so the teacher must hear of it."""
        return sum(
            result.reason not in OVER_THE_BOARD and result.winner == students_seat(number)
            for name in self._progress.entrants
            for number, result in self.results((name, baseline)).items()
        )

    def count(self) -> tuple[int, int]:
        """The games that are decided, and all of them."""
        meetings = self._meetings()
        return sum(len(self.results(each)) for each in meetings), len(meetings) * self._games

    def still_to_play(self) -> set[str]:
        return {each[0] for each in self._meetings() if len(self.results(each)) < self._games}

    def play(
        self, scheduler: Scheduler, bots: Mapping[str, Spec], opened: Mapping[str, Spec]
    ) -> Iterator[tuple[Played, Path]]:
        """Each match with its record. `opened` has the baselines, by name."""
        for baseline, opponent in opened.items():
            with drafts_in(self._folder / record_of(("", baseline), 0).parent) as drafts:
                for played in scheduler.play(self._pairings(bots, baseline, opponent)):
                    number, result = played.spec.number, played.result
                    meeting = played.spec.bots[students_seat(number)].name, baseline
                    played.save(record := self._folder / record_of(meeting, number), drafts)
                    self._progress.note_house_code(played)
                    self._progress.met(meeting, number, result.winner, result.reason)
                    yield played, record

    def _meetings(self) -> list[Meeting]:
        names = filter(self._progress.may_start, self._progress.entrants)
        return [(name, baseline.name) for name in names for baseline in self.baselines]

    def _pairings(self, bots: Mapping[str, Spec], name: str, opponent: Spec) -> Iterator[Pairing]:
        conditions = evolve(self._conditions, seed=self._conditions.secret(f"baseline {name}"))
        openings = [_opening(conditions, place) for place in range(self._games)]
        for student, bot in bots.items():
            played, seats = self.results((student, name)), ((bot, opponent), (opponent, bot))
            pairing = [
                conditions.match_spec(number, seats[students_seat(number)], opening)
                for number, opening in enumerate(openings, 1)
                if number not in played
            ]
            if pairing and self._progress.may_start(student):
                yield pairing


def _opening(conditions: Conditions, place: int) -> Opening:
    if conditions.has_fair_openings:
        return conditions.fair_opening(place // 2)
    deal = 1 + place - (0 if conditions.game.has_dice else place % 2)
    return conditions.random_opening(place // 2, deal)
