"""Long computations that can share a reactor."""

from collections.abc import Generator
from typing import TypeVar

_T = TypeVar("_T")
Steps = Generator[None, None, _T]
"""A long computation. It yields wherever other requests may have a turn, and returns its result."""


def run_at_once(steps: Steps[_T]) -> _T:
    """The result of `steps`, for a caller that has no reactor to share."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: _T = end.value
        return result
