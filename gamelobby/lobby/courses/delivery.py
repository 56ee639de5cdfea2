"""Taking what a runner has played: each game is replayed, and then all is stored in one commit."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.common.text import harmless
from gamelobby.contest.course_replies import Delivery, Output, PlayedGame
from gamelobby.contest.fixtures import Book, Fixture
from gamelobby.match.faults import cause_of
from gamelobby.match.match import Match
from gamelobby.match.records import MatchRecord, PlyRecord
from gamelobby.match.terms import own_options
from gamelobby.replies import Ending
from gamelobby.rules import Game

from ..course_records import BASELINE, NO_TABLE, CourseGame, OutputRecord, output_id
from ..journal import HOUSE
from ..runtime import Runtime
from .course import Course
from .work import Task

_OUTPUT_KEPT = 16_000
"""Characters, of one bot in one game."""
_MESSAGE_KEPT, _DETAIL_KEPT = 300, 4000
_BY_PLAY = ("rules", "resigned", "aborted")


def replayed(course: Course, task: Task, game: Game[Any], given: Delivery) -> Steps[list[Match]]:
    """The matches, as yet without ids. Raises Refused if they are not what the rules give."""
    has_failed = task.kind == "trial" and given.failure
    if len(given.games) > len(task.firsts) or not (
        has_failed or given.games[len(task.firsts) - 1 :]
    ):
        raise Refused("bad_argument", f"That is not the {len(task.firsts)} games of the lease.")
    matches = []
    for first, played in zip(task.firsts, given.games, strict=False):
        match = Match(_record(course, task.seats(first), game, played), game, _log(played))
        yield from match.replay()
        if match.failure:
            raise Refused("game_failed", f"A record does not replay: {cause_of(match.failure)}.")
        if (match.outcome is not None) != (played.result.reason == "rules"):
            raise Refused("game_failed", "A record's result is not that of its moves.")
        matches.append(match)
    return matches


def count(
    runtime: Runtime,
    course: Course,
    task: Task,
    games: Sequence[tuple[Match, PlayedGame]],
    match_ids: Iterator[int],
) -> None:
    tournament, now_ms = course.tournament, runtime.now_ms()
    is_listed = tournament.is_ladder and task.kind in ("ranked", "baseline")
    fixtures = list(task.fixtures) or (_ladder_fixtures(course, task) if is_listed else [])
    for earlier in (*task.replaces, *_earlier_games(course, task)):
        course.scores.strike(earlier, again=False)
    for place, (match, played) in enumerate(games):
        number, result = next(match_ids), played.result
        times = {"started_ms": now_ms - played.ms, "ended_ms": now_ms}
        runtime.store(replace(match.record, id=number, **times))
        runtime.outbox.records += (replace(ply, match=number) for ply in match.log)
        for seat, output in enumerate(played.outputs):
            runtime.store(OutputRecord(output_id(number, seat), _trimmed(output, seat)))
        versions = task.seats(task.firsts[place])
        game = CourseGame(
            number, course.id, task.kind, task.seeding, versions, result.winner, result.reason
        )
        if fixtures:
            game.fixture, game.pairing = fixtures[place].number, fixtures[place].pairing
            tournament.settle(fixtures[place], number, result.winner, result.reason)
        course.scores.add(game)
        runtime.store(game)
        runtime.counts["hosted_matches", task.kind] += 1
    course.scores.refit()
    tournament.posting.outdate()


def cleaned(text: str, most: int = _DETAIL_KEPT) -> str:
    """A bot's own text, with its lines, but with nothing that could steer a terminal."""
    return "\n".join(map(harmless, text[:most].split("\n")))


def _earlier_games(course: Course, task: Task) -> list[CourseGame]:
    """Those of fixtures that an organiser has had played again."""
    numbers = {fixture.number for fixture in task.fixtures}
    return [game for game in course.scores.pair(task.seeding) if game.fixture in numbers]


def _ladder_fixtures(course: Course, task: Task) -> list[Fixture]:
    """A ladder lists a pairing only once it is played. A baseline is its version's id, negated."""
    first, second = (course.versions[each].entrant or -each for each in task.versions)
    record, earlier = course.tournament.record, task.replaces[:1]
    book = Book(record.fixtures, record.pairings)
    if earlier and earlier[0].fixture and earlier[0].pairing:
        book = Book(earlier[0].fixture - 1, earlier[0].pairing - 1)
    return book.pairing(1, (first, second), len(task.firsts))


def _record(
    course: Course, seats: tuple[int, int], game: Game[Any], played: PlayedGame
) -> MatchRecord:
    names = course.owner_of(seats[0]), course.owner_of(seats[1])
    entrants = (course.versions[v].entrant if v in course.versions else BASELINE for v in seats)
    first, second = (HOUSE if entrant == BASELINE else entrant for entrant in entrants)
    options = course.tournament.terms.options | own_options(game, played.options)
    result = _public(played.result, names)
    return MatchRecord(
        0,
        NO_TABLE,
        game.name,
        game.version,
        options,
        played.seed,
        (first, second),
        names,
        0,
        0,
        result,
    )


def _public(result: Ending, names: tuple[str, str]) -> Ending:
    """How a bot failed is in its own words, which are for its owner alone."""
    if result.winner not in (0, 1, None) or not result.reason.isidentifier():
        raise Refused("bad_argument", "A record has no proper result.")
    if result.reason in _BY_PLAY or result.winner is None:
        return result
    return replace(
        result, detail=f"the bot of {names[1 - result.winner]} forfeits ({result.reason})"
    )


def _log(played: PlayedGame) -> list[PlyRecord]:
    return [
        PlyRecord(0, n, p.seat, p.move, p.public, p.notices, (), False, p.clock_ms, p.late, p.shown)
        for n, p in enumerate(played.plies)
    ]


def _trimmed(output: Output, seat: int) -> Output:
    """The end of what it printed is kept, since that tells most about a loss."""
    turns, left = [], _OUTPUT_KEPT
    for turn in reversed(output.turns):
        text = turn.output[-left:] if left > 0 else ""
        left -= len(text)
        turns.append(replace(turn, output=cleaned(text, _OUTPUT_KEPT)) if turn.output else turn)
    failure = harmless(output.failure[:_MESSAGE_KEPT])
    return Output(seat, turns[::-1], failure, cleaned(output.detail))
