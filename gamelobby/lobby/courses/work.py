"""What a course has yet to play. It follows from the stored state, so there is no queue to lose."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice

from attrs import frozen

from gamelobby.contest.course_replies import Kind
from gamelobby.contest.fixtures import Fixture

from ..course_records import BASELINE, CourseGame, VersionRecord
from .course import Course

TRIAL_OPPONENT = 0
PLACED_AFTER_GAMES = 100
"""Until then, a version's games on the ladder go first, since those against baselines tell less."""
_FORFEITS_AT_ONCE = 50


@frozen
class Task:
    """A pair of games with the seats swapped, or one of the two."""

    kind: Kind
    seeding: str
    versions: tuple[int, int]
    firsts: tuple[int, ...] = (0, 1)
    """For each game, which of `versions` has seat 0."""
    fixtures: tuple[Fixture, ...] = ()
    """Those that it decides, in any format but a ladder."""
    replaces: tuple[CourseGame, ...] = ()

    def seats(self, first: int) -> tuple[int, int]:
        return self.versions[first], self.versions[1 - first]


def trials(course: Course) -> Iterator[Task]:
    """An entrant's versions are tried in their order."""
    earliest: dict[int, VersionRecord] = {}
    for version in course.waiting.values():
        earliest.setdefault(version.entrant, version)
    return (Task("trial", f"trial {v.id}", (v.id, TRIAL_OPPONENT)) for v in earliest.values())


def games(
    course: Course, under_way: Collection[Task], fresh_id: Callable[[], int]
) -> Iterator[Task]:
    """The most urgent first. Some of them may be under way."""
    yield from _played_again(course)
    if not course.tournament.is_ladder:
        yield from _fixtures(course, under_way)
        yield from _against_baselines(course)
        return
    rung = _ladder_pair(course, under_way)
    ranked = [Task("ranked", f"ladder {fresh_id()}", rung)] if rung else []
    placed = (course.scores.ladder.games(each) >= PLACED_AFTER_GAMES for each in rung or ())
    if not all(placed):
        yield from ranked
    yield from _against_baselines(course)
    yield from ranked


def _played_again(course: Course) -> Iterator[Task]:
    pairs: dict[str, list[CourseGame]] = {}
    for game in course.scores.to_play_again.values():
        pairs.setdefault(game.seeding, []).append(game)
    for seeding, pair in pairs.items():
        first, *_ = pair = sorted(pair, key=lambda game: game.id)
        yield Task(first.kind, seeding, first.versions, (0, 1)[: len(pair)], replaces=tuple(pair))


def _in_play(course: Course) -> list[VersionRecord]:
    return [
        version for entrant, version in course.playing.items() if course.tournament.has(entrant)
    ]


def _against_baselines(course: Course) -> Iterator[Task]:
    pairs, baselines = course.settings.baseline_games // 2, course.baselines.values()
    for version in _in_play(course):
        for baseline in baselines:
            if course.scores.score_against(version.id, baseline.id)[1] >= 2 * pairs:
                continue
            for number in range(pairs):
                seeding = f"baseline {version.id} {baseline.id} {number}"
                if not course.scores.pair(seeding):
                    yield Task("baseline", seeding, (version.id, baseline.id))


def _ladder_pair(course: Course, under_way: Collection[Task]) -> tuple[int, int] | None:
    return course.scores.ladder.next_pair(
        [version.id for version in _in_play(course)],
        [baseline.id for baseline in course.baselines.values()],
        [task.versions for task in under_way if task.kind in ("ranked", "baseline")],
        course.settings.ladder_games,
    )


def _fixtures(course: Course, under_way: Collection[Task]) -> Iterator[Task]:
    """Whoever has no version that runs forfeits, once their trials are over."""
    tournament = course.tournament
    if tournament.status != "running" or tournament.backlog:
        return
    on_trial = {version.entrant for version in course.waiting.values()} - {BASELINE}
    queues = (
        (player, opponent, queue)
        for player, opponents in tournament.waiting.items()
        for opponent, queue in opponents.items()
        if player < opponent and player not in on_trial and opponent not in on_trial
    )
    for player, opponent, queue in list(islice(queues, len(under_way) + _FORFEITS_AT_ONCE)):
        if player in course.playing and opponent in course.playing:
            yield _task_for(course, queue)
            continue
        while opponent in tournament.waiting.get(player, ()):
            fixture = tournament.take(player, opponent)
            winner = next((s for s in (0, 1) if fixture.seats[s] in course.playing), None)
            tournament.decide(fixture, winner, "no_show")
        tournament.wake()


def _task_for(course: Course, queue: Sequence[Fixture]) -> Task:
    """A fixture has the same seeding whenever it is played, and whatever is played with it."""

    def pair_of(fixture: Fixture) -> str:
        plan, place = course.tournament.plan, course.tournament.place_of(fixture)
        return f"pairing {fixture.pairing} {plan.opening_number(1, place)}"

    seeding = pair_of(queue[0])
    fixtures = tuple(fixture for fixture in queue[:2] if pair_of(fixture) == seeding)
    entrants = sorted(entrant for entrant in queue[0].seats if entrant is not None)
    first, second = (course.playing[entrant].id for entrant in entrants)
    firsts = tuple(entrants.index(fixture.seats[0]) for fixture in fixtures)
    return Task("ranked", seeding, (first, second), firsts, fixtures)
