"""A class's hand-ins, as a folder or a course site's bulk download: one for each student."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unicodedata import normalize

from attrs import frozen

from gamelobby.catalog.discovery import LoadError
from gamelobby.common.archives import is_junk, unpack
from gamelobby.common.files import Unreadable
from gamelobby.common.text import harmless

from .layouts import LAYOUTS, Piece, layout_of, without_number
from .processes.child_processes import scratch_folder
from .submissions import (
    Submission,
    defines_choose,
    entries_of,
    printable,
    submissions_among,
)

PLAIN = "plain"
"""The layout in which each file or folder is one hand-in."""
_RUN_BY_ANY_NAME = (".py", ".ipynb", ".zip", ".java", ".c", ".cpp")


@frozen
class Download:
    layout: str
    hand_ins: list[Submission]
    strays: list[str]
    """The names of the files that are nobody's hand-in."""


@contextmanager
def open_download(
    path: Path, layout: str | None = None, others: Collection[str] = ()
) -> Iterator[Download]:
    """`path` is a folder or a zip, whose files last as long as the block. Raises LoadError.

    The layout is by default the one that the names suggest. `others` are files to pass over.
    """
    with ExitStack() as stack:
        if path.is_file():
            folder = stack.enter_context(scratch_folder()) / "download"
            try:
                folder.mkdir()
                unpack(path, folder, keeps_top=True)
            except Unreadable as error:
                raise LoadError(harmless(f"{path} {error}")) from error
            except OSError as error:
                raise LoadError(harmless(f"{path} cannot be unpacked: {error.strerror}")) from error
            path = folder
        entries = entries_of(path, others)
        while len(entries) == 1 and _holds_a_class(entries[0]):
            entries = entries_of(entries[0], others)
        layout = layout or layout_of(entries, defines_choose) or PLAIN
        yield _split(entries, layout)


def _holds_a_class(entry: Path) -> bool:
    """Rather than one student's files. Zipping or unzipping a class often leaves such a folder."""
    if entry.is_symlink() or not entry.is_dir() or layout_of([entry], defines_choose):
        return False
    inside = entries_of(entry, ())
    has_main_file = any(each.name.lower() in ("bot.py", "bot.txt") for each in inside)
    bots = sum(each.is_dir() or defines_choose(each) for each in inside)
    is_wrapper = len(inside) == 1 and _holds_a_class(inside[0])
    return not has_main_file and (bots > 1 or is_wrapper or bool(layout_of(inside, defines_choose)))


def _split(entries: list[Path], layout: str) -> Download:
    pieces: dict[str, list[Piece]] = defaultdict(list)
    if layout != PLAIN:
        for piece in LAYOUTS[layout]([entry for entry in entries if not entry.is_symlink()]):
            pieces[piece.student].append(piece)
    taken = {piece.source for own in pieces.values() for piece in own}
    hand_ins: dict[str, Submission] = {}
    for student, own in pieces.items():
        # Unzipping on macOS splits an accent from its letter, which must not rename a student.
        name = printable(normalize("NFC", student))
        while name in hand_ins:
            name += "'"
        hand_ins[name] = _hand_in(name, own)
    plain, strays = submissions_among([e for e in entries if e not in taken], hand_ins)
    return Download(layout, [*hand_ins.values(), *plain], strays)


def _hand_in(name: str, pieces: list[Piece]) -> Submission:
    remarks = []
    uploads = [piece for piece in pieces if not piece.is_text]
    if times := {piece.time for piece in uploads if piece.time}:
        uploads = [piece for piece in uploads if piece.time == max(times)]
        remarks += [f"The latest of {len(times)} attempts counts."] * (len(times) > 1)
    first = (uploads or pieces)[0]
    folder = next((piece.source for piece in uploads if not piece.file), None)
    return Submission(
        name,
        folder or first.source,
        loose_files=None if folder else tuple(_by_own_name(uploads, remarks)),
        identity=first.identity,
        is_late=any(piece.is_late for piece in uploads or pieces),
        time=first.time,
        remarks=tuple(remarks),
    )


def _by_own_name(pieces: Sequence[Piece], remarks: list[str]) -> Iterator[tuple[Path, Path]]:
    """A file that the site has renumbered gets its name back, or nothing could import it."""
    sources: dict[str, Piece] = {}
    for piece in sorted(pieces, key=lambda piece: piece.order):
        own = without_number(piece.file) if piece.order else piece.file
        if is_junk(own):
            continue
        if own != piece.file and not own.lower().endswith(_RUN_BY_ANY_NAME):
            sources[piece.file] = piece  # The number in weights-2.npy may be the student's own.
        elif own in sources:
            remarks.append(f"{printable(piece.source.name)} counts as {printable(own)}.")
        sources[own] = piece
    return ((Path(own), piece.source) for own, piece in sorted(sources.items()))
