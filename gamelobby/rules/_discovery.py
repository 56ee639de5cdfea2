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
    """The newest version of each game, by name. Older ones are found with `at_version`.

    The games of a family can be looked up, but are never listed.
    """

    def __init__(self, games: Iterable[Game[Any]] = ()) -> None:
        self.families: dict[str, Family] = {}
        self._members: dict[str, Game[Any]] = {}
        self._older: dict[str, list[Game[Any]]] = {}
        for game in games:
            self.add(game)

    def add(self, game: Game[Any]) -> None:
        """Raises LoadError if the game's name and version are taken."""
        if self.at_version(game.name, game.version):
            raise LoadError(
                f"there is already a game named {game.name} at version {game.version}. "
                "Give one of the two another name or another version"
            )
        known = [*self._all_named(game.name), game]
        if len(known) > 1 and not all(isinstance(each.version, int) for each in known):
            raise LoadError(f"{game.name} has several versions, so each must be a whole number")
        *self._older[game.name], self[game.name] = sorted(known, key=lambda each: each.version)

    def at_version(self, name: str, version: int) -> Game[Any] | None:
        return next((game for game in self._all_named(name) if game.version == version), None)

    def versions(self, name: str) -> tuple[int, ...]:
        """Oldest first. An unknown game has none."""
        return tuple(game.version for game in self._all_named(name))

    def every_version(self) -> list[Game[Any]]:
        """Every version of every listed game."""
        return [game for name in self for game in self._all_named(name)]

    def _all_named(self, name: str) -> list[Game[Any]]:
        newest = self.get(name)
        return [] if newest is None else [*self._older.get(name, ()), newest]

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
            catalog.games.add(instantiate(point.load()))
    for point in installed.select(group="gamelobby.families"):
        with catalog.noting_failure(point):
            catalog.games.families[point.name] = point.load()()
    for file in files:
        for game in games_in(Path(file)):
            with _blaming(file):
                catalog.games.add(game)
    return catalog


def games_in(file: Path) -> list[Game[Any]]:
    module = load_file(file)
    with _blaming(file):
        return Shelf(instantiate(rules) for rules in _classes_in(module)).every_version()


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
    games: list[type] = [
        rules
        for rules in dict.fromkeys(defined)  # A class may be bound to two names.
        if "name" in vars(rules) or _is_another_version(rules, defined)
    ]
    if not games:
        raise LoadError("it defines no subclass of gamelobby.rules.Game with a name")
    return games


def _is_another_version(rules: type[Game[Any]], defined: list[type[Game[Any]]]) -> bool:
    """Whether a class keeps its parent's name under its own version, and is no mere base class."""
    parent = next(base for base in rules.__mro__[1:] if issubclass(base, Game))
    if not hasattr(rules, "name") or rules.version == parent.version:
        return False
    return all(other.name == rules.name for other in defined if issubclass(other, rules))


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
