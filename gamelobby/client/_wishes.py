"""Quick matches that were asked for, and which table answers which request."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import define

from gamelobby.events import Start
from gamelobby.replies import Ok, Queued

from ._values import LobbyError, Refused
from ._wire import Request, command, spelled


@define(eq=False)
class Wish:
    """A `play` command, from when it is sent until it has a table."""

    game: str
    options: list[str]
    reply: Queued | None = None
    table: int | None = None
    error: LobbyError | None = None
    abandoned: bool = False

    def line(self, verb: str) -> str:
        return command(verb, self.game, *self.options)

    def misfit(self, start: Start) -> int:
        """How unlike its options are to a match's. The server may spell one differently."""
        given = set(map(str.casefold, self.options))
        actual = set(spelled(start.options))
        wants_bot = any(option.startswith("bot=") for option in given - {"bot=none"})
        return len(given - actual) + (100 if wants_bot == ("bot=none" in actual) else 0)


class Wishes:
    def __init__(
        self, request: Callable[[Request[Any]], object], forfeit: Callable[[int], None]
    ) -> None:
        self._request, self._forfeit = request, forfeit
        self._open: list[Wish] = []

    def add(self, game: str, options: Mapping[str, object], *, ask_now: bool) -> Wish:
        wish = Wish(game.casefold(), spelled(options))
        self._open.append(wish)
        if ask_now:
            self._ask(wish)
        return wish

    def ask_again(self, still_queued: list[str]) -> None:
        """On a new connection. One that took over from the old has kept its places."""
        for wish in self._open:
            if not (wish.abandoned or (wish.reply and wish.reply.request in still_queued)):
                self._ask(wish)

    def withdraw_all(self) -> None:
        for wish in [wish for wish in self._open if not wish.abandoned]:
            self._end(wish, error=Refused("withdrawn", "unplay ended the wait for a match."))

    def abandon(self, wish: Wish) -> None:
        """Leave the queue. A match that starts before the server hears of that is resigned."""
        wish.abandoned = True
        if wish.table is not None:
            self._forfeit(wish.table)
            return
        wanted = {other.line("play") for other in self._open if not other.abandoned}
        line = "ping" if wish.line("play") in wanted else wish.line("unplay")

        def drop(_: object) -> None:
            self._end(wish)

        self._request(Request(line, Ok, repeatable=True, then=drop, otherwise=drop))

    def paired(self, table: int, ticket: int | None) -> None:
        wishes = [w for w in self._open if ticket and w.reply and w.reply.ticket == ticket]
        wishes.sort(key=lambda wish: wish.abandoned)
        if wishes:
            self._end(wishes[0], table=table)
        for twin in wishes[1:]:  # Asking twice at once holds only one place in the queue.
            if not twin.abandoned:
                self._ask(twin)

    def found(self, table: int, start: Start | None) -> None:
        """A match, perhaps over already, of which the news was lost with the old connection."""
        wishes = self._open
        if start:
            wishes = [w for w in wishes if w.game == start.game and w.misfit(start) < 100]
            wishes.sort(key=lambda wish: wish.misfit(start))
        if wishes:
            self._end(wishes[0], table=table)

    def _ask(self, wish: Wish) -> None:
        def answered(reply: Queued) -> None:
            wish.reply = reply
            if reply.table is not None:
                self._end(wish, table=reply.table)

        def refused(error: LobbyError) -> None:
            if isinstance(error, Refused):
                self._end(wish, error=error)

        wish.reply = None
        self._request(Request(wish.line("play"), Queued, then=answered, otherwise=refused))

    def _end(self, wish: Wish, table: int | None = None, error: LobbyError | None = None) -> None:
        wish.table, wish.error = table, error
        if wish in self._open:
            self._open.remove(wish)
        if wish.abandoned and table is not None:
            self._forfeit(table)
