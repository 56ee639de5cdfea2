"""What a bot can see, and having bwrap make that."""

import inspect
import json
import os
import shutil
import signal
import site
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any

from gamelobby.catalog.discovery import LoadError
from gamelobby.common.text import harmless
from gamelobby.rules import Game

assert sys.platform == "linux"

TMP, SHARED_MEMORY = "/tmp", "/dev/shm"
IDLE_PROCESSES = 2
_IDLING = ("/bin/sh", "-c", "(echo; exec cat); exit")
"""The shell is process 1, and reaps orphans while it waits. It ends when its input does."""
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")
_DEVICES = {"null": "null", "random": "random", "urandom": "urandom", "zero": "full"}
"""/dev/full reads as zeros too, but cannot be mapped as shared memory that nobody would count."""
_STREAMS = {"fd": "fd", "stdin": "fd/0", "stdout": "fd/1", "stderr": "fd/2"}
_INSTALLING = "Try: apt install bubblewrap, or the same with dnf or zypper, or pacman -S bubblewrap"


class Refusal(Exception):
    """The system does not let a sandbox be made. The message is one line."""


def layout(game: Game[Any], rule_files: Iterable[str], secret: Iterable[Path]) -> list[str]:
    """The system's programs, this Python and the game; nothing else. Raises LoadError."""
    if not (bwrap := shutil.which("bwrap")):
        raise LoadError(f"bubblewrap is not installed. {_INSTALLING}")
    usual = (*_SYSTEM, sys.prefix, sys.base_prefix)
    shown = [
        *map(Path, (*usual, *rule_files)),
        *(folder for folder in _libraries() if not any(map(folder.is_relative_to, usual))),
        *Path("/etc").glob("java*"),
        *_packages(game),
    ]
    _check_hidden([*secret, Path.home(), Path(tempfile.gettempdir())], shown)
    words = [str(Path(bwrap).absolute()), "--unshare-all", "--cap-drop", "ALL", "--as-pid-1"]
    words += ["--die-with-parent", "--new-session", "--tmpfs", TMP, "--tmpfs", SHARED_MEMORY]
    # Through a writable /proc, a bot could put its code into the idle processes.
    words += ["--proc", "/proc", "--remount-ro", "/proc"]
    for name, source in _DEVICES.items():
        words += ["--dev-bind", f"/dev/{source}", f"/dev/{name}"]
    for name, target in _STREAMS.items():
        words += ["--symlink", f"/proc/self/{target}", f"/dev/{name}"]
    for path in map(str, shown):
        is_link = path in _SYSTEM and Path(path).resolve().is_relative_to("/usr/")
        if is_link and path != "/usr":  # A link costs far less than a mount.
            words += ["--symlink", str(Path(path).resolve()), path]
        else:
            words += ["--ro-bind-try", path, path]
    return words


def environment(game: Game[Any]) -> dict[str, str]:
    libraries = _libraries()
    projects = [each.parent for each in _packages(game) if each.parent not in libraries]
    return {
        "HOME": TMP,
        "LANG": "C.UTF-8",
        "OMP_NUM_THREADS": "1",
        "PATH": f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin",
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join(map(str, [*projects, *libraries])),
    }


@contextmanager
def open_namespaces(words: Sequence[str]) -> Iterator[int]:
    """Gives the id of their first process, whose death kills all the others. Raises Refusal."""
    command = [*words, "--remount-ro", "/", "--chdir", "/", "--info-fd"]
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as info:
        try:
            bwrap = Popen(
                [*command, str(writing), "--", *_IDLING],
                bufsize=0,
                stdin=PIPE,
                stdout=PIPE,
                stderr=PIPE,
                pass_fds=[writing],
                env={"PATH": "/usr/bin:/bin"},
            )
        finally:
            os.close(writing)
        with bwrap:
            assert bwrap.stdout is not None
            assert bwrap.stderr is not None
            if not bwrap.stdout.read(1):
                complaint = bwrap.stderr.read().decode(errors="replace").strip()
                raise Refusal(complaint.rpartition("\n")[2] or "bwrap ended without a word")
            first: int = json.load(info)["child-pid"]
            handle = os.pidfd_open(first)
            try:
                yield first
            finally:
                with suppress(ProcessLookupError):
                    signal.pidfd_send_signal(handle, signal.SIGKILL)
                os.close(handle)


def _libraries() -> list[Path]:
    """The folders of the path that pip has installed into. Any other may hold a user's secrets."""
    folders = (Path(entry).absolute() for entry in sys.path)
    return [f for f in folders if str(f) == site.USER_SITE or any(f.glob("*.dist-info"))]


def _packages(game: Game[Any]) -> list[Path]:
    """Where gamelobby and the game are, which for an editable install is outside the prefix."""
    tops = (sys.modules[name.partition(".")[0]] for name in (__name__, type(game).__module__))
    files = (Path(inspect.getfile(top)) for top in tops if getattr(top, "__file__", None))
    return sorted({file.parent for file in files if file.name == "__init__.py"})


def _check_hidden(secret: Iterable[Path], shown: list[Path]) -> None:
    for path in secret:
        if around := next((s for s in shown if path.resolve().is_relative_to(s.resolve())), None):
            cause = f"{path} is inside {around}, which a sandboxed bot must be able to read"
            raise LoadError(harmless(cause))
