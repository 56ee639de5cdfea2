"""One definition of a call, with the right result type on each front."""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, Self, TypeVar, overload

if TYPE_CHECKING:
    from twisted.internet.defer import Deferred

_P = ParamSpec("_P")
_T = TypeVar("_T")


class BlockingFront:
    """A base class by which a type checker knows that each call returns its result."""


class AsyncioFront:
    """Each call returns a coroutine."""


class TwistedFront:
    """Each call returns a Deferred."""


class operation(Generic[_P, _T]):
    """A coroutine method that each front runs its own way: to a value, coroutine or Deferred."""

    def __init__(self, method: Callable[Concatenate[Any, _P], Coroutine[Any, Any, _T]]) -> None:
        self._method = method
        self.__doc__ = method.__doc__

    @overload
    def __get__(self, front: None, owner: type) -> Self: ...
    @overload
    def __get__(self, front: BlockingFront, owner: type) -> Callable[_P, _T]: ...
    @overload
    def __get__(
        self, front: AsyncioFront, owner: type
    ) -> Callable[_P, Coroutine[Any, Any, _T]]: ...
    @overload
    def __get__(self, front: TwistedFront, owner: type) -> Callable[_P, Deferred[_T]]: ...
    def __get__(self, front: Any, owner: type) -> Any:
        if front is None:
            return self._method  # For help() and other readers of the class.
        bound = self._method.__get__(front)

        @wraps(bound)
        def run(*args: Any, **kwargs: Any) -> Any:
            return front._run(bound(*args, **kwargs))

        return run
