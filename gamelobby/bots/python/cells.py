"""The code of a notebook, as Jupyter and Colab save it, without what only IPython understands."""

import __future__

import ast
import re
import warnings
from contextlib import suppress
from pathlib import Path, PurePosixPath
from types import CodeType

import msgspec
from attrs import evolve, frozen
from msgspec import Struct, field

from gamelobby.catalog.discovery import LoadError
from gamelobby.common.files import PROGRAM, Unreadable, decoded, read_bytes

from ..specs import exists

_CELL_MAGIC = re.compile(r"\A(?:\s*#.*\n)*\s*%%(\w+)(.*)")
_MAGICS_AROUND_PYTHON = ("time", "capture", "prun", "writefile", "file")
_REWRITTEN = (
    (re.compile(r"(\s*)%time\s+(.*)"), r"\1\2"),
    (re.compile(r"(\s*)%run\s+(?:-i\s+)?(?:\./)?(\w+)\.py\s*"), r"\1from \2 import *"),
    (re.compile(r"(\s*)(?:[\w, ]+=\s*)?[!%].*"), r"\1pass"),
    (re.compile(r"(\s*)(?:\?.*|[\w.*]+\?\??\s*)"), r"\1pass"),
    (re.compile(r"(\s*)(?:pip3?|conda|cd|ls|cat|cp|mv|rm|mkdir|env|matplotlib)\s.*"), r"\1pass"),
)
_MOST_MAGICS = 200
"""In one cell. Each costs another parse."""
_MARK = re.compile(r"(?m)^\s*#\s*gamelobby:\s*(run|skip)\s*$")
_LATE_ANNOTATIONS = re.compile(r"(?m)^from __future__ import .*annotations")
_COLAB_FOLDER = "/content/"


class _Metadata(Struct):
    tags: list[str] = field(default_factory=list)


class _SavedCell(Struct):
    cell_type: str
    source: str | list[str] = ""
    metadata: _Metadata = field(default_factory=_Metadata)


class _Notebook(Struct):
    cells: list[_SavedCell]


@frozen
class Cell:
    place: str
    """As a traceback names it. Only cells of code are counted."""
    lines: list[str]
    tree: ast.Module
    """It is empty if the cell has a `fault`."""
    fault: SyntaxError | None
    must_run: bool
    module: str | None
    """The one that it writes with %%writefile."""
    flags: int
    """For the compiler."""

    def compiled(self, statements: list[ast.stmt]) -> CodeType:
        with warnings.catch_warnings(action="ignore"):
            code: CodeType = compile(ast.Module(statements, []), self.place, "exec", self.flags)
        return code


def cells_of(path: Path) -> list[Cell]:
    """Raises LoadError."""
    saved = [cell for cell in _read(path).cells if cell.cell_type == "code"]
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    if any(_LATE_ANNOTATIONS.search("".join(cell.source)) for cell in saved):
        flags |= __future__.annotations.compiler_flag  # It holds for the other cells too.
    cells = (_cell(path, number, cell, flags) for number, cell in enumerate(saved, 1))
    return [cell for cell in cells if cell]


def _read(path: Path) -> _Notebook:
    try:
        text = decoded(read_bytes(path, PROGRAM))
        return msgspec.json.decode(text.content if text else "", type=_Notebook)
    except Unreadable as error:
        raise LoadError(f"{path} {error}") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise LoadError(f"{path} is not a notebook as Jupyter saves one: {error}") from error


def _cell(path: Path, number: int, saved: _SavedCell, flags: int) -> Cell | None:
    """None for one that holds no Python, or is marked to be skipped."""
    source, module = re.sub(r"\r\n?", "\n", "".join(saved.source)), None
    mark = (_MARK.findall(source) or [None])[0]
    if mark == "skip" or "skip-execution" in saved.metadata.tags:
        return None
    lines = source.split("\n")
    if magic := _CELL_MAGIC.match(source):
        if magic[1] not in _MAGICS_AROUND_PYTHON:
            return None
        if magic[1].endswith("file"):
            if not (written := re.search(r"(\w+)\.py\W*$", magic[2])):
                return None
            module = written[1]
        source = "\n" * magic[0].count("\n") + source[magic.end() :]
    place = f"{path.name}, cell {number}"
    cell = Cell(place, lines, ast.Module([], []), None, mark == "run", module, flags)
    try:
        tree = _parsed(source, place)
        cell.compiled(tree.body)
    except SyntaxError as error:
        return evolve(cell, fault=error)
    _leave_colab(tree, path.parent)
    return evolve(cell, tree=tree)


def _parsed(source: str, place: str) -> ast.Module:
    """Python's parser finds the magics, so a line of a string or a formula never passes for one."""
    indent = re.match(r"(?:[ \t]*\n)*([ \t]*)", source)
    assert indent is not None
    lines = [line.removeprefix(indent[1]) for line in source.split("\n")]  # So does IPython.
    with warnings.catch_warnings(action="ignore"):
        for _ in range(_MOST_MAGICS):
            try:
                return ast.parse("\n".join(lines), place)
            except SyntaxError as error:
                if not _rewrite(lines, min(error.lineno or 1, len(lines)) - 1):
                    raise
            except (ValueError, RecursionError, MemoryError) as error:
                raise SyntaxError(str(error)) from error
        return ast.parse("\n".join(lines), place)


def _rewrite(lines: list[str], index: int) -> bool:
    """Make Python of the magic that has this line. False if it is no magic."""
    while index and lines[index - 1].endswith("\\"):
        index -= 1
    for pattern, python in _REWRITTEN:
        if found := pattern.fullmatch(lines[index]):
            goes_on, lines[index] = lines[index].endswith("\\"), found.expand(python)
            with suppress(IndexError):
                while goes_on and lines[index].strip() in ("pass", ""):
                    index += 1
                    goes_on, lines[index] = lines[index].endswith("\\"), ""
            return True
    return False


def _leave_colab(tree: ast.Module, folder: Path) -> None:
    """A file that was uploaded to Colab or its Drive is now beside the notebook."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and str(node.value).startswith(_COLAB_FOLDER):
            parts = PurePosixPath(str(node.value)).parts[2:]
            endings = ("/".join(parts[first:]) for first in range(len(parts)))
            node.value = next((each for each in endings if exists(folder, each)), node.value)
