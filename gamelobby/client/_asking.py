"""How a call puts its command to the server, and waits for the reply."""

from typing import TypeVar

from gamelobby.contest.course_replies import Changes, Games, Versions
from gamelobby.replies import (
    History,
    MatchList,
    Offers,
    Ok,
    OwnData,
    Ratings,
    Results,
    Tables,
    Tournaments,
    Who,
)

from ._conversation import Conversation
from ._wire import Request

_R = TypeVar("_R", bound=Ok)
_Page = TypeVar(
    "_Page",
    Tables,
    Who,
    Ratings,
    History,
    Tournaments,
    Results,
    MatchList,
    Offers,
    OwnData,
    Versions,
    Games,
    Changes,
)


class Asking:
    def __init__(self, conversation: Conversation) -> None:
        self._talk, self._core = conversation, conversation.core

    @property
    def name(self) -> str:
        """Your name in the lobby."""
        return self._core.identity.name

    async def _ask(self, line: str, expects: type[_R], *, repeatable: bool = False) -> _R:
        return await self._talk.call(Request(line, expects, repeatable))

    async def _send(self, line: str, *, repeatable: bool = False) -> Ok:
        return await self._ask(line, Ok, repeatable=repeatable)

    async def _keep_up(self, key: tuple[str, int | None], line: str) -> None:
        await self._send(line, repeatable=True)
        self._core.standing[key] = line

    async def _pages(self, line: str, expects: type[_Page]) -> list[_Page]:
        pages: list[_Page] = []
        while not pages or len(pages) < pages[-1].pages:
            pages.append(await self._ask(f"{line} page={len(pages) + 1}", expects, repeatable=True))
        return pages
