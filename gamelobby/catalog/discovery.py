"""Finding games: by entry points, and in files.

The entry points in `gamelobby.classics` are built-in games whose names a user's own game may have
had first. Each is used only if no other game has its name.
"""

import inspect
import re
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.metadata import EntryPoint, entry_points
from importlib.util import module_from_spec, spec_from_loader
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, Protocol

from attrs import Factory, define

from gamelobby.common.files import PROGRAM, Unreadable
from gamelobby.common.text import did_you_mean, nearest
from gamelobby.rules import Game

from . import sources
from .sources import Source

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
        """The names of the games that can be played, without the family's prefix."""

    def rules(self, name: str) -> type[Game[Any]]:
        """The same class each time. `name` is a player's input. Raises Unavailable."""


class Shelf(dict[str, Game[Any]]):
    """The newest version of each game, by name. Older ones are found with `at_version`.

    The games of a family can be looked up, but are never listed.
    """

    def __init__(self, games: Iterable[Game[Any]] = ()) -> None:
        self.families: dict[str, Family] = {}
        self.catalog: Catalog | None = None
        """Where its games came from, if they were discovered."""
        self.aliases: dict[str, str] = {}
        """Other names by which a person may ask for a game. Nothing is stored under them."""
        self.missing_extras: dict[str, str] = {}
        """By game, the extra that it needs and that is not installed."""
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
        known = [*self.all_named(game.name), game]
        if len(known) > 1 and not all(isinstance(each.version, int) for each in known):
            raise LoadError(f"{game.name} has several versions, so each must be a whole number")
        *self._older[game.name], self[game.name] = sorted(known, key=lambda each: each.version)

    def at_version(self, name: str, version: int) -> Game[Any] | None:
        if (newest := self.get(name)) is None or newest.version == version:
            return newest
        return next((game for game in self.all_named(name) if game.version == version), None)

    def versions(self, name: str) -> tuple[int, ...]:
        """Oldest first. An unknown game has none."""
        return tuple(game.version for game in self.all_named(name))

    def every_version(self) -> list[Game[Any]]:
        """Every version of every listed game."""
        return [game for name in self for game in self.all_named(name)]

    def all_named(self, name: str) -> list[Game[Any]]:
        """Every version of one game, the oldest first."""
        newest = self.get(name)
        return [] if newest is None else [*self._older.get(name, ()), newest]

    def asked_for(self, typed: str) -> Game[Any]:
        """The game that a person means. Raises Unavailable, or else KeyError."""
        name = typed.casefold()
        return self[name if name in self else self.aliases.get(name, name)]

    def guess(self, typed: str) -> str:
        """A sentence, after a space, that suggests the nearest name. It may be empty."""
        if guess := did_you_mean(typed, [*self, *self.aliases, *self.missing_extras]):
            return guess
        members = {m: f"{name}:{m}" for name, family in self.families.items() for m in family.names}
        member = nearest(typed.casefold(), members)
        return f" Did you mean {members[member]}?" if member else ""

    def __missing__(self, name: str) -> Game[Any]:
        family, _, member = name.partition(":")
        if extra := self.missing_extras.get(name):
            raise Unavailable(f"{name} is not installed. It is an extra: pip install '.[{extra}]'")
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
class Code:
    """What another process needs to load any one game of a catalog, exactly as it was loaded."""

    games: dict[str, dict[str, str]] = Factory(dict)
    """Each class as MODULE:NAME, by the game's name and then its version."""
    families: dict[str, str] = Factory(dict)
    folders: list[str] = Factory(list)
    sources: dict[str, Source] = Factory(dict)

    def load(self, name: str, version: int) -> Shelf:
        """A shelf with that game. No other game's code is run."""
        sources.adopt(self.sources)
        sys.path += [folder for folder in self.folders if folder not in sys.path]
        if rules := self.games.get(name, {}).get(str(version)):
            return Shelf([instantiate(resolve_name(rules))])
        shelf, family = Shelf(), name.partition(":")[0]
        if family in self.families:
            shelf.families[family] = resolve_name(self.families[family])()
        return shelf


@define
class Catalog:
    """The games found, by name, and why any installed one was left out."""

    games: Shelf = Factory(Shelf)
    problems: list[str] = Factory(list)
    left_out: dict[str, str] = Factory(dict)
    """By the name of its entry point, why a game is missing."""
    code: Code = Factory(Code)
    files: list[Path] = Factory(list)
    classics: set[str] = Factory(set)
    """The games that would give way to another of the same name."""

    def add(self, game: Game[Any], origin: str) -> None:
        self.games.add(game)
        self.code.games.setdefault(game.name, {})[str(game.version)] = origin

    @contextmanager
    def noting_failure(self, point: EntryPoint) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            self.problems.append(f"The game {point.name} ({point.value}) is left out: {error}")
            self.left_out[point.name] = self.problems[-1]


