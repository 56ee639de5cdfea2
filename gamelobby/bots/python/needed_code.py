"""Which statements of a notebook its bot depends on. docs/other-languages.md has the rules.

A notebook also installs, plots and tries its bot out. So a statement is needed only if it defines
a name that the bot needs, or may change what such a name holds, as training does. In doubt it is
needed: a slow or broken cell shows itself, and an untrained bot does not.
"""

import ast
import dis
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from types import CodeType

from attrs import frozen

from .cells import Cell

_CHOOSE, _HOOKS = "choose", {"at_start", "at_end"}
_PLOTTERS = {"matplotlib", "pylab", "seaborn", "plotly", "IPython", "ipywidgets", "google"}
_UNPICKLERS = {"pickle", "joblib", "torch"}
"""They find a class by the name in a file, which the notebook need not mention again."""
_NEEDS_A_PERSON = {"connect", "input", "breakpoint"}
_ONLY_LOOKS = re.compile(r"print|display|len|type|repr|round|choose|.*\.(save\w*|dump|state_dict)")
_SETS_UP = re.compile(r"sys\.(path\.\w+|set\w+)|os\.environ\b.*")
_SETS_UP_A_MODULE = re.compile(r".*\.(\w*seed|set_\w+)")
_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_IMPORTS = ast.Import, ast.ImportFrom


@frozen(eq=False)
class Statement:
    cell: Cell
    code: CodeType
    node: ast.stmt
    binds: frozenset[str]
    reads: frozenset[str]
    """Global names, also in the bodies of its functions. One that a function sets counts too."""


def statements_of(cells: Sequence[Cell]) -> list[Statement]:
    return [_statement(cell, node) for cell in cells for node in cell.tree.body]


def needed(statements: Sequence[Statement]) -> list[Statement]:
    """In their own order."""
    return _Notebook(statements).needed()


class _Notebook:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self._statements = statements
        self._binders: defaultdict[str, list[Statement]] = defaultdict(list)
        self._plotters: set[str] = set()
        for each in statements:
            for name in each.binds:
                self._binders[name].append(each)
            is_plot = isinstance(each.node, ast.Assign) and each.reads & self._plotters
            if is_plot or (isinstance(each.node, _IMPORTS) and _packages(each.node) <= _PLOTTERS):
                self._plotters |= each.binds
        nodes = (node for each in statements for node in ast.walk(each.node))
        self._set_by_functions = {n for g in nodes if isinstance(g, ast.Global) for n in g.names}
        self._unpickles = any(_packages(each.node) & _UNPICKLERS for each in statements)

    def needed(self) -> list[Statement]:
        """What `choose` reads is needed to the end, and what a statement reads only up to it."""
        shaping: defaultdict[str, list[int]] = defaultdict(list)
        for index, each in enumerate(self._statements):
            for name in each.binds | self._may_change(each):
                shaping[name].append(index)
        end = len(self._statements)
        kept = {index for index, each in enumerate(self._statements) if self._is_root(each)}
        waiting = [(name, end) for index in kept for name in self._statements[index].reads]
        needed_until: dict[str, int] = {}
        while waiting:
            name, until = waiting.pop()
            if needed_until.get(name, -1) < until:
                needed_until[name] = until
                for index in (index for index in shaping[name] if index < until):
                    kept.add(index)
                    each = self._statements[index]
                    # An object or a function that it makes may read those names much later.
                    is_read_later = name in each.binds
                    waiting += [(read, until if is_read_later else index) for read in each.reads]
        return [self._statements[index] for index in sorted(kept)]

    def _is_root(self, statement: Statement) -> bool:
        node = statement.node
        if isinstance(node, _IMPORTS):
            is_open = any(alias.name == "*" for alias in node.names)
            if is_open and not _packages(node) <= _PLOTTERS:
                return True
        return (
            statement.cell.must_run
            or _CHOOSE in statement.binds
            or not _HOOKS.isdisjoint(_mentioned(node))
            or any(map(_SETS_UP.fullmatch, _acted_on(node)))
            or (self._unpickles and isinstance(node, ast.ClassDef))
        )

    def _may_change(self, statement: Statement) -> set[str]:
        node = statement.node
        if isinstance(node, _DEFINITIONS + _IMPORTS) or self._only_looks(statement):
            return set()
        reached = self._reached_by(statement)
        if reached & _NEEDS_A_PERSON:
            return set()
        is_setting = isinstance(node, ast.Assign)
        set_up = (
            name for name in _acted_on(node) if is_setting or _SETS_UP_A_MODULE.fullmatch(name)
        )
        return {*filter(self._can_change, reached), *(re.split(r"\W", name)[0] for name in set_up)}

    def _only_looks(self, statement: Statement) -> bool:
        if not isinstance(statement.node, ast.Expr | ast.Assert):
            return False
        calls = (node.func for node in ast.walk(statement.node) if isinstance(node, ast.Call))
        is_plot = bool(statement.reads & self._plotters)
        return is_plot or all(_ONLY_LOOKS.fullmatch(ast.unparse(call)) for call in calls)

    def _reached_by(self, statement: Statement) -> set[str]:
        """The names that it reads, itself or through any function but `choose`."""
        reached: set[str] = set()
        waiting = list(statement.reads)
        while waiting:
            if (name := waiting.pop()) not in reached and name != _CHOOSE:
                reached.add(name)
                definitions = (b for b in self._binders[name] if isinstance(b.node, _DEFINITIONS))
                waiting += [read for each in definitions for read in each.reads]
        return reached

    def _can_change(self, name: str) -> bool:
        """Whether it is data, and more than a number or a string that stays as it was written."""
        binders = [each.node for each in self._binders[name]]
        is_fixed = all(isinstance(n, _DEFINITIONS + _IMPORTS) or _is_constant(n) for n in binders)
        return name in self._set_by_functions or not is_fixed


