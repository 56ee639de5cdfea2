"""What one student is told: as a page that needs no other file, and as Gradescope's results."""

from collections.abc import Iterator
from html import escape

from msgspec.json import encode, format

from gamelobby.common.text import harmless

from .marks import Marked, percent_of
from .scheme import spelled
from .students import Loss, Student

_MOST_OUTPUT = 20_000
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif; }
body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; padding: .3rem .8rem .3rem 0; border-bottom: 1px solid #8886; }
tr > :nth-child(2) { white-space: nowrap; }
pre { background: #8882; padding: .8rem; overflow-x: auto; line-height: 1.25; }
pre:not(.board) { white-space: pre-wrap; }
h1 { font-size: 1.6rem; }
h1, h2, h3 { line-height: 1.25; }
</style>"""


def page(title: str, marked: Marked) -> bytes:
    student = marked.student
    parts = [
        _HEAD,
        _element("title", f"{title}: {student.name}"),
        "<main>",
        _element("h1", f"{title}: {student.name}"),
        _element("h2", f"{marked.out_of} points"),
        "<table><tr><th>Rule<th>Points<th>Why",
        *(
            "<tr>" + "".join(_element("td", cell) for cell in (m.rule, spelled(m.points), m.reason))
            for m in marked.marks
        ),
        "</table>",
    ]
    if marked.problem:
        parts += ["<h2>Why no bot ran</h2>", _element("pre", marked.problem)]
    if facts := list(_facts(student)):
        parts += ["<h2>Your bot</h2>"]
        parts += (_element("pre" if "\n" in fact else "p", fact) for fact in facts)
    if student.losses:
        parts += ["<h2>Some matches that it lost</h2>"]
    for loss in student.losses:
        parts += [_element("h3", _heading(loss)), _element("p", loss.reason)]
        for label, text in _exhibits(loss):
            # A board's rows must not wrap, so a wide one scrolls, also by the keyboard.
            attributes = ' class="board" tabindex="0"' * (text is loss.board)
            parts += [_element("p", label), _element("pre", text, attributes)]
    return "\n".join([*parts, "</main>\n"]).encode(errors="replace")


def gradescope_results(marked: Marked) -> bytes:
    """Gradescope reads an output as HTML unless it is told that it is text."""
    student = marked.student
    paragraphs = [marked.problem, *_facts(student)]
    for loss in student.losses:
        paragraphs.append(f"{_heading(loss)}: {loss.reason}")
        paragraphs += (f"{label}\n{text}" for label, text in _exhibits(loss))
    tests = [
        {
            "name": _plain(mark.rule),
            "name_format": "text",
            "score": float(mark.points + 0),
            "max_score": float(mark.most),
            "output": _plain(mark.reason),
            "output_format": "text",
        }
        for mark in marked.marks
    ]
    results = {
        "score": float(marked.points),
        "output": _plain("\n\n".join(filter(None, paragraphs))),
        "output_format": "text",
        "tests": tests,
    }
    return format(encode(results)) + b"\n"


def in_one_line(marked: Marked) -> str:
    """For a gradebook's column of comments."""
    if marked.problem:
        return marked.problem.splitlines()[0]
    return " ".join(f"[{m.rule}] {spelled(m.points)}: {m.reason}" for m in marked.marks)


def _facts(student: Student) -> Iterator[str]:
    if student.team:
        yield f"Team: {student.team}"
    if hand_in := student.hand_in:
        time = hand_in.time and f", handed in {hand_in.time}"
        digest = hand_in.digest and f", with the hash {hand_in.digest}"
        yield f"What counted: {hand_in.label}{time}{digest}"
    for baseline, score in student.against.items():
        if score.games:
            percent = spelled(percent_of(score))
            yield f"Against {baseline}: {score.points:g} of {score.games} ({percent}%)"
    if student.rank is not None:
        yield f"Rank: {student.rank} of {student.ranked}"
    yield from student.remarks


def _heading(loss: Loss) -> str:
    return f"Match {loss.match}, against {loss.opponent}"


def _exhibits(loss: Loss) -> Iterator[tuple[str, str]]:
    if loss.board:
        side = loss.side and f", with your bot as {loss.side}"
        yield f"The last position{side}:", loss.board
    if len(loss.output) > _MOST_OUTPUT:
        yield "The end of what your bot printed:", loss.output[-_MOST_OUTPUT:]
    elif loss.output:
        yield "What your bot printed:", loss.output


def _element(tag: str, text: str, attributes: str = "") -> str:
    return f"<{tag}{attributes}>{escape(_plain(text))}</{tag}>"


def _plain(text: str) -> str:
    lines = map(harmless, text.expandtabs().splitlines())
    return "\n".join(lines).encode(errors="replace").decode()
