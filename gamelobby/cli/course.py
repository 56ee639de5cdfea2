"""`gamelobby grades` and `gamelobby archive`, for a hosted tournament on a running server."""

import argparse
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec.json import encode, format

from gamelobby.client import Lobby
from gamelobby.common.files import CLASS_LIST, Unreadable, read_bytes
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.common.writing import write_whole
from gamelobby.contest.course_replies import Graded

from . import arguments, files, reports
from .organising import OPERATOR_HELP, check_operator, visit_as_operator


def declare(commands: Any) -> None:
    grades = arguments.add_command(
        commands["grades"],
        _grades,
        "Write a hosted tournament's grades as they stand: grades.csv for a gradebook, "
        "Gradescope's results, and a page of feedback for each student.",
    )
    add = grades.add_argument
    add("--points", metavar="RULES", help="first set these, such as '100 for 70%% against medium'")
    add("--class", dest="list", type=Path, metavar="CLASS.csv", help="keep its rows and columns")
    add("--column", action="append", default=[], metavar="HEADING", help="where its names are")
    arguments.add_encoding(grades)
    add("-o", "--output", type=Path, default=Path("grades"), metavar="FOLDER", help="or: grades")
    archive = arguments.add_command(
        commands["archive"],
        _archive,
        "Close a hosted tournament that is over, and write one zip with its settings, standings, "
        "grades, every submission and every game that counts. The server keeps it all too.",
    )
    archive.add_argument("-o", "--output", type=Path, metavar="FILE", help="or: course-ID.zip")
    for parser in (grades, archive):
        parser.add_argument("tournament", type=arguments.count, metavar="ID")
        parser.add_argument("--operator", metavar="NAME", help=OPERATOR_HELP)
        arguments.add_server(parser)


def _grades(args: argparse.Namespace) -> int:
    check_operator(args)
    try:
        listed = read_bytes(args.list, CLASS_LIST) if args.list else None
    except Unreadable as error:
        raise Refused("bad_argument", harmless(f"{args.list} {error}.")) from error
    with visit_as_operator(args, "no grades were written") as lobby:
        if args.points:
            print(
                harmless(
                    lobby.operate("points", args.tournament, " ; ".join(args.points.splitlines()))
                )
            )
        if listed is not None:
            lobby.upload(listed)
        # A heading is matched without its spaces.
        columns = ["".join(heading.split()) for heading in args.column] or None
        options = {"column": columns, "encoding": args.encoding}
        graded = lobby._question(Graded, "grades", args.tournament, **options)
        made = dict(_unzipped(lobby.fetch("grades")))
    try:
        for name, content in made.items():
            (args.output / name).parent.mkdir(parents=True, exist_ok=True)
            write_whole(args.output / name, content)
    except OSError as error:
        cause = f"{args.output} cannot be written: {error.strerror}."
        raise Refused("bad_argument", harmless(cause)) from error
    where = f"The grades are in {args.output / 'grades.csv'}, with the feedback beside it."
    print("\n".join(map(harmless, [*graded.remarks, where])))
    return 0


def _archive(args: argparse.Namespace) -> int:
    check_operator(args)
    target = args.output or Path(f"course-{args.tournament}.zip")
    with (
        files.saving(target, 0o600) as file,
        visit_as_operator(args, "nothing was archived") as lobby,
        ZipFile(file, "w", ZIP_DEFLATED) as packed,
    ):
        lobby.operate("archive", args.tournament)
        for name, content in _everything(lobby, args.tournament):
            packed.writestr(name, content)
    print(harmless(f"Tournament {args.tournament} is archived, and all of it is in {target}."))
    return 0


def _everything(lobby: Lobby, number: int) -> Iterator[tuple[str, bytes]]:
    course, table = lobby.course(number), lobby.standings(number)
    results = lobby.results(number)
    yield from reports.contents(
        table.standings, results, {"info": table.info, "marks": table.marks}
    )
    handed_in = (each for row in table.standings for each in lobby.versions(number, row.name))
    versions, changes = [*course.baselines, *handed_in], lobby.changes(number)
    yield (
        "course.json",
        format(encode({"course": course, "versions": versions, "changes": changes})),
    )
    if course.points:
        lobby._question(Graded, "grades", number)
        yield from ((f"grades/{name}", data) for name, data in _unzipped(lobby.fetch("grades")))
    for version in (each for each in versions if each.size):
        name = f"submissions/{version.owner.replace(':', '-')}/version-{version.number}.zip"
        yield name, lobby.fetch(version.id)
    for match in filter(None, (each.match for each in results)):
        yield f"games/game-{match}.json", encode(lobby.export(match))
        yield f"output/game-{match}.json", encode(lobby.output(number, match))


def _unzipped(data: bytes) -> Iterator[tuple[str, bytes]]:
    with ZipFile(BytesIO(data)) as packed:
        for name in packed.namelist():
            if not (Path(name).anchor or ".." in Path(name).parts):
                yield name, packed.read(name)
