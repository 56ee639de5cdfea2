"""Runners: their tokens, and how they take work and bring back its results."""

import hmac
from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import DecodeError
from msgspec.json import decode

from gamelobby.common.layout import columns
from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.common.text import harmless
from gamelobby.contest.course_replies import BotInfo, Delivery, Job, Leased, RunnerInfo, Runners
from gamelobby.events import Bye
from gamelobby.match.terms import own_options
from gamelobby.replies import NewToken, Ok

from ..course_records import BASELINE, RunnerKey, RunnerKeyGone
from ..courses import delivery
from ..courses.course import Course
from ..courses.leases import LEASE_SECONDS, Lease
from ..identity import names
from ..identity.credentials import hash_token, make_runner_token
from ..outbox import Query, Work
from ..referee.plain_moves import OK
from .call_kinds import CourseCall, RunnerCall
from .calls import Answer, Call
from .registry import OPERATING, RUNNING, command
from .syntax import whole_number
from .tournaments import when_ready
from .uploads import take_upload


@command("runner LABEL [off]", OPERATING)
def runner(call: RunnerCall, label: str, off: str | None) -> Answer:
    """Make a token for the runners of one machine, in place of any with that label. Whoever has it
    can fetch every submission, and report results. With off, the token ends.
    """
    runtime, label = call.runtime, names.checked(label).casefold()
    if off is not None and off.casefold() != "off":
        raise Refused("bad_argument", "Only off can follow the label.", "runner LABEL off")

    def renew(keys: list[RunnerKey]) -> Ok:
        ended = [key.id for key in keys if key.label == label]
        if off and not ended:
            raise Refused("bad_argument", f"No runner's token is called {label}.", "runners")
        runtime.outbox.records += map(RunnerKeyGone, ended)
        for session in [each for each in call.sessions.runners if each.runner == label]:
            call.presence.dismiss(session, Bye("logged_out", "This runner's token has ended."))
        call.log_action("runner off" if off else "runner", label)
        if off:
            return Ok(message=f"The token of {label} has ended.")
        token = make_runner_token(runtime.environment.random_bytes)
        runtime.store(RunnerKey(runtime.fresh_id(), label, hash_token(token)))
        how = f"On that machine, run: gamelobby runner --server HOST:PORT --token {token}"
        return NewToken(token, message=f"It is shown only now.\n{how}")

    return Query(lambda archive: archive.runner_keys(), renew)


@command("runners", OPERATING, organising=True, repeatable=True)
def runners(call: Call) -> Answer:
    """List the runners' tokens, each with how many runners use it now."""

    def reply(keys: list[RunnerKey]) -> Runners:
        connected = connected_runners(call)
        listed = [
            RunnerInfo(label, connected[label]) for label in dict.fromkeys(k.label for k in keys)
        ]
        rows = [(each.label, f"{each.connected} connected") for each in listed]
        return Runners(listed, message=columns(rows) or "There are none. Try: runner LABEL")

    return Query(lambda archive: archive.runner_keys(), reply)


@command("lease [TEXT]", RUNNING)
def lease(call: RunnerCall, text: str | None) -> Answer:
    """Take the next job, if there is one. TEXT has the tournaments that you cannot play, and the
    word busy if you can seat no more bots against people.
    """
    _check_is_runner(call)
    courses, declined = call.courses, (text or "").split()
    skipped = set(map(whole_number, declined))
    if "busy" not in declined and (job := _spar(call, skipped)):
        return Leased(job)
    games = call.menu.games
    wanted = [
        c for c in courses.with_work() if c.id not in skipped and c.tournament.terms.game in games
    ]
    if unread := next((c for c in wanted if not (c.is_loaded and c.tournament.is_loaded)), None):
        return when_ready(unread.tournament, lambda: lease(call, text))
    if (
        call.capacity.doors_closed
        or (granted := courses.leases.grant(call.session, wanted)) is None
    ):
        for course in wanted:
            courses.tend(course)
        return Leased(None)
    granted.course.is_settled, task = False, granted.task
    return Leased(
        _job(
            call,
            granted.course,
            task.seeding,
            task.versions,
            lease=granted.id,
            kind=task.kind,
            firsts=task.firsts,
            is_retry=granted.is_retry,
        )
    )


@command("renew LEASE", RUNNING)
def renew(call: CourseCall, name: str) -> Ok:
    """Keep a lease for its time again."""
    _lease(call, name)
    return OK


