"""A tournament's tables as its spectators see them: worked out once for all who ask."""

from collections.abc import Callable
from typing import Generic, TypeVar

from ..limits import Allowance

_T = TypeVar("_T")
_SMALL_FIELD = 32
_BURST, _PER_SECOND = 10, 1 / 3


class Posting(Generic[_T]):
    """A value that is up to date or, if a crowd asks about a large field, 3 seconds old at most."""

    def __init__(self, work_out: Callable[[], _T]) -> None:
        self._work_out, self._allowance = work_out, Allowance()
        self._posted: _T | None = None
        self._is_outdated = False

    def outdate(self) -> None:
        self._is_outdated = True

    def take_down(self) -> None:
        """Make the next reader work it out afresh, for a change that everyone must see at once."""
        self._posted = None

    def read(self, entrants: int, now: float) -> _T:
        if self._posted is None or (self._is_outdated and self._may_renew(entrants, now)):
            self._posted, self._is_outdated = self._work_out(), False
        return self._posted

    def _may_renew(self, entrants: int, now: float) -> bool:
        return entrants <= _SMALL_FIELD or self._allowance.spend(now, _BURST, _PER_SECOND)