def _statement(cell: Cell, node: ast.stmt) -> Statement:
    code = cell.compiled([node])
    binds = _names(code, "STORE_NAME", "DELETE_NAME", "STORE_GLOBAL")
    reads = _names(code, "LOAD_NAME", "LOAD_GLOBAL")
    for inner in _inside(code):
        reads |= _names(inner, "LOAD_NAME", "LOAD_GLOBAL", "STORE_GLOBAL")
    return Statement(cell, code, node, binds, reads)


def _names(code: CodeType, *operations: str) -> frozenset[str]:
    """The compiler has told global names from local ones."""
    return frozenset(i.argval for i in dis.get_instructions(code) if i.opname in operations)


def _inside(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _inside(constant)


def _packages(node: ast.stmt) -> set[str]:
    """Those that it imports."""
    if isinstance(node, ast.ImportFrom):
        return {(node.module or "").partition(".")[0]}
    return (
        {each.name.partition(".")[0] for each in node.names}
        if isinstance(node, ast.Import)
        else set()
    )


def _mentioned(node: ast.stmt) -> Iterator[str]:
    for each in ast.walk(node):
        if isinstance(each, ast.Name | ast.Attribute):
            yield each.id if isinstance(each, ast.Name) else each.attr


def _acted_on(node: ast.stmt) -> list[str]:
    """The function that a statement only calls, or the attributes and items that it assigns."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        return [ast.unparse(node.value.func)]
    targets = node.targets if isinstance(node, ast.Assign) else []
    return [
        ast.unparse(each) for each in targets if isinstance(each, ast.Attribute | ast.Subscript)
    ]


def _is_constant(node: ast.stmt) -> bool:
    if not (isinstance(node, ast.Assign | ast.AnnAssign) and node.value):
        return False
    plain = ast.Constant, ast.Tuple, ast.UnaryOp, ast.BinOp, ast.unaryop, ast.operator, ast.Load
    return all(isinstance(each, plain) for each in ast.walk(node.value))
