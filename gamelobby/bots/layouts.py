"""How each course site names the files of its bulk download, and so whose each file is."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from attrs import frozen

from gamelobby.common.files import BOT_TXT, Unreadable, decoded, read_bytes
from gamelobby.contest.course_sites import Identity, Site

_CANVAS = re.compile(
    r"(?:(?P<name>.*?)_)??(?P<late>(?:LATE|late)_)?(?P<user>[0-9]+|anon_[A-Za-z0-9]{5})_"
    r"(?:(?P<upload>[0-9]{1,20})_(?P<file>.+)|(?P<answer>text|link)\.html)"
)
_MOODLE = re.compile(r"(?P<name>.+)_(?P<user>[0-9]+)_assignsubmission_(?P<kind>[a-z]+)_?(.*)")
_BLACKBOARD = re.compile(
    r"(?P<start>.+_.+)_[^\W\d_]+_(?P<time>[0-9]{4}(?:-[0-9]{2}){5})(?:_(?P<file>.+)|\.txt)"
)
_RECEIPT_NAME = re.compile(r"[^:\n]{1,30}: ([^\n]{1,200}) \(([^()\n]+)\)")
_RECEIPT_FILE = re.compile(r"Original filename: ([^\r\n]+)\s+Filename: ([^\r\n]+)")
_RENUMBERED = re.compile(r"(?:-[0-9]{1,3}| ?\([0-9]{1,3}\))(?=\.\w+$)")
"""Canvas makes bot-1.py of a second bot.py, and Google Drive makes bot(1).py of it."""
_FULL_NAME = re.compile(r"[^\W\d_][^\d_]*\s[^\d_]+")


@frozen
class Piece:
    """One file or folder of a download."""

    source: Path
    student: str
    """What the entrant is called. It does not depend on who else has handed in."""
    identity: Identity
    file: str
    """What the student called it. It is empty for a folder that holds their files."""
    order: int = 0
    """Of two files with one name, the later one counts."""
    is_late: bool = False
    time: datetime | None = None
    """On the site's clock. Only the pieces of a student's latest time count."""
    is_text: bool = False
    """A typed answer or a receipt, which is no part of a bot."""


def without_number(file: str) -> str:
    return _RENUMBERED.sub("", file)


def _canvas(entries: Sequence[Path]) -> Iterator[Piece]:
    for entry in entries:
        if (found := _CANVAS.fullmatch(entry.name)) and entry.is_file():
            name, user = found["name"] or "", found["user"]
            yield Piece(
                entry,
                f"{name[:30]}_{user}".lstrip("_"),
                Identity(name, site=Site.CANVAS, number=user),
                found["file"] or f"{found['answer']}.html",
                int(found["upload"] or 0),
                bool(found["late"]),
                is_text=bool(found["answer"]),
            )


def _moodle(entries: Sequence[Path]) -> Iterator[Piece]:
    for entry in entries:
        if found := _MOODLE.fullmatch(entry.name):
            name, user = found["name"], found["user"]
            yield Piece(
                entry,
                f"{_as_one_word(name)[:35]}_{user}",
                Identity(name, site=Site.MOODLE_WORKSHEET, number=user),
                "" if entry.is_dir() else found[4] or entry.name,
                is_text=found["kind"] != "file",
            )


def _blackboard(entries: Sequence[Path]) -> Iterator[Piece]:
    matches = {e: found for e in entries if (found := _BLACKBOARD.fullmatch(e.name))}
    receipts = {found["start"]: _text_of(e) for e, found in matches.items() if not found["file"]}
    own_names = {
        given.strip(): Path(own.strip().replace("\\", "/")).name
        for entry, found in matches.items()
        if not found["file"]
        for own, given in _RECEIPT_FILE.findall(_text_of(entry))
    }
    # An assignment's title and a username may both have underscores.
    starts = [found["start"] for found in matches.values()]
    title = os.path.commonprefix(starts).rpartition("_")[0]  # noqa: RUF071  These are no paths.
    for entry, found in matches.items():
        name, login = "", found["start"].removeprefix(f"{title}_")
        if not title:
            login = login.rpartition("_")[2]
        stated = _RECEIPT_NAME.match(receipts.get(found["start"], ""))
        if stated and found["start"].endswith(f"_{stated[2]}"):
            name, login = stated.groups()
        with suppress(ValueError):  # Digits that are no date make it some other file.
            time = datetime(*map(int, found["time"].split("-")))  # type: ignore[arg-type]
            file = own_names.get(entry.name, "").strip(".") or found["file"] or "a receipt"
            identity = Identity(name, login)
            yield Piece(entry, login, identity, file, time=time, is_text=not found["file"])


def _google(entries: Sequence[Path]) -> Iterator[Piece]:
    """The student's name comes first on a copy of a template, and last on a form's upload."""
    name_first, name_last = [], []
    for entry in entries:
        file = Path(without_number(entry.name))
        if " - " in file.stem and entry.is_file():
            name, _, title = file.stem.partition(" - ")
            name_first.append((name, title + file.suffix, entry))
            title, _, name = file.stem.rpartition(" - ")
            name_last.append((name, title + file.suffix, entry))
    readings = (
        [
            Piece(source, _as_one_word(name), Identity(name), file)
            for name, file, source in reading
            if _FULL_NAME.fullmatch(name)
        ]
        for reading in (name_first, name_last)
    )
    return iter(max(readings, key=lambda pieces: len({piece.student for piece in pieces})))


LAYOUTS: dict[str, Callable[[Sequence[Path]], Iterator[Piece]]] = {
    "moodle": _moodle,
    "blackboard": _blackboard,
    "canvas": _canvas,
    "google": _google,
}
"""The least mistakable first. GitHub Classroom's is a plain folder for each student."""


def layout_of(entries: Sequence[Path], is_bot: Callable[[Path], bool]) -> str | None:
    """The names of a hobbyist's bots, such as mcts_100_2_fast.py, can look like a site's."""
    for layout, read in LAYOUTS.items():
        pieces = list(read(entries))
        if pieces and layout in ("moodle", "blackboard"):
            return layout
        uploads = [piece.order for piece in pieces if piece.order]
        bots: dict[str, int] = defaultdict(int)
        for piece in pieces:
            bots[piece.student] += is_bot(piece.source)
        is_usual = 2 * sum(count > 1 for count in bots.values()) <= len(bots)
        if 2 * len(pieces) >= len(entries) > 0 and is_usual and len(set(uploads)) == len(uploads):
            return layout
    return None


def _as_one_word(name: str) -> str:
    return "_".join(name.replace(",", " ").split())


def _text_of(receipt: Path) -> str:
    with suppress(Unreadable):
        if receipt.is_file() and (text := decoded(read_bytes(receipt, BOT_TXT))):
            return text.content
    return ""
