"""The calls of a lobby connection, written once for all three fronts."""

from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from typing import Any, Self

from gamelobby.events import Challenge, Event, Over, Start, TableInfo
from gamelobby.match.hooks import MatchEnd, MatchStart
from gamelobby.match.turn import Turn
from gamelobby.replies import (
    Challenges,
    Exported,
    GameInfo,
    Games,
    Holiday,
    Left,
    Linked,
    Log,
    Looked,
    MatchInfo,
    MatchList,
    OfferInfo,
    Offers,
    PlayerInfo,
    Queued,
    Roster,
    Seated,
    Tables,
    Who,
    Whois,
)

from ._account_calls import AccountCalls
from ._contest_calls import ContestCalls
from ._core import Phase
from ._course_calls import CourseCalls
from ._file_calls import FileCalls
from ._matches import start_as_told
from ._operation import operation
from ._queue_requests import QueueRequest
from ._values import Disconnected, Result
from ._wire import Request, command, spelled

Choose = Callable[[Turn], object]


class Calls(AccountCalls, ContestCalls, CourseCalls, FileCalls):
    """Without `table`, a call goes to the table that you last joined."""

    # Playing.

    @operation
    async def play(self, game: str, choose: Choose, /, **options: object) -> Result:
        """Find a match and play it out, with `choose(turn)` giving each move."""
        if not callable(choose):
            raise TypeError("play takes a game's name, then a function: play('gomoku', choose)")
        asked = self._ask_for_match(game, options)
        try:
            await self._talk.until(lambda: asked.table or asked.error)
        except BaseException:
            self._core.queue_requests.abandon(asked)
            self._talk.flush()
            raise
        if asked.table is None:
            raise asked.error or self._core.error
        return await self._talk.play_at(asked.table, choose)

    @operation
    async def play_at(self, table: int, choose: Choose) -> Result:
        """Play out the match that is live, or is the next to start, at a table where you sit."""
        return await self._talk.play_at(table, choose)

    @operation
    async def wait(
        self, table: int | None = None, *, timeout: float | None = None
    ) -> Turn | Result:
        """Your next turn or result: at one table, or at any."""
        return await self._talk.wait(table, timeout)

    @operation
    async def move_and_wait(self, turn: Turn, move: object) -> Turn | Result:
        """Answer a turn, and wait through the opponent's move for your next turn or the result."""
        return await self._talk.move_and_wait(turn, move)

    @operation
    async def move(self, turn: Turn, move: object) -> None:
        """Answer a turn, without waiting for the opponent. A late answer is dropped."""
        await self._talk.move(turn, move)

    @operation
    async def next_event(self, *, timeout: float | None = None) -> Event | Turn:
        """The oldest event that you have not read."""
        return await self._next_event(timeout)

    @operation
    async def resign(self, *, table: int | None = None, cause: str | None = None) -> None:
        """Give up your match. A `cause` of "crash" or "illegal" makes that a forfeit."""
        await self._send(command("resign", *filter(None, [cause]), table=table))

    @operation
    async def draw(self, *, table: int | None = None) -> None:
        """Offer a draw, or accept the opponent's offer of one."""
        await self._send(command("draw", table=table))

    @operation
    async def takeback(self, *, table: int | None = None) -> None:
        """Ask to take back your latest move."""
        await self._send(command("takeback", table=table))

    @operation
    async def undo(self, *, table: int | None = None) -> None:
        """Take back the latest step of your unfinished turn, in a game that allows it."""
        await self._send(command("undo", table=table))

    @operation
    async def accept(self, name: str | None = None, *, table: int | None = None) -> int | None:
        """Agree to an offer, or to the challenge from `name`, whose new table is the result."""
        return (await self._ask(command("accept", name, table=table), Queued)).table

    @operation
    async def decline(self, name: str | None = None, *, table: int | None = None) -> None:
        """Refuse an offer, or the challenge from `name`."""
        await self._send(command("decline", name, table=table))

    @operation
    async def claim(self, *, table: int | None = None) -> None:
        """Take the win from an opponent who is overdue."""
        await self._send(command("claim", table=table))

    # Finding a match.

    @operation
    async def queue(self, game: str, /, **options: object) -> Queued:
        """Ask for a quick match, without waiting for it: the `play` command."""
        asked = self._ask_for_match(game, options)
        await self._talk.until(lambda: asked.reply or asked.table or asked.error)
        if asked.error:
            raise asked.error
        return asked.reply or Queued(asked.table)

    @operation
    async def unplay(self) -> None:
        """Leave the queue, and withdraw your challenges."""
        self._core.queue_requests.withdraw_all()
        await self._send("unplay", repeatable=True)

    @operation
    async def challenge(self, name: str, game: str, /, **options: object) -> None:
        """Offer one player a match."""
        await self._send(command("challenge", name, game, *spelled(options)))

    @operation
    async def unchallenge(self, name: str) -> None:
        """Withdraw your challenge to one player."""
        await self._send(command("unchallenge", name))

    @operation
    async def challenges(self) -> list[Challenge]:
        """The challenges that await your answer, and then those that you have made."""
        return (await self._ask("challenges", Challenges, repeatable=True)).challenges

    @operation
    async def create(self, game: str, /, **options: object) -> Seated:
        """Open a table and take seat 0."""
        return await self._ask(command("create", game, *spelled(options)), Seated)

    @operation
    async def sit(self, table: int, seat: int | None = None) -> Seated:
        """Take a seat."""
        seated = await self._ask(command("sit", table, seat), Seated, repeatable=True)
        self._core.standing.pop(("watch", table), None)
        return seated

    @operation
    async def stand(self, *, table: int | None = None) -> None:
        """Leave your seat."""
        left = await self._ask(command("stand", table=table), Left)
        self._core.standing.pop(("ready", left.table), None)

    @operation
    async def ready(self, *, table: int | None = None, salt: str | None = None) -> None:
        """Say that you are ready, for a match or a rematch. `salt` is mixed into its dice."""

        def note(seated: Seated) -> None:
            self._core.matches.forget_result(seated.table)
            again = command("ready", table=seated.table, salt=salt)
            self._core.standing["ready", seated.table] = again

        await self._talk.call(Request(command("ready", table=table, salt=salt), Seated, then=note))

    @operation
    async def unready(self, *, table: int | None = None) -> None:
        """Take back `ready`."""
        seated = await self._ask(command("unready", table=table), Seated)
        self._core.standing.pop(("ready", seated.table), None)

    @operation
    async def invite(self, name: str, *, table: int | None = None) -> None:
        """Ask someone to your table, and let them see it if it is private."""
        await self._send(command("invite", name, table=table))

    @operation
    async def link(self, *, table: int | None = None) -> str | None:
        """A key to your table, for `unlock`, or None if it is not private."""
        return (await self._ask(command("link", table=table), Linked, repeatable=True)).key

    @operation
    async def unlock(self, table: int, key: str) -> None:
        """Be invited to a private table by its key."""
        await self._send(command("unlock", table, key), repeatable=True)

    # Looking around.

    @operation
    async def games(self) -> list[GameInfo]:
        """The server's games."""
        return (await self._ask("games", Games, repeatable=True)).games

    @operation
    async def who(self) -> list[PlayerInfo]:
        """The players, from all pages."""
        return [player for page in await self._pages("who", Who) for player in page.players]

    @operation
    async def whois(self, name: str) -> Whois:
        """One player, and whether they are your friend or ignored."""
        return await self._ask(command("whois", name), Whois, repeatable=True)

    @operation
    async def tables(self, game: str | None = None) -> list[TableInfo]:
        """The tables, from all pages."""
        pages = await self._pages(command("tables", game), Tables)
        return [table for page in pages for table in page.tables]

    @operation
    async def follow(self) -> None:
        """Get an event whenever a table opens, changes or closes."""
        await self._keep_up(("follow", None), "follow")

    @operation
    async def unfollow(self) -> None:
        """End `follow`."""
        self._core.standing.pop(("follow", None), None)
        await self._send("unfollow", repeatable=True)

    @operation
    async def watch(self, table: int) -> None:
        """Get a table's public events."""
        await self._keep_up(("watch", table), command("watch", table))

    @operation
    async def unwatch(self, table: int | None = None) -> None:
        """End `watch`."""
        left = await self._ask(command("unwatch", table), Left)
        self._core.standing.pop(("watch", left.table), None)

    @operation
    async def views(self, on: bool = True) -> None:
        """Have each `Moved` event carry the view after it."""
        await self._keep_up(("views", None), command("views", "on" if on else "off"))

    @operation
    async def look(self, *, table: int | None = None) -> Looked:
        """A table and its position."""
        return await self._ask(command("look", table=table), Looked, repeatable=True)

    @operation
    async def moves(self, match: int, *, start: int = 0) -> Log:
        """A match's log from ply `start` on. It returns at once, even with nothing new."""
        return await self._ask(command("moves", match, f"from={start}"), Log, repeatable=True)

    @operation
    async def export(self, match: int) -> dict[str, Any]:
        """The whole record of a finished match, as JSON data for `gamelobby verify`."""
        return (await self._ask(command("export", match), Exported, repeatable=True)).record

    @operation
    async def matches(self, name: str | None = None, game: str | None = None) -> list[MatchInfo]:
        """Your matches, or someone else's, from all pages. Those awaiting their move are first."""
        pages = await self._pages(command("matches", name or self.name, game), MatchList)
        return list({each.match: each for page in pages for each in page.matches}.values())

    @operation
    async def offers(self, game: str | None = None) -> list[OfferInfo]:
        """The open offers of a slow match, from all pages."""
        pages = await self._pages(command("offers", game), Offers)
        return [offer for page in pages for offer in page.offers]

    @operation
    async def holiday(self, time: str | None = None) -> Holiday:
        """Pause your slow clocks for a time such as "7d", or end that with "off"."""
        return await self._ask(command("holiday", time), Holiday)

    # The connection.

    @operation
    async def help(self, topic: str | None = None) -> str:
        """The help for a command, or the rules of a game."""
        return (await self._send(command("help", topic), repeatable=True)).message

    @operation
    async def available(self, on: bool = True) -> None:
        """Say whether tournaments may seat you."""
        self._core.identity.preferences["available"] = choice = "on" if on else "off"
        await self._send(command("available", choice), repeatable=True)

    @operation
    async def heartbeat(self, on: bool = True) -> None:
        """Have the server keep a quiet connection open through a proxy."""
        self._core.identity.preferences["heartbeat"] = choice = "on" if on else "off"
        await self._send(command("heartbeat", choice), repeatable=True)

    @operation
    async def ping(self) -> None:
        """Return once the server has answered all that was sent before."""
        await self._send("ping", repeatable=True)

    @operation
    async def close(self) -> None:
        """Leave the lobby. If this is your only connection, that resigns all but slow matches."""
        await self._talk.close()

    @operation
    async def _issue(self, tournament: int | None) -> Roster:
        return await self._ask(command("issue", tournament), Roster)

    def _send_move(self, turn: Turn, move: object) -> Future[None]:
        """As `move`, without waiting. The reply is taken in by whichever call waits next."""
        return self._talk.send_move(turn, move)

    def _start_as_told(self, start: Start) -> MatchStart:
        return start_as_told(start)

    def _end_as_told(self, over: Over) -> MatchEnd:
        return self._core.matches.end_as_told(over, over.players.index(self.name))

    def _guest_code(self) -> str | None:
        return None if self._core.identity.secret else self._core.token

    def _hang_up(self) -> None:
        """Drop the connection, and keep one's seats."""
        self._talk.hang_up()

    def _ask_for_match(self, game: str, options: dict[str, object]) -> QueueRequest:
        return self._core.queue_requests.add(game, options, ask_now=self._core.phase is Phase.UP)

    async def _next_event(self, timeout: float | None = None) -> Event | Turn:
        unread = self._core.events
        return await self._talk.until(lambda: unread.popleft() if unread else None, timeout)

    async def _event_or_end(self) -> Event | Turn | None:
        try:
            return await self._next_event()
        except Disconnected as error:
            if error.reason != "quit":
                raise
            return None


class AsyncCalls(Calls):
    """What the asyncio and Twisted fronts share."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._talk.close()

    def events(self) -> AsyncIterator[Event | Turn]:
        """The events, for `async for`. It ends when you close the connection."""
        return _Stream(self)


class _Stream:
    # Not an async generator, whose clean-up needs hooks that only asyncio installs.

    def __init__(self, calls: Calls) -> None:
        self._calls = calls

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Event | Turn:
        if (event := await self._calls._event_or_end()) is None:
            raise StopAsyncIteration
        return event
