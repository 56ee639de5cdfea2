"""The source of users' games, read once, so that every process of a server runs the same code.

A *pinned* module is imported from the bytes that were read when its game was loaded, whatever has
become of its file. Like `sys.modules`, the pins belong to the whole process.
"""

import ast
import builtins
import linecache
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import sha256
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source, find_spec, spec_from_file_location
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from attrs import Factory, define, frozen

from gamelobby.common.files import PROGRAM, Unreadable, read_bytes


@frozen
class Source:
    path: str | None
    """A package with no `__init__.py` has none."""
    text: bytes
    folders: list[str] | None = None
    """Where a package has its modules."""
    aliases: dict[str, str] = Factory(dict)
    """The private name of each neighbour whose own name a module of another folder has taken."""


_pinned: dict[str, Source] = {}
_outdated: set[str] = set()
"""The pinned modules that a game which is read afresh must not share."""
_numbers = count()


@define
class Reading:
    before: dict[str, Source]
    is_kept: bool = False

    def has_changes(self) -> bool:
        """Whether a file has been read that is not as it was last time."""
        known = {source.path: source.text for source in self.before.values()}
        fresh = (source for name, source in _pinned.items() if name not in self.before)
        return any(known.get(source.path) != source.text for source in fresh)


@contextmanager
def reading_afresh() -> Iterator[Reading]:
    """Within this, files and their neighbours are read again. What is not kept is forgotten."""
    reading = Reading(pinned())
    _outdated.update(_pinned)
    invalidate_caches()  # A neighbour may be new.
    try:
        yield reading
    finally:
        for name in () if reading.is_kept else _pinned.keys() - reading.before.keys():
            del _pinned[name]
            sys.modules.pop(name, None)


def pinned() -> dict[str, Source]:
    """By module name."""
    return dict(_pinned)


def adopt(sources: Mapping[str, Source]) -> None:
    """Import these modules from these sources."""
    _pinned.update(sources)
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder)


def pin_file(path: Path) -> str:
    """Pin a file and the neighbours that it imports. Returns the name to import it by."""
    # A name of its own keeps a file called random.py from replacing the real module.
    name = f"_gamelobby_file_rules{next(_numbers)}"
    _pin_module(name, Source(str(path), path.read_bytes()), path.parent)
    return name


def pin_package(module: str) -> None:
    """Pin the whole package of an installed game. If it is edited in place, its neighbours too."""
    name = module.partition(".")[0]
    if name != "gamelobby" and name not in _pinned and (spec := _find(name)):
        is_in_place = not _is_library(name, spec)
        _pin_tree(name, spec, _place(spec).parent if is_in_place else None)


@contextmanager
def pinning_imports() -> Iterator[None]:
    """Also pin what no import statement gives away, as when a game extends `sys.path`."""
    before = set(sys.modules)
    yield
    for name in set(sys.modules) - before - set(_pinned):
        if "." not in name and (spec := _find(name)) and not _is_library(name, spec):
            _pin_tree(name, spec, None)


def _pin_tree(name: str, spec: ModuleSpec, home: Path | None) -> None:
    """Pin a module, or a package with all that is in it. Compiled modules are left out."""
    if spec.origin and not spec.origin.endswith(".py"):
        return
    locations = spec.submodule_search_locations
    folders = None if locations is None else list(locations)
    with suppress(OSError, Unreadable):  # Such a module is left to Python's own import.
        text = read_bytes(Path(spec.origin), PROGRAM) if spec.origin else b""
        _pin_module(name, Source(spec.origin, text, folders), home)
        for child in _children(folders or []):
            if found := PathFinder.find_spec(child, folders):
                _pin_tree(f"{name}.{child}", found, home)


def _children(folders: list[str]) -> set[str]:
    entries = (entry for folder in folders for entry in Path(folder).iterdir())
    names = {entry.stem for entry in entries if entry.suffix == ".py" or entry.is_dir()}
    return {name for name in names if name.isidentifier()} - {"__init__", "__pycache__"}


def _pin_module(name: str, source: Source, home: Path | None) -> None:
    """`home` is the folder of its neighbours, if those are to be pinned too."""
    adopt({name: source})
    if home is not None:
        for imported in _imported_names(source.text):
            if (alias := _pin_neighbour(imported, home)) != imported:
                source.aliases[imported] = alias


def _pin_neighbour(name: str, home: Path) -> str:
    """The name by which the modules in `home` must import what they call `name`."""
    neighbour, usual = PathFinder.find_spec(name, [str(home)]), _find(name)
    if neighbour is None or _is_library(name, usual):
        return name
    if usual and usual.origin and not neighbour.origin:
        return name  # As in any import, a bare folder gives way to a real module.
    is_taken = name in _pinned or name in sys.modules
    if name in _outdated or (is_taken and not (usual and _place(usual) == _place(neighbour))):
        name = f"{name}_{sha256(bytes(home)).hexdigest()[:8]}"
    while name in _outdated:
        name += "_"
    if name not in _pinned:
        _pin_tree(name, neighbour, home)
    return name if name in _pinned else neighbour.name


def _imported_names(text: bytes) -> Iterator[str]:
    """The first word of every absolute import, also of one that waits inside a function."""
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return  # Importing the module reports it.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


def is_installed(module: str) -> bool:
    """Whether it is a library. A user's chess.py in the working folder is not."""
    return _is_library(module, _find(module))


def _find(name: str) -> ModuleSpec | None:
    try:
        return find_spec(name)
    except ValueError:  # A module such as __main__ has no spec.
        return None


def _place(spec: ModuleSpec) -> Path:
    """The module's file, or the package's folder."""
    return Path(next(iter(spec.submodule_search_locations or ()), spec.origin or "")).resolve()


def _is_library(name: str, spec: ModuleSpec | None) -> bool:
    """Whether a name belongs to Python, to gamelobby or to a package that pip has installed."""
    if spec is None:
        return False
    if name == "gamelobby" or name in sys.stdlib_module_names:
        return True
    found = next(iter(spec.submodule_search_locations or ()), spec.origin or "")
    folder = Path(found).parent
    # The last test finds a folder that was given to `pip install --target`.
    return folder.name in ("site-packages", "dist-packages") or any(folder.glob("*-info/RECORD"))


class _Finder:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        source = _pinned.get(name)
        if source is None:
            return None
        if source.path is None:
            spec = ModuleSpec(name, None)
            spec.submodule_search_locations = source.folders
            return spec
        loader = _Loader(name, source.path)
        return spec_from_file_location(
            name, source.path, loader=loader, submodule_search_locations=source.folders
        )


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        source = _pinned[self.name]
        code = compile(source.text, self.path, "exec", dont_inherit=True)
        # Tracebacks quote these lines. Without a time, they are never checked against the file.
        lines = [f"{line}\n" for line in decode_source(source.text).split("\n")]
        linecache.cache[self.path] = (len(source.text), None, lines, self.path)
        if source.aliases:
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import_by_alias}
        exec(code, vars(module))

    def _import_by_alias(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        first, dot, rest = name.partition(".")
        alias = first if level else _pinned[self.name].aliases.get(first, first)
        return __import__(alias + dot + rest, globals, locals, fromlist, level)
