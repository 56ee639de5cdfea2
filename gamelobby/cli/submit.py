"""`gamelobby submit`: hand a bot in to a hosted tournament, and wait for its verdict."""

import argparse
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED

from gamelobby import client
from gamelobby.bots.downloads import open_download
from gamelobby.bots.output import as_text, indented
from gamelobby.bots.submissions import Submission
from gamelobby.client import Lobby
from gamelobby.common.archives import zipped
from gamelobby.common.files import MIB, Limit, Unreadable, read_bytes
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.contest.course_replies import CourseInfo, Submitted, VersionInfo
from gamelobby.contest.course_sites import lateness_in
from gamelobby.contest.grading import Student
from gamelobby.contest.grading.joining import join

from . import arguments
from .class_lists import read_class_list
from .organising import OPERATOR_HELP, visit_as_operator

_POLL_SECONDS = 0.25


def declare(commands: Any) -> None:
    parser = arguments.add_command(
        commands["submit"],
        _submit,
        "Hand in a bot to a hosted tournament, and enter it. This waits until the server has built "
        "the bot and tried it in a match, and exits with 1 if that fails. A version that fails "
        "leaves your last good one playing.",
    )
    add = parser.add_argument
    add("path", type=Path, metavar="PATH", help="a file, a folder, a zip or a notebook")
    add("--tournament", type=arguments.count, required=True, metavar="ID")
    arguments.add_server(parser)
    organisers = parser.add_argument_group("for organisers")
    organisers.add_argument("--operator", metavar="NAME", help=OPERATOR_HELP)
    whose = organisers.add_mutually_exclusive_group().add_argument
    whose("--for", dest="student", metavar="NAME", help="hand in for a student, at any time")
    whose("--baseline", metavar="NAME", help="make it a baseline, which no student can fetch")
    whose(
        "--class",
        dest="list",
        type=Path,
        metavar="CLASS.csv",
        help="PATH is a course site's download: hand in for each student on this list",
    )
    parser.set_defaults(column=[])
    arguments.add_encoding(organisers)
    organisers.add_argument("--late", action="store_true", help="with --for: it is a day late")


def _submit(args: argparse.Namespace) -> int:
    if not (args.token or args.operator):
        raise Refused("bad_argument", "Give --token and the token that your teacher gave you.")
    if args.late and not args.student:
        raise Refused("bad_argument", "--late goes with --for.")
    with visit_as_operator(args, "nothing was handed in") as lobby:
        course = lobby.course(args.tournament)
        if args.list:
            return _submit_for_class(lobby, course, args)
        request = ("baseline", args.baseline) if args.baseline else ("submit", args.student)
        hand_in = Submission(args.path.resolve().stem, args.path)
        reply = _send(lobby, course, hand_in, (*request, "late" if args.late else None))
        print(harmless(reply.message), flush=True)
        if not course.runners and reply.version.status == "waiting":
            print("No runner is connected just now. It is kept, even if you stop waiting.")
        version = _verdict_on(lobby, args.tournament, reply.version, args.student, args.baseline)
    print(as_text(_in_words(version)))
    return int(version.status != "good")


def _submit_for_class(lobby: Lobby, course: CourseInfo, args: argparse.Namespace) -> int:
    """Running it again hands in only what has changed, or has failed."""
    listed, sent, problems = read_class_list(args.list, args, tidy=False), [], list[str]()
    accounts = {row.line: row.name for row in listed.rows}
    lateness = dict(zip(accounts, map(lateness_in, listed.by_heading(listed.rows)), strict=True))
    with open_download(args.path, others=[args.list.name]) as download:
        hand_ins = download.hand_ins
        joined = join([Student(name=h.name, identity=h.identity) for h in hand_ins], listed)
        problems += (f"{hand_ins[place].name}: {why}." for place, why in joined.strays.items())
        problems += (f"{name}: that is nobody's hand-in." for name in download.strays)
        for line, place in joined.students.items():
            account, hand_in = accounts[line], hand_ins[place]
            try:
                request = "submit", account, "late" if hand_in.is_late or lateness[line] else None
                sent.append((account, _send(lobby, course, hand_in, request).version))
            except (Refused, client.Refused) as refusal:
                problems.append(f"{account}: {refusal}")
    for account, version in sent:
        verdict = _verdict_on(lobby, course.info.tournament, version, account)
        print(harmless(_in_words(verdict)[-1]), flush=True)
    if missing := [name for line, name in accounts.items() if line not in joined.students]:
        print(harmless(f"Nothing was found for: {', '.join(missing)}."))
    for problem in problems:
        print(harmless(f"Not handed in: {problem}"), file=sys.stderr)
    return int(bool(problems))


def _send(
    lobby: Lobby, course: CourseInfo, hand_in: Submission, request: Sequence[str | None]
) -> Submitted:
    """`request` is the command's verb, and its words after the tournament."""
    try:
        name, data = _packed(hand_in, course)
    except (Unreadable, OSError) as error:
        cause = f"cannot be read: {error.strerror}" if isinstance(error, OSError) else error
        raise Refused("bad_argument", harmless(f"{hand_in.path} {cause}.")) from error
    lobby.upload(data)
    lobby.attach(harmless(name))
    verb, *words = request
    return lobby._question(Submitted, str(verb), course.info.tournament, *words, bytes=len(data))


def _verdict_on(
    lobby: Lobby,
    number: int,
    version: VersionInfo,
    student: str | None,
    baseline: str | None = None,
) -> VersionInfo:
    while version.status == "waiting":
        time.sleep(_POLL_SECONDS)
        listed = lobby.course(number).baselines if baseline else lobby.versions(number, student)
        if not (found := [each for each in listed if each.id == version.id]):
            raise Refused("stale", "Later versions have taken its place.")
        version = found[0]
    return version


def _in_words(version: VersionInfo) -> list[str]:
    what = f"Version {version.number} of {version.owner}"
    if version.owner.startswith("baseline:"):
        what = f"The baseline {version.name}"
    if version.status == "good":
        return [f"{what} has passed its trial{', and now plays' * version.is_playing}."]
    return [*indented(version.detail), f"{what} has failed its trial: it {version.message}"]


def _packed(hand_in: Submission, course: CourseInfo) -> tuple[str, bytes]:
    """A lone file goes as it is. What is too large is refused before it is read."""
    upload = Limit("a submission here", course.settings["upload"] * MIB)
    hand_in.path.stat()
    files = hand_in.files()
    if not files:
        raise Unreadable("has no file in it")
    if len(files) > (most := course.settings["files"]):
        raise Unreadable(f"has {len(files):,} files, and a submission here is limited to {most:,}")
    upload.check(sum(source.stat().st_size for _, source in files))
    contents = {place.as_posix(): read_bytes(source, upload) for place, source in files}
    if len(contents) == 1:
        return next(iter(contents.items()))
    return f"{hand_in.name}.zip", zipped(contents, ZIP_DEFLATED)
