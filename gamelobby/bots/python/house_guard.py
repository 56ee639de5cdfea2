"""Noticing, in a bot's own process, that it uses the house bot's code.

This closes the easy ways. Nothing can tell a copy of that code from a student's own work.
"""

import inspect
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from gamelobby.rules import Game

from ..house_code import NAMED_IN_A_COMMAND, HouseCodeRefused

_SEARCH = "gamelobby.rules._search"
_STARTS_A_PROGRAM = frozenset({"subprocess.Popen", "os.system", "os.exec", "os.posix_spawn"})


class HouseGuard:
    def __init__(self, game: Game[Any], *, refuses: bool) -> None:
        self.way = ""
        """How the bot first reached that code."""
        self._refuses = refuses
        self._originals: list[tuple[object, str, object]] = []
        own = {kind.__module__ for kind in type(game).__mro__}
        packages = {name.rpartition(".")[0] for name in own if name.startswith("gamelobby.games.")}
        house = {_SEARCH, *(name for package in packages for name in _house_modules(package, own))}
        for kind in type(game).__mro__:
            if "house_move" in vars(kind):
                self._watch(kind, "house_move", "house_move")
        for module in filter(None, map(sys.modules.get, own | house)):
            self._watch_all_in(module, house)
        root = Path(inspect.getfile(Game)).parents[2]
        paths = [root.joinpath(*name.split(".")) for name in house]
        self._files = tuple(
            f"{file}." for path in paths for file in (path, path.parent / "__pycache__" / path.name)
        )
        sys.addaudithook(self._audit)

    def _watch_all_in(self, module: ModuleType, house: set[str]) -> None:
        for name, value in list(vars(module).items()):
            if (home := _home_of(value)) not in house or inspect.ismodule(value):
                continue
            if not inspect.isclass(value):
                self._watch(module, name, f"{home}.{name}")
            elif home == module.__name__:
                for method in [m for m, each in vars(value).items() if inspect.isfunction(each)]:
                    self._watch(value, method, f"{home}.{name}")

    def _watch(self, owner: object, name: str, way: str) -> None:
        original: Callable[..., object] = vars(owner)[name]
        if not callable(original):
            return

        def watched(*arguments: object, **keywords: object) -> object:
            self._notice(way)
            return original(*arguments, **keywords)

        self._originals.append((owner, name, original))
        setattr(owner, name, watched)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Loading a module afresh, or in another process, would get round what `_watch` set up."""
        if event == "open" and isinstance(arguments[0], str | os.PathLike):
            path = os.path.normpath(os.fsdecode(arguments[0]))
            if path.startswith(self._files):
                self._notice(f"its file {Path(path).name.partition('.')[0]}.py")
        elif event in _STARTS_A_PROGRAM and (found := NAMED_IN_A_COMMAND.search(str(arguments))):
            self._notice(found[0])

    def _notice(self, way: str) -> None:
        self.way = self.way or way
        if self._refuses:
            raise HouseCodeRefused(self.way)
        while self._originals:  # A bot that is only flagged plays on, at its full speed.
            setattr(*self._originals.pop())


def _house_modules(package: str, own: set[str]) -> set[str]:
    """A built-in game's module `bot`, and those beside it that the rules do not use."""
    bot = f"{package}.bot"
    return _used_by({bot}, package, set()) - _used_by(own, package, {bot})


def _used_by(first: set[str], package: str, never: set[str]) -> set[str]:
    found, waiting = set(first), list(first)
    while waiting:
        homes = set(_homes_in(sys.modules.get(waiting.pop()))) - found - never
        new = {home for home in homes if home.startswith(f"{package}.")}
        found |= new
        waiting += new
    return found


def _homes_in(module: ModuleType | None) -> Iterator[str]:
    return map(_home_of, vars(module).values() if module else ())


def _home_of(value: object) -> str:
    with suppress(Exception):
        return str(value.__name__ if inspect.ismodule(value) else value.__module__)
    return ""
