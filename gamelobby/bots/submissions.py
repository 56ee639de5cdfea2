"""What counts as a submission in a contest's folder, and how one becomes a bot that can run."""

import os
import re
import shutil
from codecs import BOM_UTF8
from collections.abc import Collection, Container, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from hashlib import file_digest, sha256
from pathlib import Path

from attrs import evolve, field, frozen

from gamelobby.catalog.discovery import LoadError
from gamelobby.common.archives import check_depth, is_junk, unpack
from gamelobby.common.files import (
    BOT_TXT,
    PROGRAM,
    SUBMISSION,
    Limit,
    Unreadable,
    decoded,
    read_bytes,
)
from gamelobby.common.shell import program_path
from gamelobby.common.text import harmless, some_of
from gamelobby.contest.course_sites import Identity

from .failures import BotFailed, RunStopped, stopping_on_shortage
from .processes.child_processes import scratch_folder
from .processes.confinement import NO_SANDBOX, Sandbox
from .processes.machine import check_machine
from .processes.pipes import Pipes, Printout
from .processes.poller import Poller
from .python.notebooks import has_choose
from .specs import ARCHIVE, NOTEBOOK, Spec, checked_spec

_NAMING_FILE, _MAIN_FILE, _BUILD_FILE = "bot.txt", "bot.py", "build.sh"
_BUILD_SECONDS = 120
_CHOOSE = re.compile(rb"(?m)^def choose\b")
_LONGEST_NAME = 50
_DEEPEST_ZIP = 3
_PACKED = NOTEBOOK, ARCHIVE


@frozen
class Submission:
    name: str
    path: Path
    loose_files: tuple[tuple[Path, Path], ...] | None = None
    """In place of `path`, as `files` gives them, where a course site has mixed everyone's files."""
    identity: Identity = field(factory=Identity)
    is_late: bool = False
    time: datetime | None = None
    """When it was handed in, on the course site's clock."""
    remarks: tuple[str, ...] = ()

    @property
    def is_packed(self) -> bool:
        """A loose zip or notebook, which the first release left out of a contest."""
        return self.path.suffix.lower() in _PACKED and self.path.is_file()

    def digest(self) -> str:
        """Of all that would be copied. Progress files hold it, so the formula never changes."""
        whole = sha256()
        try:
            for relative, file in self.files():
                with file.open("rb") as content:
                    whole.update(bytes(relative) + b"\0" + file_digest(content, "sha256").digest())
        except (OSError, Unreadable):
            return "unreadable"
        return whole.hexdigest()

    def install(self, folder: Path, game: str, sandbox: Sandbox) -> Spec:
        """Copy it, so that no bot has a neighbour or changes the original.

        Raises BotFailed, or RunStopped if the fault is the machine's or the sandbox's.
        """
        with _blaming_the_bot():
            files = self.files()
            if not files and self.loose_files is not None:
                raise LoadError("no file was handed in, only a typed answer or a link")
            if archive := _only_archive(files):
                _unpack_bot(archive, folder)
            else:
                copy_files(files, folder)
            spec = checked_spec(_named_bot(folder), game, folder)
            if spec.kind == "submission":
                raise LoadError(f"{_NAMING_FILE} cannot name a folder or a zip")
            if spec.clock:
                raise LoadError(f"{_NAMING_FILE} cannot set a clock")
            if (folder / _BUILD_FILE).is_file():
                _build(folder, sandbox)
        return evolve(spec, name=self.name, sandbox=sandbox, text="")

    def files(self) -> list[tuple[Path, Path]]:
        """Each one's place in the copy, and its source. Raises Unreadable and OSError."""
        if self.loose_files is not None:
            files = list(self.loose_files)
        elif self.path.is_file():
            files = [(Path(self.name + self.path.suffix.lower()), self.path)]
        else:
            root = self.path
            # Unzipping often leaves a folder with nothing in it but the real one.
            while len(inside := _contents(root)) == 1 and inside[0].is_dir():
                root = inside[0]
            files = [(file.relative_to(root), file) for file in _walk(root)]
        SUBMISSION.check(sum(file.stat().st_size for _, file in files))
        return files


