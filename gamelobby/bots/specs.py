"""The ways to name a bot, with its parameters and its clock. See docs/other-languages.md."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from attrs import evolve, frozen

from gamelobby.catalog.discovery import LoadError
from gamelobby.common.files import PROGRAM, Unreadable
from gamelobby.common.shell import program_path, split_words
from gamelobby.common.text import harmless, quoted
from gamelobby.match.clocks import ClockOption
from gamelobby.rules.hosting import LEVELS

if TYPE_CHECKING:  # Every worker imports this module, and must start quickly.
    from .processes.confinement import Sandbox

Kind = Literal["python", "house", "exec", "gomocup", "uci", "gtp", "submission"]
Parameters = tuple[tuple[str, str], ...]

FORMS = (
    "FILE.py, house:LEVEL, a folder, FILE.zip, FILE.ipynb, or a COMMAND after exec:, uci:, gtp: "
    "or gomocup:"
)
NOTEBOOK, ARCHIVE = ".ipynb", ".zip"
ENGINES = {"gomocup": ("gomoku",), "uci": ("chess",), "gtp": ("go", "hex")}
"""The games that each kind of engine plays."""
_COMMANDS: dict[str, Kind] = {"exec": "exec", "gomocup": "gomocup", "uci": "uci", "gtp": "gtp"}
_RELEASED_WITHOUT_PARAMETERS = ("exec", "gomocup")
_ENGINE_FOLDERS = ("/usr/games", "/usr/local/games")
"""Debian installs engines there, and leaves them off root's PATH."""
_GNU_GO = ("--mode", "gtp", "--chinese-rules", "--positional-superko")
_BEFORE_A_PARAMETER = re.compile(r",(?=\s*[^\W\d][^,=]{0,100}=)")


@frozen
class Spec:
    kind: Kind
    """A submission is a folder or a zip. It gets one of the other kinds once it is installed."""
    words: tuple[str, ...]
    """The file, the level, or the command."""
    name: str
    folder: Path | None = None
    """Where it runs, if not in the working folder."""
    sandbox: "Sandbox | None" = None
    parameters: Parameters = ()
    clock: str | None = None
    """Its own, for odds."""
    text: str = ""
    """What names it on a command line. A contest's submission has no such name."""
    is_baseline: bool = False
    """It is the teacher's own, and may use the house bot's code."""


def parse(text: str, folder: Path | None = None) -> Spec:
    """Raises LoadError."""
    try:
        bare, suffix = _cut(text, folder or Path())
        return _with_parameters(evolve(_parse(bare, folder), text=text), suffix)
    except Unreadable as error:
        raise LoadError(harmless(f"{text[:200]} {error}")) from error
    except (ValueError, OSError) as error:
        raise LoadError(harmless(f"{text[:200] or 'an empty name'}: {error}")) from error


def checked_spec(text: str, game: str, folder: Path | None = None) -> Spec:
    """Raises LoadError. A program that has its own folder may be yet to be built."""
    spec = parse(text, folder)
    if games := ENGINES.get(spec.kind):
        if game not in games:
            protocol = "Gomocup" if spec.kind == "gomocup" else spec.kind.upper()
            cause = f"a {protocol} engine plays only {' and '.join(games)}, not {game}"
            raise LoadError(harmless(cause))
        spec = evolve(spec, words=(_engine(spec.words[0]), *_arguments(spec)))
    if spec.kind in _COMMANDS and folder is None:
        find_program(spec.words[0])
    return spec


def doubt_about(spec: Spec) -> str | None:
    """A remark on an argument that its author may have meant to end in a parameter."""
    if spec.kind in _RELEASED_WITHOUT_PARAMETERS and spec.text.endswith(last := spec.words[-1]):
        comma = _BEFORE_A_PARAMETER.search(last)
        if comma and len(spec.words) > 1:
            return (
                f"{quoted(last[comma.start() :])} is passed to {spec.name} inside an argument. "
                "If it is a parameter, put a space before its comma. If not, quote the argument."
            )
    return None


def split_command(command: str) -> tuple[str, ...]:
    """A command's words, as a shell would quote them. Raises ValueError."""
    words = tuple(split_words(command))
    if not words or "\0" in command:
        raise ValueError("there is no command")
    return os.path.expanduser(words[0]), *words[1:]  # noqa: PTH111  A Path would drop "./".


def find_program(program: str) -> None:
    """Raises LoadError unless it can be run from the working folder."""
    if program_path(program):
        return
    if not os.path.isfile(program):  # noqa: PTH113  A Path raises on a name that is too long.
        cause = f"there is no program called {program}"
    elif os.name == "nt":
        cause = f"{program} is not a program; name its interpreter first"
    elif "/" in program:
        cause = f"{program} is not executable; name its interpreter first, or try: chmod +x"
    else:
        cause = f"{program} is not on the PATH; write ./{program}, or name its interpreter first"
    raise LoadError(harmless(cause))


