"""What a student sees of a hosted tournament, and can ask of it. Nobody sees another's output."""

from gamelobby.common.layout import columns
from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted, some_of
from gamelobby.contest import course_words as words
from gamelobby.contest.course_replies import CourseInfo, Games, Outputs, Versions
from gamelobby.match.terms import Terms
from gamelobby.replies import Ok, Seated

from ..course_records import BASELINE, CourseGame, OutputRecord, VersionRecord, output_id
from ..courses.course import Course
from ..courses.describing import describe_game, describe_version
from ..courses.leases import Spar
from ..courses.work import Task
from ..outbox import Query
from .call_kinds import CourseCall, SparringCall
from .calls import Answer, Call
from .paging import page_of
from .registry import command
from .running import connected_runners
from .tournaments import find_entrant

_TESTS_WAITING = 3


@command("course TOURNAMENT", "Courses", repeatable=True)
def show_course(call: CourseCall, number: int) -> Answer:
    """Show a hosted tournament's deadlines as they are for you, its limits and its baselines."""
    course = call.courses.find(number)
    return course.once_loaded(lambda: describe_course(call, course))


def describe_course(call: Call, course: Course, news: str = "") -> CourseInfo:
    name_of, entrant = call.players.name_of, course.entrant_of(call.viewer)
    members = course.members.values() if call.may_organise else ()
    teams = {each.entrant: course.team_of(each.entrant) for each in members}
    baselines = course.versions_of(BASELINE) if call.may_organise else course.baselines.values()
    deadline, last = course.deadlines_of(entrant)
    reply = CourseInfo(
        info=course.tournament.describe(),
        zone=course.settings.zone,
        deadline_ms=deadline,
        late_ms=last if course.settings.late_ms else None,
        settings=course.settings.typed(),
        baselines=[
            describe_version(course, each) for each in baselines if each.status != "removed"
        ],
        points=course.settings.points,
        runners=connected_runners(call).total(),
        trials_waiting=len(course.waiting),
        is_settled=course.is_settled,
        is_archived=course.is_archived,
        team=[name_of(each) for each in team] if len(team := course.team_of(entrant)) > 1 else [],
        extensions={
            course.tournament.entrants[m.player].name: m.until_ms for m in members if m.until_ms
        },
        teams={
            course.tournament.entrants[lead].name: list(map(name_of, team))
            for lead, team in teams.items()
            if len(team) > 1
        },
        trouble=course.trouble if call.may_organise else "",
    )
    reply.message = news or words.course(reply)
    return reply


@command("versions TOURNAMENT [NAME] [page=N]", "Courses", repeatable=True)
def versions(call: CourseCall, number: int, name: str | None, page: int | None) -> Answer:
    """List your versions, the latest first, with their verdicts, ratings and scores against the
    baselines. An organiser can give a NAME, or * for the latest of every entrant.
    """
    course = call.courses.find(number)
    if name == "*" and call.may_organise:
        listed = [own[-1] for each in course.tournament.names if (own := course.versions_of(each))]
    else:
        listed = course.versions_of(_entrant(call, course, name))[::-1]
    shown, page, pages = page_of(listed, page, f"versions {number}")

    def reply() -> Versions:
        infos = [describe_version(course, each) for each in shown]
        return Versions(infos, page, pages, message=words.versions(infos, course.settings.zone))

    return course.once_loaded(reply)


@command("played TOURNAMENT [NAME] [only=WORD] [version=N] [page=N]", "Courses", repeatable=True)
def played(
    call: CourseCall,
    number: int,
    name: str | None,
    only: str | None,
    version: int | None,
    page: int | None,
) -> Answer:
    """List the games of your playing version, or of version N, the latest first. only= is losses,
    or a kind: trial, test, baseline or ranked. An organiser can give a NAME.
    """
    course = call.courses.find(number)
    own = _version(course, _entrant(call, course, name), version)
    if only not in (None, "losses", "trial", "test", "baseline", "ranked"):
        raise Refused("bad_argument", f"only= cannot be {quoted(str(only))}.", "help played")

    def is_wanted(game: CourseGame) -> bool:
        return only in (None, game.kind) or (only == "losses" and not game.points_of(own.id))

    def reply() -> Games:
        found = list(filter(is_wanted, reversed(course.scores.of(own.id))))
        shown, current, pages = page_of(found, page, f"played {number}")
        games = [describe_game(course, game, own) for game in shown]
        message = columns(words.games(games)) if games else "There are none yet."
        return Games(games, len(_tests_of(call, own)), current, pages, message=message)

    return course.once_loaded(reply)


