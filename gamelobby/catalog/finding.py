"""The game that an author names: an installed one, or those in a file."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gamelobby.common.text import harmless, some_of
from gamelobby.rules import Game

from .discovery import LoadError, Unavailable, discover, games_in


def find_games(target: str, rule_files: Iterable[str] = ()) -> list[Game[Any]]:
    if target.lower().endswith(".py"):
        return games_in(Path(target))
    catalog = discover(rule_files)
    try:
        return [catalog.games.asked_for(target)]
    except Unavailable as error:
        raise LoadError(harmless(error.args[0])) from None
    except KeyError:
        pass
    if problem := catalog.left_out.get(target):
        raise LoadError(problem)
    files = (str(file) for file in sorted(Path(target).glob("*.py")))
    if file := next((file for file in files if "test" not in Path(file).stem), None):
        raise LoadError(f"{target} is a folder. Name the game's file, such as {file}")
    raise LoadError(
        f"there is no game called {target}.{catalog.games.guess(target)} "
        f"Name a FILE.py, or one of: {some_of(catalog.games)}"
    )


def find_game(target: str, rule_files: Iterable[str] = ()) -> Game[Any]:
    first, *others = games = find_games(target, rule_files)
    if others:
        raise LoadError(
            f"{target} defines {some_of(game.name for game in games)}. "
            f"Choose one, like: {first.name} --rules {target}"
        )
    return first
