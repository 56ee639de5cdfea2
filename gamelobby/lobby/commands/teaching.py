"""What an organiser does to a hosted tournament."""

from msgspec.structs import replace

from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted, some_of
from gamelobby.contest import course_words as words
from gamelobby.contest.course_replies import Change, Changes
from gamelobby.replies import AboutTournament, Ok

from ..course_records import ChangeRecord, CourseGame
from ..courses import settings
from ..courses.course import Course
from ..courses.describing import ranks_in, summary_of
from ..identity import names
from ..outbox import Query
from ..tournaments.news import tell
from .call_kinds import CourseCall, OrganiserCall
from .calls import Answer
from .coursework import describe_course, entrant_named
from .paging import page_of
from .registry import OPERATING, command
from .submitting import account_named
from .tournaments import admit, when_ready

_LARGEST_TEAM = 10


@command("arrange TOURNAMENT [option=value ...]", OPERATING, organising=True, repeatable=True)
def arrange(call: CourseCall, number: int, options: dict[str, str]) -> Answer:
    """Change a hosted tournament's deadline=, late= deadline and zone=, and its limits. A time is
    such as 2030-05-17T23:59, or now, or off. course lists the limits.
    """
    course = call.courses.to_change(number)
    if unknown := options.keys() - set(settings.NAMES):
        cause = (
            f"There is no setting {quoted(min(unknown))}. These are: {some_of(settings.NAMES, 20)}."
        )
        raise Refused("bad_argument", cause)
    course.configure(course.settings.changed(options, call.runtime.now_ms()))
    call.log_action("arrange", f"{number} {' '.join(options)}")
    return course.once_loaded(lambda: describe_course(call, course))


@command("extend TOURNAMENT NAME TIME", OPERATING, organising=True, repeatable=True)
def extend(call: CourseCall, number: int, name: str, time: str) -> Ok:
    """Give a student, with their team, a deadline of their own, or with off take it back. Their
    late deadline moves with it.
    """
    course = call.courses.to_change(number)
    entrant = entrant_named(call, course, name)
    until_ms = settings.moment(time, course.settings.zone, call.runtime.now_ms())
    if until_ms and until_ms < (course.settings.deadline_ms or 0):
        raise Refused("bad_argument", "That is before the deadline that everyone has.")
    course.set_member(entrant, entrant, until_ms)
    course.stir()
    news = f"has until {course.settings.spell(until_ms)}" if until_ms else "has no extension"
    message = f"{course.tournament.entrants[entrant].name} {news} in tournament {number}."
    tell(call.sessions, course.tournament, course.team_of(entrant), message)
    call.log_action("extend", f"{number} {name} {time}")
    return Ok(message=message)


@command("team TOURNAMENT NAME TEXT", OPERATING, organising=True, repeatable=True)
def team(call: CourseCall, number: int, name: str, text: str) -> Ok:
    """Make a team called NAME of the accounts in TEXT, with spaces between them. They share their
    versions, their place and their grade. Naming the team again adds members, or leaves them out.
    """
    course = call.courses.to_change(number)
    tournament, name = course.tournament, names.checked(name)
    members = {
        account.id: account.name
        for account in (account_named(call, n) for n in text.replace(",", " ").split())
    }
    if not 0 < len(members) <= _LARGEST_TEAM:
        raise Refused("bad_argument", f"A team has 1 to {_LARGEST_TEAM} members.")
    lead = _lead_of(course, members)
    holders = [
        p for p, taken in tournament.names.items() if names.folded(taken) == names.folded(name)
    ]
    holders += [account.id for account in call.accounts.names.resembling(name)]
    if not members.keys() >= set(holders):
        raise Refused("name_taken", f"The name {name} is taken.", advice="Choose another.")
    if not tournament.has(lead):
        admit(call, tournament, {lead: members[lead]})
    for gone in set(course.team_of(lead)) - members.keys():
        course.set_member(gone, gone, None)
        admit(call, tournament, {gone: call.players.name_of(gone)})
    extension = max((course.extension_of(each) or 0 for each in members), default=0)
    for member in members:
        course.set_member(member, lead, extension or None if member == lead else None)
        if member != lead and member in tournament.entrants:
            tournament.set_entrant(tournament.entrants[member], "left")
    tournament.entrants[lead].name = name
    tournament.set_entrant(tournament.entrants[lead], "entered")
    call.log_action("team", f"{number} {name}")
    return Ok(message=f"{name} is {some_of(members.values())}.")