@command("output TOURNAMENT MATCH", "Courses", repeatable=True)
def output(call: CourseCall, number: int, match_id: int) -> Answer:
    """Show what your bot printed in one of its games, how long each move took, and how it failed.
    An organiser sees that of both bots.
    """
    course = call.courses.find(number)

    def ask() -> Answer:
        game, entrant = course.scores.games.get(match_id), course.entrant_of(call.viewer)
        own = {version.id for version in course.versions_of(entrant)}
        seats = [s for s in (0, 1) if game and (call.may_organise or game.versions[s] in own)]
        if not seats:
            cause = f"Your bot has not played match {match_id} in tournament {number}."
            raise Refused("no_match", cause, f"played {number}")
        return Query(lambda archive: archive.outputs([output_id(match_id, s) for s in seats]), give)

    def give(found: list[OutputRecord]) -> Outputs:
        outputs = [each.output for each in found]
        return Outputs(outputs, message=words.outputs(outputs) if call.session.text else "")

    return course.once_loaded(ask)


@command("test TOURNAMENT BASELINE", "Courses")
def test(call: SparringCall, number: int, name: str) -> Ok:
    """Have your playing version play a baseline twice, now. These games count for nothing."""
    course, leases = _open_course(call, number), call.courses.leases
    own = _version(course, _entrant(call, course, None), None)
    if (baseline := course.baselines.get(name.casefold().removeprefix("house:"))) is None:
        known = f"It has: {some_of(course.baselines)}." if course.baselines else "It has none."
        raise Refused(
            "bad_argument", f"Tournament {number} has no baseline {quoted(name)}. {known}"
        )
    if len(_tests_of(call, own)) >= _TESTS_WAITING or not call.course_tests.spend(
        own.entrant, call.runtime.play_time()
    ):
        raise Refused("slow_down", "You have asked for many tests.", advice="Wait a minute.")
    seeding = f"test {call.runtime.fresh_id()}"
    leases.tests.append((course, Task("test", seeding, (own.id, baseline.id))))
    course.stir()
    return Ok(
        message=f"Version {own.number} is to play {baseline.name}. Try: played {number} only=test"
    )


@command("spar TOURNAMENT", "Courses")
def spar(call: SparringCall, number: int) -> Seated:
    """Open a private table at which you play your own bot. A runner seats it in a moment."""
    course = _open_course(call, number)
    own = _version(course, _entrant(call, course, None), None)
    call.capacity.check_doors()
    call.capacity.check_player_tables(call.player)
    call.capacity.check_server_tables(None, call.player)
    if not call.course_tests.spend(own.entrant, call.runtime.play_time()):
        raise Refused("slow_down", "You have asked for many tables.", advice="Wait a minute.")
    terms = course.tournament.terms
    private = Terms(terms.game, terms.options | {"private": True, "clock": "off"})
    table = call.seating.open_table(private, quick=False)
    call.seating.seat(table, call.player, 0)
    table.occupant(0).ready = True
    call.courses.leases.spars.append(Spar(course, own.id, table.id))
    message = f"You sit at table {table.id}. Version {own.number} of your bot is on its way."
    return Seated(table.id, 0, table.commitment, message=message)


def _open_course(call: CourseCall, number: int) -> Course:
    course = call.courses.to_change(number)
    if not connected_runners(call):
        raise Refused(
            "too_soon", "No runner is connected, to run your bot.", advice="Tell the organiser."
        )
    return course


def _tests_of(call: CourseCall, version: VersionRecord) -> list[Task]:
    return [task for _, task in call.courses.leases.tests if task.versions[0] == version.id]


def _entrant(call: Call, course: Course, name: str | None) -> int:
    if name is None:
        return course.entrant_of(call.viewer)
    if not call.may_organise:
        raise Refused("not_allowed", "Only an organiser gives a name.", f"versions {course.id}")
    return entrant_named(call, course, name)


def entrant_named(call: Call, course: Course, name: str) -> int:
    """By the name of a student or of a team."""
    account = call.accounts.named(name)
    if account and account.id in course.members:
        return course.entrant_of(account.id)
    return find_entrant(course.tournament, name)


def _version(course: Course, entrant: int, number: int | None) -> VersionRecord:
    own = course.versions_of(entrant)
    found = (
        course.playing.get(entrant)
        if number is None
        else next(iter(own[number - 1 : number]), None)
    )
    if found is None:
        cause = (
            "No version has passed its trial yet."
            if number is None
            else f"There is no version {number}."
        )
        raise Refused("no_match", cause, f"versions {course.id}")
    return found
