"""Long lists, a page at a time."""

from collections.abc import Sequence
from typing import TypeVar

from gamelobby.common.refusals import Refused

_T = TypeVar("_T")
PAGE = 50


def page_of(items: Sequence[_T], page: int | None, again: str) -> tuple[Sequence[_T], int, int]:
    """The items of a page, its number, and how many pages there are."""
    page, pages = 1 if page is None else page, max(1, -(-len(items) // PAGE))
    if page < 1:
        raise Refused("bad_argument", "Pages count from 1.", f"{again} page=1")
    return items[(page - 1) * PAGE : page * PAGE], page, pages
