"""The ways to name a bot: FILE.py, house:LEVEL, exec:COMMAND and gomocup:COMMAND."""

import os
import shlex
import shutil
from pathlib import Path
from typing import Literal

from attrs import frozen

from gamelobby.catalog.discovery import LoadError
from gamelobby.common.files import PROGRAM, Unreadable
from gamelobby.common.text import harmless
from gamelobby.rules.hosting import LEVELS

FORMS = "FILE.py, house:LEVEL, exec:COMMAND or gomocup:COMMAND"


@frozen
class Spec:
    kind: Literal["python", "house", "exec", "gomocup"]
    words: tuple[str, ...]
    """The file, the level, or the command."""
    name: str
    folder: Path | None = None
    """Where it runs, if not in the working folder."""
    wrapper: tuple[str, ...] = ()
    """The sandbox's command, which goes before its own."""


def parse(text: str, folder: Path | None = None) -> Spec:
    """Raises LoadError."""
    try:
        return _parse(text, folder)
    except Unreadable as error:
        raise LoadError(harmless(f"{text[:200]} {error}")) from error
    except (ValueError, OSError) as error:
        raise LoadError(harmless(f"{text[:200] or 'an empty name'}: {error}")) from error


def checked_spec(text: str, game: str, folder: Path | None = None) -> Spec:
    """Raises LoadError. A program that has its own folder may be yet to be built."""
    spec = parse(text, folder)
    if spec.kind == "gomocup" and game != "gomoku":
        raise LoadError(f"a Gomocup engine plays only gomoku, not {game}")
    if spec.kind in ("exec", "gomocup") and folder is None:
        find_program(spec.words[0])
    return spec


def _parse(text: str, folder: Path | None) -> Spec:
    here = folder or Path()
    match text.split(":", 1):
        case ["house", level]:
            if level not in LEVELS:
                raise ValueError(f"the levels of a house bot are {', '.join(LEVELS)}")
            return Spec("house", (level,), f"house-{level}", folder)
        case ["exec" | "gomocup" as kind, command]:
            words = split_command(command)
            return Spec("exec" if kind == "exec" else "gomocup", words, _name(words, here), folder)
    if not text.lower().endswith(".py"):
        raise ValueError(f"a bot is {FORMS}")
    if not (here / text).is_file():
        raise ValueError("there is no such file")
    PROGRAM.check((here / text).stat().st_size)
    return Spec("python", (text,), Path(text).stem, folder)


def split_command(command: str) -> tuple[str, ...]:
    """A command's words, as a shell would quote them. Raises ValueError."""
    words = tuple(shlex.split(command))
    if not words or "\0" in command:
        raise ValueError("there is no command")
    return os.path.expanduser(words[0]), *words[1:]  # noqa: PTH111  A Path would drop "./".


def find_program(program: str) -> None:
    """Raises LoadError unless it can be run from the working folder."""
    if shutil.which(program):
        return
    if not os.path.isfile(program):  # noqa: PTH113  A Path raises on a name that is too long.
        cause = f"there is no program called {program}"
    elif "/" in program:
        cause = f"{program} is not executable; name its interpreter first, or try: chmod +x"
    else:
        cause = f"{program} is not on the PATH; write ./{program}, or name its interpreter first"
    raise LoadError(harmless(cause))


def _name(words: tuple[str, ...], folder: Path) -> str:
    """The script or the class that a command runs, or else its program."""
    if Path(words[0]).name == "java":
        return Path(words[-1]).stem
    return Path(next((word for word in words[1:] if (folder / word).is_file()), words[0])).stem
