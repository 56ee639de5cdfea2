"""Checking and unpacking a zip, which may have been made by anyone."""

import shutil
import stat
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from gamelobby.common.files import SUBMISSION, Limit, Unreadable
from gamelobby.common.text import quoted

DEEPEST = 100
_MOST_FILES = 100_000
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
_MADE_ON_UNIX = 3
_JUNK = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")

_Place = tuple[str, ...]


def unpack(archive: Path, folder: Path, *, keeps_top: bool = False) -> None:
    """Without links, junk and, unless `keeps_top`, any folder that holds all the rest.

    The whole list of files is checked before any is written. Raises Unreadable and OSError.
    """
    with _opened(archive) as packed:
        members = _members(packed, SUBMISSION, _MOST_FILES)
        for place, member in (members if keeps_top else _without_top(members)).items():
            target = folder.joinpath(*place)
            target.parent.mkdir(parents=True, exist_ok=True)
            # zipfile gives no more bytes than the list has declared.
            with packed.open(member) as content, target.open("wb") as file:
                shutil.copyfileobj(content, file)
            if member.create_system != _MADE_ON_UNIX or _mode(member) & stat.S_IXUSR:
                target.chmod(0o755)


def check_zip(data: bytes, unpacked: Limit, most_files: int) -> None:
    """Hold it to what `unpack` does, and to these limits. Raises Unreadable.

    A zip in it counts with all that it holds, since that may be unpacked too.
    """
    waiting, files, size = [data], 0, 0
    while waiting:
        with _opened(BytesIO(waiting.pop())) as packed:
            members = _members(packed, unpacked, most_files).values()
            files, size = files + len(members), size + sum(each.file_size for each in members)
            _check_count(files, most_files)
            unpacked.check(size)
            waiting += (packed.read(m) for m in members if m.filename.lower().endswith(".zip"))
    if not files:
        raise Unreadable("has no file in it")


def is_junk(name: str) -> bool:
    """What a system or a tool leaves in a folder."""
    return name.startswith(".") or name in _JUNK


def zipped(files: Mapping[str, bytes], compression: int = ZIP_STORED) -> bytes:
    """The same files always give the same bytes."""
    with ZipFile(whole := BytesIO(), "w") as packed:
        for name, content in sorted(files.items()):
            member = ZipInfo(name)
            member.create_system, member.external_attr = _MADE_ON_UNIX, 0o100755 << 16
            packed.writestr(member, content, compression)
    return whole.getvalue()


@contextmanager
def _opened(archive: Path | BytesIO) -> Iterator[ZipFile]:
    try:
        with ZipFile(archive) as packed:
            yield packed
    except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error) as error:
        raise Unreadable(f"is not a sound zip ({str(error) or 'it is cut short'})") from error


def check_depth(depth: int) -> None:
    if depth > DEEPEST:
        raise Unreadable(f"has folders over {DEEPEST} deep, the limit for a submission")


def _members(packed: ZipFile, unpacked: Limit, most_files: int) -> dict[_Place, ZipInfo]:
    members: dict[_Place, ZipInfo] = {}
    for member in packed.infolist():
        place, is_folder = _place(member), member.filename.endswith(("/", "\\"))
        if place and not (is_folder or stat.S_ISLNK(_mode(member)) or any(map(is_junk, place))):
            _check(member)
            check_depth(len(place) - 1)
            members[place] = member
    _check_count(len(members), most_files)
    unpacked.check(sum(member.file_size for member in members.values()))
    return members


def _check_count(files: int, most: int) -> None:
    if files > most:
        raise Unreadable(f"has over {most:,} files, the limit for a zip")


def _without_top(members: dict[_Place, ZipInfo]) -> dict[_Place, ZipInfo]:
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
