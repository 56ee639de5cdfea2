"""The part of `gamelobby contest` that meets baselines and gives grades."""

import argparse
import csv
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from attrs import frozen

from gamelobby.arena.baselines import Baseline
from gamelobby.arena.contests import Contest
from gamelobby.arena.records import unwritable
from gamelobby.arena.students import students_of
from gamelobby.bots.submissions import Submission
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless, quoted, some_of
from gamelobby.common.writing import write_whole
from gamelobby.contest import classlist
from gamelobby.contest.course_sites import Site, lateness_in
from gamelobby.contest.grading import Scheme, Student, grade, parse_scheme
from gamelobby.contest.grading.joining import Joined, join
from gamelobby.match.clocks import parse_ms
from gamelobby.rules.hosting import LEVELS

from .arguments import Between
from .class_lists import read_class_list

_MOST_GAMES = 1000
_NEED_POINTS = {"list": "--class", "title": "--title", "deadline": "--deadline", "late": "--late"}
_NO_BOT = "is neither a .py file, a notebook, a zip nor a folder"


def add_grading(parser: Any) -> None:
    add = parser.add_argument_group("grades").add_argument
    add(
        "--points",
        metavar="TEXT",
        help="the rules, such as: 30 for 70%% against medium; 20 for rank; -10%% for each day late",
    )
    add("--baseline", action="append", default=[], metavar="BOT", help="one that all must meet")
    games = Between(1, _MOST_GAMES)
    add("--baseline-games", type=games, default=20, metavar="N", help="against each; default: 20")
    add("--class", dest="list", type=Path, metavar="CLASS.csv", help="keep its rows and columns")
    add("--column", action="append", default=[], metavar="HEADING", help="where its names are")
    add("--encoding", metavar="NAME", help="of a class list that is not Unicode or Western")
    add("--title", metavar="TEXT", help="of the assignment in the gradebook; default: GAME bot")
    add(
        "--deadline",
        type=_deadline,
        metavar="TIME",
        help="such as '2031-05-01 23:59', for a download that has times, as Blackboard's does",
    )
    add(
        "--late",
        type=_lateness,
        action="append",
        default=[],
        metavar="NAME=TIME",
        help="how late a submission was, such as ann=2d; 0 excuses it. It is remembered",
    )


