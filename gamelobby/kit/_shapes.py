"""Comparing values that need not define equality, and saying where two differ."""

import dataclasses
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from enum import Enum
from functools import cache, cached_property
from types import FunctionType
from typing import Any

import attrs

_PLAIN = {type(None), bool, int, float, str, bytes, range}
_DEEPEST = 40
"""A state may refer to itself."""


def shape(value: Any, depth: int = 0) -> object:
    """A frozen copy of what a value holds now, without its caches."""
    kind: Any = type(value)
    if kind in _PLAIN or depth > _DEEPEST:
        return value if kind in _PLAIN else kind
    parts, gather = _reader(kind)
    return gather(
        [part if type(part) in _PLAIN else shape(part, depth + 1) for part in parts(value)]
    )


def differences(first: Any, second: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """The places where two pieces of JSON data differ, with what each has there."""
    if first == second:
        return
    if isinstance(first, dict) and isinstance(second, dict) and first.keys() == second.keys():
        for key in first:
            yield from differences(first[key], second[key], f"{path}[{key!r}]")
    elif isinstance(first, list) and isinstance(second, list) and len(first) == len(second):
        for index, pair in enumerate(zip(first, second, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    else:
        yield path, first, second


@cache
def _reader(kind: Any) -> tuple[Callable[[Any], Iterable[Any]], Callable[[list[Any]], object]]:
    """How to take a kind of value apart, and what to gather its parts in."""
    if issubclass(kind, tuple | list | deque | bytearray):
        return iter, tuple
    if issubclass(kind, Mapping):
        return kind.items, frozenset
    if issubclass(kind, Set):
        return iter, frozenset
    if issubclass(kind, Enum | type | FunctionType | str | int | float):
        return lambda value: [getattr(value, "__qualname__", None) or repr(value)], tuple
    if attrs.has(kind):
        names = [field.name for field in attrs.fields(kind) if field.eq]
    elif dataclasses.is_dataclass(kind):
        names = [field.name for field in dataclasses.fields(kind) if field.compare]
    else:
        return _attributes, tuple
    return lambda value: [kind.__name__, *[getattr(value, name) for name in names]], tuple


def _attributes(value: Any) -> list[Any]:
    kind: Any = type(value)
    names = (*getattr(value, "__dict__", ()), *getattr(kind, "__slots__", ()))
    held = {
        name: getattr(value, name, None)
        for name in names
        if not isinstance(getattr(kind, name, None), cached_property)
    }
    return [kind.__name__, held or (kind.__repr__ is not object.__repr__ and repr(value))]