def bot_in(source: Path, copy: Path, game: str, sandbox: Sandbox | None = None) -> Spec:
    """One submission's bot. Raises LoadError."""
    name = printable(source.resolve().name if source.is_dir() else source.stem)
    with as_load_error(str(source)):
        return Submission(name, source).install(copy, game, sandbox or NO_SANDBOX)


def copy_files(files: Iterable[tuple[Path, Path]], folder: Path) -> None:
    """Make `folder`, from each file's place in it and its source. Raises BotFailed."""
    with _blaming_the_bot():
        folder.mkdir()
        for relative, file in files:
            (folder / relative).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, folder / relative)


@contextmanager
def as_load_error(bot: str) -> Iterator[None]:
    """For a bot that fails before there is a match for it to lose."""
    try:
        yield
    except BotFailed as failure:
        lines = [f"{bot} {failure.message}", *failure.detail.splitlines()]
        raise LoadError("\n".join(map(harmless, lines))) from failure


@contextmanager
def _blaming_the_bot() -> Iterator[None]:
    try:
        with stopping_on_shortage():
            yield
    except Unreadable as error:
        raise BotFailed("crash", f"cannot be loaded: it {error}") from error
    except (LoadError, OSError) as error:
        raise BotFailed("crash", f"cannot be loaded: {error}") from error


def entries_of(folder: Path, others: Collection[str]) -> list[Path]:
    """Without junk, and without `others`. Raises LoadError."""
    try:
        entries = [e for e in sorted(folder.iterdir()) if not is_junk(e.name)]
    except OSError as error:
        raise LoadError(harmless(f"{folder} cannot be read: {error.strerror}")) from error
    return [entry for entry in entries if os.path.realpath(entry) not in others]


def submissions_among(
    entries: Iterable[Path], taken: Container[str]
) -> tuple[list[Submission], list[str]]:
    """Each under a name that is not `taken`. With the names of the entries that are none."""
    found: dict[str, Submission] = {}
    strays = []
    for entry in sorted(entries, key=lambda entry: Submission("", entry).is_packed):
        name, suffix = (
            printable(entry.name if entry.is_dir() else entry.stem),
            entry.suffix.lower(),
        )
        # A zip or a notebook beside a submission of its name is where that one came from.
        is_bot = suffix == ".py" or (suffix in _PACKED and name not in found)
        if entry.is_dir() or (entry.is_file() and is_bot):
            while name in found or name in taken:
                name += "'"
            found[name] = Submission(name, entry)
        else:
            strays.append(printable(entry.name))
    return list(found.values()), strays


def defines_choose(file: Path) -> bool:
    with suppress(Unreadable):
        if file.suffix.lower() == ".py" and file.is_file():
            return bool(_CHOOSE.search(read_bytes(file, PROGRAM)))
    return False


def _only_archive(files: list[tuple[Path, Path]]) -> Path | None:
    """The zip of a submission that has no other bot, as a course site's download holds one."""
    on_top = [(relative, file) for relative, file in files if len(relative.parts) == 1]
    if any(r.suffix.lower() in (".py", NOTEBOOK) or r.name == _NAMING_FILE for r, _ in on_top):
        return None
    archives = [file for relative, file in on_top if relative.suffix.lower() == ARCHIVE]
    return archives[0] if len(archives) == 1 else None


def _unpack_bot(archive: Path, folder: Path, depth: int = 1) -> None:
    """A student's zip is often zipped again, with a report beside it."""
    folder.mkdir()
    unpack(archive, folder)
    inner = _only_archive([(Path(file.name), file) for file in _contents(folder) if file.is_file()])
    if inner and depth < _DEEPEST_ZIP:
        with scratch_folder() as aside:
            moved = shutil.move(inner, aside / inner.name)
            shutil.rmtree(folder)
            _unpack_bot(Path(moved), folder, depth + 1)


