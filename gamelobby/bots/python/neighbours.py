"""The files beside a Python bot that its source names, and so the folder in which it must run."""

import ast
import glob
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gamelobby.catalog.discovery import LoadError
from gamelobby.common.files import MIB

from ..specs import NOTEBOOK, exists
from .cells import cells_of

_LARGEST_SOURCE = 4 * MIB
_LONGEST_PATH = 200


def home_of(file: Path) -> Path | None:
    """Its own folder, if it looks for files there. Otherwise it stays in the working folder.

    A bot that names a file which only the working folder has was written to be run from there.
    """
    home = file.parent.resolve()
    if file.suffix.lower() == NOTEBOOK:
        return home
    if home == Path.cwd():
        return None
    nodes = [node for module in _modules(file).values() for node in module]
    patterns = set(_patterns(nodes))
    beside = {pattern for pattern in patterns if _matches(home, pattern)}
    knows_its_place = any(isinstance(node, ast.Name) and node.id == "__file__" for node in nodes)
    if knows_its_place or any(_matches(Path(), pattern) for pattern in patterns - beside):
        return None
    return home if beside else None


def files_of(file: Path) -> list[Path]:
    """The bot's file, the modules beside it that it imports, and the files that these name."""
    modules = _modules(file)
    patterns = set(_patterns([node for module in modules.values() for node in module]))
    named = [path for pattern in patterns for path in _matches(file.parent, pattern)]
    inside = (each for path in named if path.is_dir() for each in path.rglob("*"))
    return sorted({*modules, *(path for path in (*named, *inside) if path.is_file())})


def _modules(file: Path) -> dict[Path, list[ast.AST]]:
    """Each with all the nodes of its source."""
    modules: dict[Path, list[ast.AST]] = {}
    waiting = [file]
    while waiting:
        if (path := waiting.pop()) not in modules:
            modules[path] = _nodes(path)
            for name in _imported(modules[path]):
                waiting += file.parent.glob(f"{name}.py")
                waiting += file.parent.glob(f"{name}/**/*.py")
    return modules


def _nodes(file: Path) -> list[ast.AST]:
    """A file that cannot be read names nothing. Its fault is reported when the bot is loaded."""
    with suppress(OSError, SyntaxError, ValueError, RecursionError, MemoryError, LoadError):
        if file.suffix.lower() == NOTEBOOK:
            return [node for cell in cells_of(file) for node in ast.walk(cell.tree)]
        if file.stat().st_size <= _LARGEST_SOURCE:
            return list(ast.walk(ast.parse(file.read_bytes())))
    return []


def _imported(nodes: list[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]


def _patterns(nodes: list[ast.AST]) -> Iterator[str]:
    """Each string as a pattern for glob, in which a field of an f-string is a star."""
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield glob.escape(node.value)
        elif isinstance(node, ast.JoinedStr):
            parts = (v.value if isinstance(v, ast.Constant) else None for v in node.values)
            pattern = "".join("*" if part is None else glob.escape(str(part)) for part in parts)
            if os.path.splitext(pattern)[1][1:].isalnum():  # noqa: PTH122
                yield pattern


def _matches(folder: Path, pattern: str) -> list[Path]:
    """Only data that lies inside the folder."""
    if len(pattern) > _LONGEST_PATH or "\0" in pattern or pattern.endswith(".py"):
        return []
    path = Path(pattern)
    if path.anchor or not path.parts or ".." in path.parts:
        return []
    if not glob.has_magic(pattern):
        return [folder / pattern] if exists(folder, pattern) else []
    return [folder / name for name in glob.glob(pattern, root_dir=folder)]  # noqa: PTH207
