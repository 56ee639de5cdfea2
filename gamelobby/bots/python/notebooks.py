"""Loading a notebook as a bot."""

import inspect
import linecache
import os
import re
import sys
from collections.abc import Collection, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from gamelobby.catalog.discovery import LoadError

from .cells import Cell, cells_of
from .needed_code import Statement, needed, statements_of

_DEFINED = re.compile(r"(?:def|class)\s+(\w+)|(\w+)\s*=")
_WAY_OUT = "If the bot does not need that cell, give it the line: # gamelobby: skip"


def has_choose(path: Path) -> bool:
    try:
        return any(map(_defines_choose, cells_of(path)))
    except LoadError:
        return False


def load_notebook(path: Path) -> ModuleType:
    """Run as much of it as `choose` depends on. Raises LoadError."""
    cells = cells_of(path)
    for cell in cells:
        linecache.cache[cell.place] = 0, None, [f"{line}\n" for line in cell.lines], cell.place
    sys.meta_path.insert(0, _WrittenModules({cell.module: cell for cell in cells if cell.module}))
    sys.path.append(str(path.resolve().parent))
    os.environ.setdefault("MPLBACKEND", "Agg")  # A plot's window would wait to be closed.
    own = [cell for cell in cells if not cell.module]
    if not any(map(_defines_choose, own)):  # The bot may be a file that a cell writes.
        own = [cell for cell in cells if _defines_choose(cell)][-1:]
    statements = needed(statements_of(own))
    _check_faulty_cells(own, statements)
    module = ModuleType("__main__")
    for statement in statements:
        _run(statement, module)
    return module


class _WrittenModules(MetaPathFinder, Loader):
    """It imports the modules that cells write with %%writefile, and no file is written."""

    def __init__(self, cells: dict[str, Cell]) -> None:
        self._cells = cells

    def find_spec(self, fullname: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname in self._cells else None

    def exec_module(self, module: ModuleType) -> None:
        cell = self._cells[module.__name__]
        if cell.fault:
            raise cell.fault
        exec(cell.compiled(cell.tree.body), vars(module))


def _defines_choose(cell: Cell) -> bool:
    is_bound = any("choose" in statement.binds for statement in statements_of([cell]))
    return is_bound or "choose" in _meant_to_define(cell)


def _meant_to_define(cell: Cell) -> set[str]:
    """By the look of a cell that is not valid Python."""
    lines = cell.lines if cell.fault else ()
    return {found[1] or found[2] for found in map(_DEFINED.match, lines) if found}


def _check_faulty_cells(cells: Sequence[Cell], statements: Collection[Statement]) -> None:
    """A scratch cell may be broken. One with the latest version of a needed name may not."""
    unbound = {"choose", *(name for statement in statements for name in statement.reads)}
    for cell in reversed(cells):
        if fault := cell.fault:
            message = f"{cell.place}, line {fault.lineno}: {type(fault).__name__}: {fault.msg}"
            if cell.must_run or unbound & _meant_to_define(cell):
                raise LoadError(message)
            print(f"{message}. That cell is skipped.", file=sys.stderr)
        unbound -= {name for each in statements if each.cell is cell for name in each.binds}


def _run(statement: Statement, module: ModuleType) -> None:
    place = f"{statement.cell.place}, line {statement.node.lineno}"
    if statement.code.co_flags & inspect.CO_COROUTINE:
        raise LoadError(f"{place}: await needs a function around it. {_WAY_OUT}")
    try:
        exec(statement.code, vars(module))
    except Exception as error:
        raise LoadError(f"{place}: {type(error).__name__}: {error}. {_WAY_OUT}") from error
    for name in statement.binds:  # That is where pickle looks for a notebook's class.
        if isinstance(value := vars(module).get(name), type):
            vars(sys.modules["__main__"]).setdefault(name, value)
