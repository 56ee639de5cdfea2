"""A course's versions and games, as replies have them. Its games must be in memory."""

from gamelobby.contest.course_replies import BaselineScore, GameInfo, VersionInfo

from ..course_records import BASELINE, CourseGame, VersionRecord
from .course import Course


def describe_version(course: Course, version: VersionRecord) -> VersionInfo:
    is_baseline = version.entrant == BASELINE
    return VersionInfo(
        id=version.id,
        owner=course.owner_of(version.id),
        number=version.number,
        name=version.name,
        made_ms=version.made_ms,
        sha256=version.sha256,
        size=version.size,
        status=version.status,
        message=version.message,
        detail=version.detail,
        late_ms=course.lateness_of(version),
        is_playing=version.status == "good"
        if is_baseline
        else version is course.playing.get(version.entrant),
        rating=course.scores.rating(version.id),
        games=course.scores.ladder.games(version.id),
        baselines=[] if is_baseline else baseline_scores(course, version),
    )


def baseline_scores(course: Course, version: VersionRecord) -> list[BaselineScore]:
    """Only the games that were set for this count, so that every student has as many."""
    return [
        BaselineScore(name, *course.scores.score_against(version.id, baseline.id))
        for name, baseline in course.baselines.items()
    ]


def describe_game(course: Course, game: CourseGame, version: VersionRecord) -> GameInfo:
    seat = game.versions.index(version.id)
    opponent, points = course.owner_of(game.versions[1 - seat]), game.points_of(version.id)
    return GameInfo(game.id, game.kind, version.number, seat, opponent, points, game.reason)


def ranks_in(course: Course) -> dict[str, int]:
    """By the entrant's name, of those who have a version that plays."""
    tournament = course.tournament
    playing = {tournament.entrants[entrant].name for entrant in course.playing}
    return {row.name: row.rank for row in tournament.rank() if row.name in playing}


def summary_of(course: Course, entrant: int, ranks: dict[str, int] | None = None) -> str:
    if (version := course.playing.get(entrant)) is None:
        return "no version that runs"
    rank = (ranks or ranks_in(course)).get(course.tournament.entrants[entrant].name)
    scores = (each for each in baseline_scores(course, version) if each.games)
    shares = (f"{each.points / each.games:.0%} against {each.baseline}" for each in scores)
    return ", ".join([f"version {version.number}", f"rank {rank}", *shares])
