"""Quick matches that were asked for, and which table answers which request."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import define

from gamelobby.events import Start
from gamelobby.replies import Ok, Queued

from ._values import LobbyError, Refused
from ._wire import Request, command, spelled


@define(eq=False)
class QueueRequest:
    """A `play` command, from when it is sent until it has a table."""

    game: str
    options: list[str]
    reply: Queued | None = None
    table: int | None = None
    error: LobbyError | None = None
    abandoned: bool = False

    def line(self, verb: str) -> str:
        return command(verb, self.game, *self.options)

    def is_for(self, game: str) -> bool:
        """The server's own words for the request have the game's name, and not an alias."""
        words = self.reply.request if self.reply else None
        return game == (words.split()[0] if words else self.game)

    def misfit(self, start: Start) -> int:
        """How unlike its options are to a match's. The server may spell one differently."""
        given = set(map(str.casefold, self.options))
        actual = set(spelled(start.options))
        wants_bot = any(option.startswith("bot=") for option in given - {"bot=none"})
        return len(given - actual) + (100 if wants_bot == ("bot=none" in actual) else 0)


class QueueRequests:
    def __init__(
        self, request: Callable[[Request[Any]], object], forfeit: Callable[[int], None]
    ) -> None:
        self._request, self._forfeit = request, forfeit
        self._open: list[QueueRequest] = []

    def add(self, game: str, options: Mapping[str, object], *, ask_now: bool) -> QueueRequest:
        asked = QueueRequest(game.casefold(), spelled(options))
        self._open.append(asked)
        if ask_now:
            self._ask(asked)
        return asked

    def ask_again(self, still_queued: list[str]) -> None:
        """On a new connection. One that took over from the old has kept its places."""
        for asked in self._open:
            if not (asked.abandoned or (asked.reply and asked.reply.request in still_queued)):
                self._ask(asked)

    def withdraw_all(self) -> None:
        for asked in [asked for asked in self._open if not asked.abandoned]:
            self._end(asked, error=Refused("withdrawn", "unplay ended the wait for a match."))

    def abandon(self, asked: QueueRequest) -> None:
        """Leave the queue. A match that starts before the server hears of that is resigned."""
        asked.abandoned = True
        if asked.table is not None:
            self._forfeit(asked.table)
            return
        wanted = {other.line("play") for other in self._open if not other.abandoned}
        line = "ping" if asked.line("play") in wanted else asked.line("unplay")

        def drop(_: object) -> None:
            self._end(asked)

        self._request(Request(line, Ok, repeatable=True, then=drop, otherwise=drop))

    def paired(self, table: int, ticket: int | None) -> None:
        candidates = [w for w in self._open if ticket and w.reply and w.reply.ticket == ticket]
        candidates.sort(key=lambda asked: asked.abandoned)
        if candidates:
            self._end(candidates[0], table=table)
        for twin in candidates[1:]:  # Asking twice at once holds only one place in the queue.
            if not twin.abandoned:
                self._ask(twin)

    def found(self, table: int, start: Start | None) -> None:
        """A match, perhaps over already, of which the news was lost with the old connection."""
        candidates = self._open
        if start:
            candidates = [w for w in candidates if w.is_for(start.game) and w.misfit(start) < 100]
            candidates.sort(key=lambda asked: asked.misfit(start))
        if candidates:
            self._end(candidates[0], table=table)

    def _ask(self, asked: QueueRequest) -> None:
        def answered(reply: Queued) -> None:
            asked.reply = reply
            if reply.table is not None:
                self._end(asked, table=reply.table)

        def refused(error: LobbyError) -> None:
            if isinstance(error, Refused):
                self._end(asked, error=error)

        asked.reply = None
        self._request(Request(asked.line("play"), Queued, then=answered, otherwise=refused))

    def _end(
        self, asked: QueueRequest, table: int | None = None, error: LobbyError | None = None
    ) -> None:
        asked.table, asked.error = table, error
        if asked in self._open:
            self._open.remove(asked)
        if asked.abandoned and table is not None:
            self._forfeit(table)
