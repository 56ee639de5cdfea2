"""`--wrap`: the command that goes before a bot's own. See docs/folder-contests.md."""

import inspect
import os
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gamelobby.catalog.discovery import LoadError
from gamelobby.common.text import harmless
from gamelobby.contest.bot_limits import BotLimits
from gamelobby.rules import Game

from .python.wire import COMMAND
from .specs import find_program, split_command

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")


class Sandbox:
    """Any command, in which {folder} stands for the bot's. With no words, it is no sandbox."""

    def __init__(self, words: tuple[str, ...] = ()) -> None:
        self._words = words

    def command(self, folder: Path, *, writable: bool = False) -> tuple[str, ...]:
        return tuple(word.replace("{folder}", str(folder)) for word in self._words)


class Bubblewrap(Sandbox):
    """The system's programs, this Python, the game, and the bot's own folder; nothing else."""

    def __init__(self, game: Game[Any], rule_files: Iterable[str], secret: Iterable[Path]) -> None:
        packages = _packages(__name__, type(game).__module__)
        user_site = [site.USER_SITE] if site.USER_SITE and site.USER_SITE in sys.path else []
        shown = [
            *map(Path, (*_SYSTEM, sys.prefix, sys.base_prefix, *user_site, *rule_files)),
            *Path("/etc").glob("java*"),
            *packages,
        ]
        _check_hidden([*secret, Path.home(), Path(tempfile.gettempdir())], shown)
        environment = {
            "HOME": "/tmp",
            "LANG": "C.UTF-8",
            "PATH": f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin",
            "PYTHONPATH": os.pathsep.join([*(str(p.parent) for p in packages), *user_site]),
        }
        words = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--cap-drop", "ALL"]
        words += ["--die-with-parent", "--new-session", "--clearenv"]
        words += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
        for name, value in environment.items():
            words += ["--setenv", name, value]
        for path in map(str, shown):
            words += ["--ro-bind-try", path, path]
        super().__init__(tuple(words))

    def command(self, folder: Path, *, writable: bool = False) -> tuple[str, ...]:
        bind = "--bind" if writable else "--ro-bind"
        return *self._words, bind, str(folder), str(folder), "--chdir", str(folder), "--"

    def check(self) -> None:
        """Or every submission would be blamed for a sandbox that does not work."""
        command = [*self._words, *COMMAND]
        try:
            tried = subprocess.run(command, input="", capture_output=True, text=True)
        except FileNotFoundError as error:
            raise LoadError("bubblewrap is not installed. Try: apt install bubblewrap") from error
        if tried.returncode:
            cause = tried.stderr.strip().rpartition("\n")[2]
            raise LoadError(harmless(f"bubblewrap cannot run a bot here: {cause}"))


def open_sandbox(
    wrap: str | None,
    game: Game[Any],
    rule_files: Iterable[str],
    secret: Iterable[Path],
    limits: BotLimits | None = None,
) -> Sandbox:
    """Only bubblewrap has `limits`, which are by default the usual ones. Raises LoadError."""
    if wrap is None:
        return Sandbox()
    if wrap in ("bubblewrap", "bwrap"):
        if sys.platform != "linux":
            way_out = "On Windows, run this inside WSL; or leave out --wrap"
            raise LoadError(f"the bubblewrap sandbox needs Linux. {way_out}")
        sandbox = Bubblewrap(game, rule_files, secret)
        sandbox.check()
        return sandbox
    try:
        program, *words = split_command(wrap)
    except ValueError as error:
        raise LoadError(f"--wrap: {error}") from error
    find_program(program)
    # Each bot runs in its own folder, where a relative path would name a student's file.
    return Sandbox((str(Path(shutil.which(program) or program).absolute()), *words))


def _packages(*modules: str) -> list[Path]:
    """Where these were imported from, which for an editable install is outside the prefix."""
    tops = (sys.modules[name.partition(".")[0]] for name in modules)
    files = (Path(inspect.getfile(top)) for top in tops if getattr(top, "__file__", None))
    return sorted({file.parent for file in files if file.name == "__init__.py"})


def _check_hidden(secret: Iterable[Path], shown: list[Path]) -> None:
    for path in secret:
        if around := next((s for s in shown if path.resolve().is_relative_to(s.resolve())), None):
            cause = f"{path} is inside {around}, which a sandboxed bot must be able to read"
            raise LoadError(harmless(cause))
