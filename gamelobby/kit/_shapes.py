"""Comparing values that need not define equality, and saying where two differ."""

import dataclasses
from collections import deque
from collections.abc import Iterator, Mapping, Set
from enum import Enum
from functools import cache, cached_property
from inspect import isroutine
from typing import Any

import attrs

_PLAIN = {type(None), bool, int, float, str, bytes, range}
_DEEPEST = 40
"""A state may refer to itself."""


def shape(value: Any, depth: int = 0) -> object:
    """A frozen copy of what a value holds now, without its caches."""
    kind: Any = type(value)
    if kind in _PLAIN or isinstance(value, Enum | type):
        return value
    if depth > _DEEPEST or isroutine(value):
        return kind
    if isinstance(value, tuple | list | deque | bytearray):
        return tuple([item if type(item) in _PLAIN else shape(item, depth + 1) for item in value])
    if isinstance(value, Mapping):
        return frozenset([shape(pair, depth) for pair in value.items()])
    if isinstance(value, Set):
        return frozenset([shape(item, depth + 1) for item in value])
    names = _fields(kind) or [
        name
        for name in (*getattr(value, "__dict__", ()), *getattr(kind, "__slots__", ()))
        if not isinstance(getattr(kind, name, None), cached_property)
    ]
    if names:
        return kind, shape([getattr(value, name, None) for name in names], depth)
    return kind if kind.__repr__ is object.__repr__ else repr(value)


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
def _fields(kind: type) -> list[str]:
    if attrs.has(kind):
        return [field.name for field in attrs.fields(kind) if field.eq]
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind) if field.compare]
    return []