def _lead_of(course: Course, members: dict[int, str]) -> int:
    """The member under whom the team is entered: the one, if any, who has a record already."""
    tournament = course.tournament
    is_drawn = not (tournament.is_ladder or tournament.status == "open")
    for member, name in members.items():
        if course.entrant_of(member) not in members:
            other = tournament.entrants[course.entrant_of(member)].name
            raise Refused("not_allowed", f"{name} is in the team {other}, with others.")
    settled = [
        member
        for member in members
        if course.versions_of(member)
        or course.team_of(member) != [member] == [course.entrant_of(member)]
        or (is_drawn and tournament.has(member))
    ]
    if len(settled) > 1:
        cause = f"{some_of(members[each] for each in settled)} each have a record already."
        raise Refused("not_allowed", cause, advice="Make teams before they submit.")
    return next(iter(settled or members))


@command("rerun TOURNAMENT MATCH", OPERATING, organising=True)
def rerun(call: CourseCall, number: int, match_id: int) -> Answer:
    """Have a match of a hosted tournament played again, with the other of its pair, and with the
    same opening and dice. The new results replace the old.
    """
    course = call.courses.to_change(number)
    return when_ready(
        course.tournament, lambda: _play_again(call, course, course.scores.games.get(match_id))
    )


def _play_again(call: CourseCall, course: Course, game: CourseGame | None) -> Ok:
    tournament = course.tournament
    if game is None or game.standing != "counts" or game.kind not in ("ranked", "baseline"):
        raise Refused(
            "no_match", "That is no match that counts in this tournament.", f"results {course.id}"
        )
    is_knockout = tournament.plan.format == "knockout" and game.fixture is not None
    is_past = (
        is_knockout and tournament.fixtures[(game.fixture or 0) - 1].round < tournament.record.round
    )
    if is_past:
        raise Refused("not_allowed", f"Tournament {course.id} has gone on to a later round.")
    if not all(course.versions[each].size or course.versions[each].house for each in game.versions):
        raise Refused("not_allowed", "One of its bots has been deleted.")
    count = call.courses.appeals.play_again(course, game)
    call.log_action("rerun", f"{course.id} {game.id}")
    return Ok(message=f"Games to be played again: {count}. Try: changes {course.id}")


@command("changes TOURNAMENT [page=N]", "Courses", repeatable=True)
def changes(call: CourseCall, number: int, page: int | None) -> Answer:
    """List the appeals and the late work that touch you, each with how you stood before and stand
    now. An organiser sees everyone's.
    """
    course, viewer = call.courses.find(number), call.viewer

    def reply(found: list[ChangeRecord]) -> Changes:
        own = [
            each for each in found if call.may_organise or each.entrant == course.entrant_of(viewer)
        ]
        shown, current, pages = page_of(own[::-1], page, f"changes {number}")
        ranks, entrants = ranks_in(course), course.tournament.entrants
        listed = [
            Change(
                c.made_ms,
                entrants[c.entrant].name,
                c.text,
                c.before,
                summary_of(course, c.entrant, ranks),
            )
            for c in shown
        ]
        return Changes(listed, current, pages, message=words.changes(listed, course.settings.zone))

    return when_ready(
        course.tournament, lambda: Query(lambda archive: archive.changes(number), reply)
    )


@command("copy TOURNAMENT", OPERATING, organising=True)
def copy(call: OrganiserCall, number: int) -> AboutTournament:
    """Open a hosted tournament like this one, for another class: with its game, limits, openings,
    baselines and points, but with no entrants or deadlines.
    """
    old = call.courses.find(number)
    kept = ("format", "games", "rounds", "rest", "entry", "openings", "book", "name")
    stored = {name: value for name, value in old.tournament.record.settings.items() if name in kept}
    stored["hosted"] = replace(old.settings, deadline_ms=None, late_ms=None).as_stored()
    tournament = call.director.open(
        old.tournament.terms, stored | {"secret": call.tables.fresh_seed()}
    )
    course = call.courses.add(tournament)
    for place, each in enumerate(old.baselines.values(), 1):
        course.save(replace(each, id=call.runtime.fresh_id(), tournament=course.id, number=place))
    call.log_action("copy", f"{number} {course.id}")
    message = f"Tournament {course.id} is open. Try: arrange {course.id} deadline=2030-05-17T23:59"
    return AboutTournament(tournament.describe(), message=message)


@command("archive TOURNAMENT [on|off]", OPERATING, organising=True, repeatable=True)
def archive(call: CourseCall, number: int, switch: str | None) -> Ok:
    """Close a hosted tournament that is over: all of it can still be read, but nothing changes.
    With off, it takes appeals again.
    """
    course, is_wanted = call.courses.find(number), switch != "off"
    if is_wanted and not course.is_frozen and not (course.tournament.is_over and course.is_settled):
        cause = f"Tournament {number} is not over, or has games left to play."
        raise Refused("too_soon", cause, f"arrange {number} deadline=now late=off")
    course.tournament.set_settings(is_archived=is_wanted)
    call.log_action("archive" if is_wanted else "archive off", number)
    return Ok(message=f"Tournament {number} is {'archived' if is_wanted else 'open to appeals'}.")
