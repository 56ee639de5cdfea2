"""Unpacking a zip, which may have been made by anyone."""

import shutil
import stat
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from gamelobby.common.files import SUBMISSION, Unreadable
from gamelobby.common.text import quoted

DEEPEST = 100
_MOST_FILES = 100_000
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
_MADE_ON_UNIX = 3

_Place = tuple[str, ...]


def unpack(archive: Path, folder: Path, is_junk: Callable[[str], bool]) -> None:
    """Without links, junk, and any folder that holds all the rest. Raises Unreadable and OSError.

    The whole list of files is checked before any is written.
    """
    try:
        with ZipFile(archive) as packed:
            for place, member in _members(packed, is_junk).items():
                target = folder.joinpath(*place)
                target.parent.mkdir(parents=True, exist_ok=True)
                # zipfile gives no more bytes than the list has declared.
                with packed.open(member) as content, target.open("wb") as file:
                    shutil.copyfileobj(content, file)
                if member.create_system != _MADE_ON_UNIX or _mode(member) & stat.S_IXUSR:
                    target.chmod(0o755)
    except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error) as error:
        raise Unreadable(f"is not a sound zip ({str(error) or 'it is cut short'})") from error


def check_depth(depth: int) -> None:
    if depth > DEEPEST:
        raise Unreadable(f"has folders over {DEEPEST} deep, the limit for a submission")


def _members(packed: ZipFile, is_junk: Callable[[str], bool]) -> dict[_Place, ZipInfo]:
    members: dict[_Place, ZipInfo] = {}
    for member in packed.infolist():
        place, is_folder = _place(member), member.filename.endswith(("/", "\\"))
        if place and not (is_folder or stat.S_ISLNK(_mode(member)) or any(map(is_junk, place))):
            _check(member)
            check_depth(len(place) - 1)
            members[place] = member
    if len(members) > _MOST_FILES:
        raise Unreadable(f"has over {_MOST_FILES:,} files, the limit for a zip")
    SUBMISSION.check(sum(member.file_size for member in members.values()))
    while len({place[0] for place in members}) == 1 and min(map(len, members)) > 1:
        members = {place[1:]: member for place, member in members.items()}
    return members


def _place(member: ZipInfo) -> _Place:
    name = member.filename
    if not member.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):  # macOS writes UTF-8 and does not say so.
            name = name.encode("cp437").decode()
    path = PureWindowsPath(name)  # It knows both kinds of slash, and drives.
    if path.anchor or any(p.rstrip(" ") == ".." or PureWindowsPath(p).drive for p in path.parts):
        raise Unreadable(f"would unpack {quoted(name)} outside its folder")
    return path.parts


def _check(member: ZipInfo) -> None:
    if member.flag_bits & _ENCRYPTED:
        raise Unreadable("is locked with a password")
    # For the other methods, zipfile sets no bound on the memory that a few bytes can fill.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Unreadable("is compressed in an unusual way; zip it again with the method Deflate")


def _mode(member: ZipInfo) -> int:
    return member.external_attr >> 16