def exists(folder: Path, name: str) -> bool:
    """For any text, also one that is too long to be a file's name."""
    return bool(name) and os.path.exists(folder / name)  # noqa: PTH110


def _cut(text: str, here: Path) -> tuple[str, str]:
    """The bot, and its parameters. A file whose own name has a comma and an = keeps them."""
    commas = [comma.start() for comma in _BEFORE_A_PARAMETER.finditer(text)]
    places = [*commas, len(text)]
    place = next((place for place in reversed(places) if exists(here, text[:place])), None)
    if place is None and text.partition(":")[0] in _COMMANDS:
        place = next((comma for comma in commas if _ends_command(text, comma, here)), len(text))
    place = places[0] if place is None else place
    return text[:place], text[place:]


def _ends_command(text: str, comma: int, here: Path) -> bool:
    kind, _, command = text[:comma].partition(":")
    try:
        words = split_command(command)
    except ValueError:  # The comma is between quotes.
        return False
    with suppress(ValueError):
        if len(words) == 1 and _is_within_program(words[0], text.partition(":")[2], here):
            return False
    is_in_an_argument = len(words) > 1 and not command[-1].isspace()
    return not (is_in_an_argument and kind in _RELEASED_WITHOUT_PARAMETERS)


def _is_within_program(before: str, command: str, here: Path) -> bool:
    """Whether the program's path goes on after `before`, as runs/lr=1,depth=2/bot does."""
    first = split_command(command)[0]
    ends = (*(comma.start() for comma in _BEFORE_A_PARAMETER.finditer(first)), len(first))
    return any(exists(here, first[:end]) for end in ends if end > len(before))


def _with_parameters(spec: Spec, suffix: str) -> Spec:
    given: dict[str, str] = {}
    for part in _BEFORE_A_PARAMETER.split(suffix)[1:]:
        name, _, value = map(str.strip, part.partition("="))
        if name in given:
            raise ValueError(f"the parameter {name} is given twice")
        if harmless(part) != part:
            raise ValueError(f"the parameter {name} has a control character")
        given[name] = value
    name = ",".join([spec.name, *map("=".join, given.items())])
    clock = None
    if (typed := given.pop("clock", None)) is not None:
        option = ClockOption("clock", "off")
        if (clock := option.parse(typed.casefold())) is None:
            raise ValueError(f"a clock is {option.allowed}, not {quoted(typed)}")
    if spec.kind == "house" and suffix:
        raise ValueError("a house bot has no parameters, and no clock runs for it")
    return evolve(spec, name=name, parameters=tuple(given.items()), clock=clock)


def _parse(text: str, folder: Path | None) -> Spec:
    here = folder or Path()
    if exists(here, text) and (here / text).is_dir():
        return Spec("submission", (text,), (here / text).resolve().name, folder)
    match text.split(":", 1):
        case ["house", level]:
            if level not in LEVELS:
                raise ValueError(f"the levels of a house bot are {', '.join(LEVELS)}")
            return Spec("house", (level,), f"house-{level}", folder)
        case [prefix, command] if prefix in _COMMANDS:
            words = split_command(command)
            return Spec(_COMMANDS[prefix], words, _name(words, here), folder)
    if not text.lower().endswith((".py", NOTEBOOK, ARCHIVE)):
        raise ValueError(f"a bot is {FORMS}. Each may end in parameters, such as ,depth=3")
    if not (here / text).is_file():
        raise ValueError("there is no such file")
    if text.lower().endswith(ARCHIVE):
        return Spec("submission", (text,), Path(text).stem, folder)
    PROGRAM.check((here / text).stat().st_size)
    return Spec("python", (text,), Path(text).stem, folder)


def _engine(program: str) -> str:
    if program_path(program):
        return program
    return shutil.which(program, path=os.pathsep.join(_ENGINE_FOLDERS)) or program


def _arguments(engine: Spec) -> tuple[str, ...]:
    """GNU Go alone speaks no GTP. With time to spare, it also climbs above its `level`."""
    program, given = engine.words[0], engine.words[1:]
    if Path(program).stem.casefold() != "gnugo":
        return given
    # The command `level` then raises that bound to itself.
    bound = ("--max-level", "0") if "level" in dict(engine.parameters) else ()
    return *bound, *(given or _GNU_GO)


def _name(words: tuple[str, ...], folder: Path) -> str:
    """The script or the class that a command runs, or else its program."""
    if Path(words[0]).name in ("java", "java.exe"):
        return Path(words[-1]).stem
    files = (word for word in words[1:] if exists(folder, word) and (folder / word).is_file())
    return Path(next(files, words[0])).stem