@frozen
class Grading:
    title: str
    scheme: Scheme
    listed: classlist.ClassList | None
    deadline: datetime | None

    def doubts(self, contest: Contest, submissions: Sequence[Submission]) -> Iterator[str]:
        """What is better known before the games than after them."""
        if self.listed:
            for place, why in _joined(submissions, self.listed).strays.items():
                yield f"{submissions[place].name} joins no row of the class list: {why}."
        has_times = any(each.time for each in submissions)
        has_marks = any(each.identity.site is Site.CANVAS for each in submissions)
        is_known = has_marks or contest.progress.late_ms or self._late_by_worksheet(submissions)
        if self.deadline and not has_times:
            yield "No hand-in has a time, so --deadline does nothing. Give --late NAME=TIME."
        elif self.scheme.penalty and has_times and not self.deadline:
            yield "Without --deadline, the times of these hand-ins make none of them late."
        elif self.scheme.penalty and not (has_times or is_known):
            yield "Nothing here says who was late, so nobody is. Give --late NAME=TIME."

    def write(
        self, contest: Contest, submissions: Sequence[Submission], strays: Sequence[str]
    ) -> list[str]:
        """Write the folder `grades`, in place of any earlier one. The result is what to print."""
        late_ms = {each.name: self._late_by_download(each) for each in submissions}
        late_ms |= self._late_by_worksheet(submissions) | contest.progress.late_ms
        students = students_of(contest, submissions, late_ms)
        students += self._with_only_strays(students, strays)
        grades, folder = grade(self.title, self.scheme, students, self.listed), contest.folder
        folder /= "grades"
        before = _points_in(folder)
        try:
            for part in ("feedback", "gradescope"):
                shutil.rmtree(folder / part, ignore_errors=True)
            for name, content in grades.files.items():
                (file := folder / name).parent.mkdir(parents=True, exist_ok=True)
                (write_whole if file.parent == folder else Path.write_bytes)(file, content)
        except OSError as error:
            raise unwritable(folder, error) from error
        now = _points_in(folder)
        moved = [f"{n} {before[n]} -> {now[n]}" for n in now if before.get(n, now[n]) != now[n]]
        return [
            *grades.notes,
            *[f"Grades that have changed: {some_of(moved, 50)}."] * bool(moved),
            f"grades.csv, details.csv and each student's feedback are in {folder}",
        ]

    def _late_by_download(self, submission: Submission) -> int | None:
        """The deadline is on the clock of the course site that gave the submission its time."""
        if submission.time and self.deadline:
            return max(0, (submission.time - self.deadline) // timedelta(milliseconds=1))
        return None if submission.is_late else 0

    def _late_by_worksheet(self, submissions: Sequence[Submission]) -> dict[str, int]:
        """Moodle's download does not say who was late, but its grading worksheet does."""
        if not (listed := self.listed) or listed.site is not Site.MOODLE_WORKSHEET:
            return {}
        places = _joined(submissions, listed).students
        rows = zip(listed.rows, listed.by_heading(listed.rows), strict=True)
        return {
            submissions[places[row.line]].name: lateness_in(cells)
            for row, cells in rows
            if row.line in places
        }

    def _with_only_strays(self, students: list[Student], strays: Sequence[str]) -> list[Student]:
        """Those of the list whose one file, such as ann.java, is no submission."""
        if self.listed is None:
            return []
        by_name = {Path(file).stem: file for file in strays}
        others = [Student(name=n, failure=f"{file} {_NO_BOT}.") for n, file in by_name.items()]
        joined, rows = join(students, self.listed), join(others, self.listed).students
        taken = joined.students.keys() | joined.in_doubt
        return [others[place] for place in sorted({rows[line] for line in rows.keys() - taken})]


def read_grading(args: argparse.Namespace) -> Grading | None:
    if args.list is None and (args.column or args.encoding):
        flag = "--column" if args.column else "--encoding"
        raise Refused("bad_argument", f"{flag} goes with --class.")
    if args.points is None:
        if given := [flag for name, flag in _NEED_POINTS.items() if getattr(args, name)]:
            raise Refused("bad_argument", f"{given[0]} goes with --points.")
        return None
    scheme = parse_scheme(args.points)
    listed = read_class_list(args.list, args, tidy=False) if args.list else None
    return Grading((args.title or "").strip() or f"{args.game} bot", scheme, listed, args.deadline)


def read_baselines(args: argparse.Namespace, game: str, grading: Grading | None) -> list[Baseline]:
    """A house bot that a rule names needs no flag. Raises LoadError."""
    baselines: dict[str, Baseline] = {}
    for text in dict.fromkeys(args.baseline):
        baseline = Baseline.named(f"house:{text}" if text in LEVELS else text, game)
        if baselines.setdefault(baseline.name, baseline) is not baseline:
            raise Refused("bad_argument", harmless(f"Two baselines are called {baseline.name}."))
    for name in grading.scheme.baselines if grading else ():
        if name not in baselines and name not in LEVELS:
            known = some_of(dict.fromkeys((*baselines, *LEVELS)))
            cause = f"No baseline is called {quoted(name)}. Give --baseline, or name one of"
            raise Refused("bad_argument", harmless(f"{cause}: {known}."))
        baselines[name] = baselines.get(name) or Baseline.named(f"house:{name}", game)
    return list(baselines.values())


def _joined(submissions: Sequence[Submission], listed: classlist.ClassList) -> Joined:
    return join([Student(name=each.name, identity=each.identity) for each in submissions], listed)


def _points_in(folder: Path) -> dict[str, str]:
    """By name. A teacher may have changed or removed the file, which costs only a remark."""
    with (
        suppress(OSError, ValueError, KeyError, csv.Error),
        (folder / "details.csv").open(encoding="utf-8-sig", newline="") as file,
    ):
        return {row["name"]: row["points"] for row in csv.DictReader(file)}
    return {}


def _deadline(text: str) -> datetime:
    """One that names only a day or a minute lasts until that is over."""
    for form, rest in (("%Y-%m-%d %H:%M", {}), ("%Y-%m-%d", {"hour": 23, "minute": 59})):
        with suppress(ValueError):
            named = datetime.strptime(text.strip().replace("T", " "), form)
            return named.replace(second=59, **rest)  # type: ignore[arg-type]
    raise argparse.ArgumentTypeError(f"a deadline is like '2031-05-01 23:59', not {quoted(text)}")


def _lateness(text: str) -> tuple[str, int]:
    name, _, time = text.rpartition("=")
    if not name or len(time) > 12 or (ms := parse_ms(time.casefold(), "d")) is None:
        raise argparse.ArgumentTypeError(f"write it like ann=2d or ann=3h, not {quoted(text)}")
    return name, ms
