"""In place of `itertools.batched`, which Python 3.11 lacks."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

_T = TypeVar("_T")


def in_parts(items: Iterable[_T], size: int) -> Iterator[list[_T]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, size)), [])
