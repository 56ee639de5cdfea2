"""The two spreadsheets: the one that a course site imports, and the teacher's own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from html import escape

from gamelobby.common.text import quoted, some_of
from gamelobby.contest.classlist import ClassList
from gamelobby.contest.course_sites import Site, heading_key, says_who

from .feedback import in_one_line
from .marks import Marked, percent_of, score_against
from .scheme import Scheme, spelled

_SITES_SUFFIX = re.compile(r" ?(\((\d+|Real)\)|\[Total Pts:[^\[]*)$", re.IGNORECASE)
"""What Canvas, Moodle and Blackboard add to the title of an assignment."""
_STATED_TOTAL = re.compile(r"\[Total Pts: (?:up to )?([0-9.,]+)")
_IGNORED_BY_CANVAS = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade)")
_NO_GRADE = ("", "-")


class ImportSheet:
    """A class list with one column of grades. Canvas would take any other for an assignment."""

    def __init__(self, title: str, total: Decimal, listed: ClassList) -> None:
        self.notes: list[str] = []
        self._listed, self._headings = listed, list(listed.headings)
        keys = list(map(heading_key, listed.headings))
        # `gamelobby accounts` puts these before a list's own columns, and a token is a password.
        self._left_out = {0, 1} if keys[:2] == ["account", "token"] else set()
        unwanted = ("token", "handin") if listed.site is Site.CANVAS else ("token",)
        self._left_out |= {place for place, key in enumerate(keys) if key in unwanted}
        self._comments = keys.index("feedbackcomments") if "feedbackcomments" in keys else None
        self._column = self._column_for(title, keys)
        self._total = total
        if self._column == len(keys):
            self._headings.append(title)
            if listed.site is Site.CANVAS and (words := _IGNORED_BY_CANVAS.search(title)):
                self.notes.append(f"Canvas ignores a column whose title has {quoted(words[0])}.")
        else:
            self._compare_totals()

    def rows(self, by_line: Mapping[int, Marked]) -> Iterator[list[str]]:
        """A row that has no entry in `by_line` stays as it was."""
        listed, is_new = self._listed, self._column == len(self._listed.headings)
        yield self._kept(self._headings)
        for row in sorted((*listed.rows, *listed.skipped), key=lambda row: row.line):
            cells = [*row.cells[: len(listed.headings)], *[""] * is_new]
            marked = by_line.get(row.line)
            if marked is None:
                if is_new and _gives_totals(cells):
                    cells[self._column] = spelled(self._total)
            elif _has_tried(marked) or cells[self._column] in _NO_GRADE:
                cells[self._column] = spelled(marked.points)
                if self._comments is not None:  # Moodle reads them as HTML.
                    cells[self._comments] = escape(in_one_line(marked), quote=False)
            yield [*self._kept(cells), *row.cells[len(listed.headings) :]]

    def _kept(self, cells: list[str]) -> list[str]:
        return [cell for place, cell in enumerate(cells) if place not in self._left_out]

    def _column_for(self, title: str, keys: list[str]) -> int:
        if self._listed.site is Site.MOODLE_WORKSHEET:
            return keys.index("grade")
        headings = self._listed.headings
        places = [place for place, heading in enumerate(headings) if _is_for(title, heading)]
        if len(places) > 1:
            fitting = some_of(quoted(headings[place]) for place in places)
            self.notes.append(f"The title fits each of {fitting}. The first has the grades.")
        return places[0] if places else len(keys)

    def _compare_totals(self) -> None:
        listed, heading = self._listed, self._headings[self._column]
        stated = [row.cells[self._column] for row in listed.skipped if _gives_totals(row.filled)]
        stated += _STATED_TOTAL.findall(heading)
        stated += (cells.get("maximumgrade", "") for cells in listed.by_heading(listed.rows[:1]))
        for text in stated:
            is_number = re.fullmatch(r"[0-9]+([.,][0-9]{1,5})?", text)
            if is_number and Decimal(text.replace(",", ".")) != self._total:
                self.notes.append(
                    f"{quoted(heading)} is out of {text} in the class list, but the rules give "
                    f"{spelled(self._total)} points. The grades are not scaled."
                )


def plain_rows(title: str, everyone: Sequence[Marked]) -> Iterator[list[str]]:
    """In place of an `ImportSheet`, where there is no class list."""
    yield ["name", title]
    yield from ([each.student.name, spelled(each.points)] for each in everyone)


def detail_rows(
    scheme: Scheme, everyone: Sequence[tuple[Marked, int | None, str]]
) -> Iterator[list[object]]:
    """`everyone` has each one's line in the class list, and the name of their files."""
    rules = map(str, filter(None, (*scheme.awards, scheme.penalty)))
    yield [
        *("name", "line in the list", "team", "points"),
        *(f"points: {rule}" for rule in rules),
        *(f"% against {baseline}" for baseline in scheme.baselines),
        *("rank", "hand-in", "time", "late", "hash", "problem", "remarks", "feedback"),
    ]
    for marked, line, file in everyone:
        student, hand_in = marked.student, marked.student.hand_in
        scores = (score_against(student, baseline) for baseline in scheme.baselines)
        handed: tuple[object, ...] = ("",) * 4
        if hand_in:
            is_late = hand_in.late_ms is None or hand_in.late_ms > 0
            handed = hand_in.label, hand_in.time, is_late, hand_in.digest
        yield [
            *(student.name, line, student.team, spelled(marked.points)),
            *(spelled(mark.points) for mark in marked.marks),
            *(spelled(percent_of(score)) if score.games else "" for score in scores),
            *(student.rank, *handed, marked.problem, " ".join(student.remarks), file),
        ]


def _is_for(title: str, heading: str) -> bool:
    bare = _SITES_SUFFIX.sub("", heading[:1000]).casefold()
    # Moodle puts the kind of an activity first, as in "Assignment: Lab 1 (Real)".
    titles = heading.casefold(), bare, bare.partition(": ")[2]
    return title.casefold() in titles and not says_who(heading)


def _gives_totals(cells: list[str]) -> bool:
    return any(heading_key(cell) in ("pointspossible", "points") for cell in cells[:3])


def _has_tried(marked: Marked) -> bool:
    """Whoever has not may have been excused, or graded by hand, which a 0 must not overwrite."""
    return bool(marked.student.hand_in or marked.student.failure)