@command("giveup LEASE TEXT", RUNNING)
def give_up(call: CourseCall, name: str, cause: str) -> Ok:
    """End a lease whose games cannot be played, for a cause that organisers are shown."""
    _fail(call, _lease(call, name), cause)
    return OK


@command("deliver LEASE", RUNNING)
def deliver(call: CourseCall, name: str) -> Answer:
    """End a lease with its games, which you have uploaded as JSON. They count once the server has
    replayed them.
    """
    data, held = take_upload(call), _lease(call, name)
    course, task = held.course, held.task

    def replay() -> Steps[Answer]:
        try:
            given = _decoded(data)
            game = call.menu.game(course.tournament.terms.game)
            matches = yield from delivery.replayed(course, task, game, given)
        except Refused as refusal:
            _fail(call, _lease(call, name), refusal.cause)
            raise

        def count_them() -> Ok:
            call.courses.leases.fulfil(_lease(call, name))
            is_decided = any(fixture.reason for fixture in task.fixtures)  # As by a withdrawal.
            if is_decided or course.is_frozen:
                raise Refused("stale", "Those games are no longer wanted.", "lease")
            games = list(zip(matches, given.games, strict=True))
            delivery.count(call.runtime, course, task, games, call.tables.match_ids)
            if task.kind == "trial":
                version = course.versions[task.versions[0]]
                call.courses.give_verdict(course, version, given.failure, given.detail)
            return OK

        return when_ready(course.tournament, count_them)

    return Work(replay())


def connected_runners(call: Call) -> Counter[str | None]:
    """By the label of their token."""
    return Counter(session.runner for session in call.sessions.runners)


def _decoded(data: bytes | None) -> Delivery:
    try:
        return decode(data or b"", type=Delivery)
    except (DecodeError, UnicodeError, RecursionError) as error:
        raise Refused("bad_argument", harmless(f"The upload is no delivery: {error}.")) from None


def _check_is_runner(call: Call) -> None:
    if not call.session.runner:
        raise Refused("not_allowed", "That is for runners.", advice="Log in with a runner's token.")


def _lease(call: CourseCall, name: str) -> Lease:
    _check_is_runner(call)
    return call.courses.leases.find(call.session, name)


def _fail(call: CourseCall, held: Lease, cause: str) -> None:
    call.courses.leases.fail(held, cause := harmless(cause[:500]))
    template = "{name} could not play for tournament {tournament}: {cause}"
    call.players.log("lease_failed", template, call.session, tournament=held.course.id, cause=cause)


def _spar(call: RunnerCall, skipped: set[int | None]) -> Job | None:
    """The bot plays as a guest that is made for it, and invited to its author's table."""
    spars = call.courses.leases.spars
    while wish := next((each for each in spars if each.course.id not in skipped), None):
        spars.remove(wish)
        if (table := call.tables.get(wish.table)) and None in table.seats:
            owner, version = wish.course.owner_of(wish.version), wish.course.versions[wish.version]
            guest, token = call.admission.add_guest(f"{owner[:15]}-v{version.number}")
            call.players.linger(guest, 10 * LEASE_SECONDS)
            table.invited.add(guest.id)
            fields = {"lease": "", "kind": "spar", "firsts": (), "is_retry": False}
            seeding = f"spar {table.id}"
            return _job(
                call, wish.course, seeding, [wish.version], table=table.id, token=token, **fields
            )
    return None


def _job(call: Call, course: Course, seeding: str, versions: Sequence[int], **fields: Any) -> Job:
    terms, stored = course.tournament.terms, course.tournament.record.settings
    game = call.menu.game(terms.game)
    seed = hmac.digest(stored["secret"].encode(), seeding.encode(), "sha256").hex()
    book = stored.get("book")
    return Job(
        seconds=LEASE_SECONDS,
        tournament=course.id,
        game=game.name,
        version=game.version,
        options=own_options(game, terms.options),
        clock=terms.options["clock"],
        limits=course.settings.limits,
        bots=tuple(_bot(course, version) for version in versions),
        seed=seed,
        opening=stored["openings"],
        line=book[int(seed, 16) % len(book)] if book else None,
        **fields,
    )


def _bot(course: Course, number: int) -> BotInfo:
    if (version := course.versions.get(number)) is None:
        return BotInfo(course.owner_of(number), number, house="easy")
    is_baseline = version.entrant == BASELINE
    return BotInfo(course.owner_of(number), number, version.sha256, version.house, is_baseline)
