"""Finding games: by the entry points `gamelobby.games` and `gamelobby.families`, and in files."""

import inspect
import re
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from importlib.metadata import EntryPoint, entry_points
from importlib.util import module_from_spec, spec_from_loader
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol

from attrs import Factory, define

from ._game import Game

LOBBY_OPTIONS = frozenset({"clock", "absence", "bot", "rated", "private", "seed"})


class LoadError(Exception):
    """A file or a game cannot be used. The message is one line, for a person."""


class Unavailable(KeyError):
    """From looking up a game that is known of, but cannot be played. Its argument says why."""


class Family(Protocol):
    """Games named FAMILY:NAME, too many to list or to load before somebody asks for one."""

    @property
    def summary(self) -> str:
        """A few words for the general help, or nothing if none of them can be played."""

    @property
    def title(self) -> str: ...

    @property
    def manual(self) -> str: ...

    @property
    def names(self) -> list[str]:
        """Those that can be played, without the family's own."""

    def rules(self, name: str) -> type[Game[Any]]:
        """The same class each time. `name` is a player's input. Raises Unavailable."""


class Shelf(dict[str, Game[Any]]):
    """Games by name. Those of a family can be looked up, but are never listed."""

    def __init__(self) -> None:
        self.families: dict[str, Family] = {}
        self._members: dict[str, Game[Any]] = {}

    def __missing__(self, name: str) -> Game[Any]:
        family, _, member = name.partition(":")
        if family not in self.families:
            raise KeyError(name)
        if not member:
            raise Unavailable(f"Name one of its games, as {family}:NAME. See help {family}.")
        if name not in self._members:
            self._members[name] = instantiate(self.families[family].rules(member))
        return self._members[name]

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.get(name) is not None

    def get(  # type: ignore[override]
        self, name: str, default: Game[Any] | None = None, /
    ) -> Game[Any] | None:
        try:
            return self[name]
        except KeyError:
            return default


@define
class Catalog:
    """The games found, by name, and why any installed one was left out."""

    games: Shelf = Factory(Shelf)
    problems: list[str] = Factory(list)

    def add(self, game: Game[Any]) -> None:
        if game.name in self.games:
            raise LoadError(f"there is already a game named {game.name}")
        self.games[game.name] = game

    @contextmanager
    def noting_failure(self, point: EntryPoint) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.problems.append(f"The game {point.name} ({point.value}) is left out: {error}")


def discover(files: Iterable[str | PathLike[str]] = ()) -> Catalog:
    """The installed games and those in `files`.

    A bad file raises LoadError, since someone asked for it. A bad package is only noted.
    """
    catalog = Catalog()
    installed = entry_points()
    for point in sorted(installed.select(group="gamelobby.games"), key=lambda point: point.name):
        with catalog.noting_failure(point):
            catalog.add(instantiate(point.load()))
    for point in installed.select(group="gamelobby.families"):
        with catalog.noting_failure(point):
            catalog.games.families[point.name] = point.load()()
    for file in files:
        for game in games_in(Path(file)):
            with _blaming(file):
                catalog.add(game)
    return catalog


def games_in(file: Path) -> list[Game[Any]]:
    module = load_file(file)
    with _blaming(file):
        return [instantiate(rules) for rules in _classes_in(module)]


@contextmanager
def _blaming(file: object) -> Iterator[None]:
    try:
        yield
    except LoadError as error:
        raise LoadError(f"{file}: {error}") from error


def load_file(path: Path) -> ModuleType:
    """Run a user's Python file as a module that can import its neighbours."""
    if not path.is_file():
        raise LoadError(f"{path}: there is no such file")
    source = path.resolve()
    # A name of its own keeps a file called random.py from replacing the real module.
    loader = SourceFileLoader(f"_gamelobby_file_{len(sys.modules)}", str(source))
    spec = spec_from_loader(loader.name, loader)
    assert spec is not None
    module = sys.modules[loader.name] = module_from_spec(spec)
    if str(source.parent) not in sys.path:
        sys.path.append(str(source.parent))
    try:
        loader.exec_module(module)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(source)]
        place = f"{path}, line {lines[-1]}" if lines else path
        raise LoadError(f"{place}: {type(error).__name__}: {error}") from error
    return module


def _classes_in(module: ModuleType) -> list[type]:
    defined = [
        rules
        for _, rules in inspect.getmembers(module, inspect.isclass)
        if issubclass(rules, Game) and rules.__module__ == module.__name__
    ]
    named: list[type] = [rules for rules in defined if "name" in vars(rules)]
    if not named:
        raise LoadError("it defines no subclass of gamelobby.rules.Game with a name")
    return named


def instantiate(rules: object) -> Game[Any]:
    if not (inspect.isclass(rules) and issubclass(rules, Game)):
        raise LoadError(f"{rules!r} is not a subclass of gamelobby.rules.Game")
    if missing := sorted(rules.__abstractmethods__):
        raise LoadError(f"{rules.__name__} lacks {', '.join(missing)}")
    if (rules.has_secrets or rules.has_dice) and rules.sample is Game.sample:
        raise LoadError(f"{rules.__name__} has secrets or dice, so it needs a sample method")
    if not re.fullmatch(r"[a-z0-9][a-z0-9_:-]*", str(getattr(rules, "name", ""))):
        raise LoadError(f"{rules.__name__} needs a name of lower-case letters, digits, _, - or :")
    for option in rules.options:
        if option.name in LOBBY_OPTIONS or not re.fullmatch(r"[a-z][a-z0-9_]*", option.name):
            raise LoadError(
                f"{rules.name} cannot have an option named {option.name!r}: use lower-case "
                f"letters, digits and _, and none of {', '.join(sorted(LOBBY_OPTIONS))}"
            )
        if not isinstance(option.default, str | int):
            raise LoadError(f"the default of {option.name} must be a string, integer or boolean")
    try:
        return rules()
    except Exception as error:
        raise LoadError(f"{rules.__name__}() raised {type(error).__name__}: {error}") from error