def _named_bot(folder: Path) -> str:
    if (folder / _NAMING_FILE).is_file():
        if (text := decoded(_read(folder / _NAMING_FILE, BOT_TXT))) is None:
            raise LoadError(f"{_NAMING_FILE} is not text; save it as UTF-8")
        return re.split(r"[\r\n]", text.content.strip())[0].strip()
    files = [file for file in _contents(folder) if file.suffix.lower() == ".py" and file.is_file()]
    choosers = (file for file in files if _CHOOSE.search(_read(file, PROGRAM)))
    mains = (file for file in files if file.name.lower() == _MAIN_FILE)
    for candidates in map(list, (mains, choosers, *_other_candidates(folder, files))):
        if len(candidates) == 1:
            return f"./{candidates[0].relative_to(folder).as_posix()}"
    needs = f"a folder needs a {_MAIN_FILE}, or a {_NAMING_FILE} that names its bot"
    has = some_of((printable(each.name) for each in _contents(folder)), 3)
    raise LoadError(f"{needs}; this one has {has or 'nothing'}")


def _other_candidates(folder: Path, files: list[Path]) -> Iterator[Iterable[Path]]:
    """A lone .py file may get its `choose` in some other way than by def, or be a helper."""
    notebooks = [f for f in _contents(folder) if f.suffix.lower() == NOTEBOOK and f.is_file()]
    yield (file for file in files if len(files) == 1 and b"choose" in _read(file, PROGRAM))
    yield (file for file in notebooks if file.stem.lower() == "bot")
    yield filter(has_choose, notebooks)
    yield files
    yield notebooks
    yield filter(Path.is_file, folder.glob(f"*/{_MAIN_FILE}"))


def _read(file: Path, limit: Limit) -> bytes:
    try:
        return read_bytes(file, limit)
    except Unreadable as error:
        raise LoadError(f"{file.name} {error}") from error


def _build(folder: Path, sandbox: Sandbox) -> None:
    if program_path("sh") is None:
        raise RunStopped(f"a {_BUILD_FILE} needs a shell: install Git for Windows")
    script = folder / _BUILD_FILE  # As Windows saves it, each line's last word would end in CR.
    script.chmod(0o600)
    script.write_bytes(_read(script, PROGRAM).removeprefix(BOM_UTF8).replace(b"\r\n", b"\n"))
    launch, poller, printout = sandbox.build(["sh", _BUILD_FILE], folder), Poller(), Printout()
    try:
        with closing(Pipes(launch, poller, printout)) as pipes:
            status = poller.run(pipes.finish(_BUILD_SECONDS))
            breach = pipes.breach()
    except TimeoutError:
        cause = f"took more than {_BUILD_SECONDS} seconds"
    except OSError as error:
        cause = f"could not be started: {error}"
    else:
        if breach:
            message = f"cannot be built: {_BUILD_FILE} {breach.message}"
            raise BotFailed(breach.reason, message, printout.take())
        if status == 0:
            return
        cause = f"exited with status {status}"
    poller.run(check_machine(sandbox, folder, poller))
    raise BotFailed("crash", f"cannot be built: {_BUILD_FILE} {cause}", printout.take())


def _walk(folder: Path, depth: int = 0) -> Iterator[Path]:
    check_depth(depth)
    for entry in _contents(folder):
        if entry.is_dir():
            yield from _walk(entry, depth + 1)
        elif entry.is_file():
            yield entry


def _contents(folder: Path) -> list[Path]:
    """Without links, through which a copy would take in files that are not the student's."""
    return [e for e in sorted(folder.iterdir()) if not (is_junk(e.name) or e.is_symlink())]


def printable(name: str) -> str:
    return harmless(os.fsencode(name).decode(errors="replace"))[:_LONGEST_NAME]
