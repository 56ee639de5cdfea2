"""All the files of a grading, and what the teacher should look into."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import frozen

from gamelobby.common.spreadsheets import as_csv
from gamelobby.common.text import harmless, some_of
from gamelobby.contest.classlist import ClassList

from . import feedback
from .joining import join
from .marks import NOTHING_HANDED_IN, Marked, marked, score_against
from .scheme import Scheme
from .sheets import ImportSheet, detail_rows, plain_rows
from .students import Student

_LONGEST_STEM = 50
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
"""Windows has no file of such a name."""


@frozen
class Grades:
    files: dict[str, bytes]
    """By path, with / between its parts: grades.csv, details.csv, notes.txt, feedback/NAME.html
    and gradescope/NAME/results.json. No user's text can lead a path out of its folder.
    """
    notes: list[str]
    """The lines of notes.txt."""
    pages: dict[str, str]
    """By a student's name, the path of their page of feedback."""


def grade(
    title: str, scheme: Scheme, students: Sequence[Student], listed: ClassList | None = None
) -> Grades:
    """`title` heads the column of grades. If the list has such a column, that one is filled."""
    given = [marked(student, scheme) for student in students]
    everyone: list[tuple[Marked, int | None]]
    notes: list[str]
    if listed is None:
        everyone, notes, rows = [(each, None) for each in given], [], plain_rows(title, given)
    else:
        everyone, notes = _in_order_of(listed, given, scheme)
        sheet = ImportSheet(title, scheme.total, listed)
        rows = sheet.rows({line: each for each, line in everyone if line is not None})
        notes += sheet.notes
    notes = list(map(harmless, (*notes, *_doubts(scheme, [each for each, _ in everyone]))))
    files, details, pages = {"grades.csv": as_csv(rows)}, [], {}
    for (each, line), stem in zip(everyone, _stems(everyone), strict=True):
        page = f"feedback/{stem}.html"
        files[page] = feedback.page(title, each)
        files[f"gradescope/{stem}/results.json"] = feedback.gradescope_results(each)
        details.append((each, line, page))
        if each.problem != NOTHING_HANDED_IN or each.student.name not in pages:
            pages[each.student.name] = page
    files["details.csv"] = as_csv(detail_rows(scheme, details))
    files["notes.txt"] = "".join(f"{note}\n" for note in notes).encode(errors="replace")
    return Grades(files, notes, pages)


def _in_order_of(
    listed: ClassList, given: list[Marked], scheme: Scheme
) -> tuple[list[tuple[Marked, int | None]], list[str]]:
    """Everyone with their line, and then those who join no row. With notes on those."""
    joined = join([each.student for each in given], listed)
    everyone: list[tuple[Marked, int | None]] = []
    for row in listed.rows:
        if row.line in joined.students:
            everyone.append((given[joined.students[row.line]], row.line))
        elif row.name and row.line not in joined.in_doubt:
            everyone.append((marked(Student(name=row.name), scheme), row.line))
    notes = []
    for place, why in sorted(joined.strays.items()):
        everyone.append((stray := given[place], None))
        notes.append(
            f"{stray.student.name}, with {stray.out_of} points, is not in grades.csv: {why}."
        )
    if notes:
        notes.append(
            'To join a hand-in to a row, add a column "hand-in" to the class list, and write '
            "the hand-in's name there."
        )
    if joined.in_doubt:
        notes.append(f"No grade is given on lines: {some_of(map(str, sorted(joined.in_doubt)))}.")
    return everyone, notes


def _doubts(scheme: Scheme, everyone: list[Marked]) -> Iterator[str]:
    students = [each.student for each in everyone]
    ran = [student for student in students if student.has_run]
    groups = {
        "Nothing was handed in by": [s for s in students if not (s.hand_in or s.failure)],
        "No bot could run for": [s for s in students if s.failure],
    }
    for baseline in scheme.baselines:
        unplayed = [s for s in ran if not score_against(s, baseline).games]
        groups[f"No game against {baseline} was played by"] = unplayed
    if scheme.needs_rank:
        groups["There is no rank for"] = [s for s in ran if s.rank is None]
    if scheme.penalty and scheme.penalty.period:
        marked_late = [s for s in ran if s.hand_in and s.hand_in.late_ms is None]
        groups[f"Marked late with no time, so counted as 1 {scheme.penalty.period}"] = marked_late
    for heading, group in groups.items():
        if group:
            yield f"{heading}: {some_of((student.name for student in group), 50)}."


def _stems(everyone: list[tuple[Marked, int | None]]) -> Iterator[str]:
    """Names for files, which differ even on a disk that ignores letter case."""
    uses: Counter[str] = Counter()
    for each, _ in everyone:
        name = unicodedata.normalize("NFKC", each.student.name)[:_LONGEST_STEM]
        stem = "".join(c if c == "-" or unicodedata.category(c)[0] in "LMN" else "_" for c in name)
        if not stem or _DEVICE.fullmatch(stem):
            stem += "_"
        uses[stem.casefold()] += 1
        yield stem if uses[stem.casefold()] == 1 else f"{stem}.{uses[stem.casefold()]}"