def discover(files: Iterable[str | PathLike[str]] = ()) -> Catalog:
    """The installed games and those in `files`.

    A bad file raises LoadError, since someone asked for it. A bad package is only noted.
    """
    catalog = Catalog()
    catalog.games.catalog = catalog
    installed = entry_points()
    for point in sorted(installed.select(group="gamelobby.games"), key=lambda point: point.name):
        with catalog.noting_failure(point):
            catalog.add(instantiate(_load_installed(point)), f"{point.module}:{point.attr}")
    for point in installed.select(group="gamelobby.families"):
        with catalog.noting_failure(point):
            catalog.games.families[point.name] = _load_installed(point)()
            catalog.code.families[point.name] = f"{point.module}:{point.attr}"
    for file in map(Path, files):
        add_file(catalog, file)
        catalog.files.append(file.absolute())
    for point in installed.select(group="gamelobby.classics"):
        if point.name not in catalog.games and point.name not in catalog.left_out:
            _add_classic(catalog, point)
    catalog.code.sources = sources.pinned()
    return catalog


def games_in(file: Path) -> list[Game[Any]]:
    catalog = Catalog()
    add_file(catalog, file)
    return catalog.games.every_version()


def _load_installed(point: EntryPoint) -> Any:
    sources.pin_package(point.module)
    with sources.pinning_imports():
        return point.load()


def _add_classic(catalog: Catalog, point: EntryPoint) -> None:
    """An entry point with another name than its game's is an alias."""
    if missing := [extra for extra in point.extras if not sources.is_installed(extra)]:
        catalog.games.missing_extras[point.name] = missing[0]
        return
    with catalog.noting_failure(point):
        game = instantiate(point.load())
        if game.name != point.name:
            catalog.games.aliases[point.name] = game.name
        else:
            catalog.add(game, f"{point.module}:{point.attr}")
            catalog.classics.add(game.name)


def add_file(catalog: Catalog, file: Path) -> None:
    module = load_rules(file)
    catalog.code.folders.append(str(file.resolve().parent))
    try:
        for rules, attribute in _classes_in(module).items():
            catalog.add(instantiate(rules), f"{module.__name__}:{attribute}")
    except LoadError as error:
        raise LoadError(f"{file}: {error}") from error


def load_rules(path: Path) -> ModuleType:
    """Run a game's file from pinned sources, with the neighbours that are in its own folder."""
    with _running(path, (Exception, SystemExit)) as source, sources.pinning_imports():
        return import_module(sources.pin_file(source))


def load_file(path: Path) -> ModuleType:
    """Run a user's Python file, such as a bot, as a module that can import its neighbours."""
    with _running(path, (Exception,)) as source:
        # A name of its own keeps a file called random.py from replacing the real module.
        loader = SourceFileLoader(f"_gamelobby_file_{len(sys.modules)}", str(source))
        spec = spec_from_loader(loader.name, loader)
        assert spec is not None
        module = sys.modules[loader.name] = module_from_spec(spec)
        loader.exec_module(module)
        return module


@contextmanager
def _running(path: Path, faults: tuple[type[BaseException], ...]) -> Iterator[Path]:
    """Gives the file's full path, and turns its faults into a LoadError that names the line."""
    if not path.is_file():
        raise LoadError(f"{path}: there is no such file")
    try:
        PROGRAM.check(path.stat().st_size)
    except Unreadable as error:
        raise LoadError(f"{path} {error}") from error
    source = path.resolve()
    if str(source.parent) not in sys.path:
        sys.path.append(str(source.parent))
    try:
        yield source
    except faults as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(source)]
        place = f"{path}, line {lines[-1]}" if lines else path
        raise LoadError(f"{place}: {type(error).__name__}: {error}") from error


def _classes_in(module: ModuleType) -> dict[type, str]:
    """The classes of a file's games, each with a name that it has in the module."""
    defined = {
        rules: attribute
        for attribute, rules in inspect.getmembers(module, inspect.isclass)
        if issubclass(rules, Game) and rules.__module__ == module.__name__
    }
    games: dict[type, str] = {
        rules: attribute
        for rules, attribute in defined.items()
        if "name" in vars(rules) or _is_another_version(rules, defined)
    }
    if not games:
        raise LoadError("it defines no subclass of gamelobby.rules.Game with a name")
    return games


def _is_another_version(rules: type[Game[Any]], defined: Iterable[type[Game[Any]]]) -> bool:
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
