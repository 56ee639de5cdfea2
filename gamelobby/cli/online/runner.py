"""Playing every match that a connection is seated in, in one thread.

The runner never waits for one bot or for one move's reply. It takes turns at reading the server's
events and at letting each copy of the bot go on, so a long thought holds up only its own match.
"""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from math import inf
from time import monotonic

from attrs import define, field

from gamelobby import events
from gamelobby.bots.failures import BotFailed, Resigned
from gamelobby.bots.processes.poller import Poller
from gamelobby.client import Lobby, LobbyError, MatchEnd, MatchStart, Refused, Turn
from gamelobby.common.steps import Steps
from gamelobby.common.text import harmless

from .copies import Bot, Copy

_TICK_SECONDS = 0.2
_SHARED_WAIT_SECONDS = 0.004
"""The longest that one match's turn lies unread while a bot thinks in another."""
_LAST_THOUGHT_SECONDS = 10
"""A bot that still thinks this long after its match has ended is started afresh."""


def say(line: str) -> None:
    print(harmless(line), flush=True)


def report(bot: str, failure: BotFailed) -> None:
    lines = [*failure.detail.splitlines(), f"gamelobby: {bot}: {failure.message}"]
    print("\n".join(map(harmless, lines)), file=sys.stderr, flush=True)


@define(eq=False)
class Playing:
    """A match of ours, from its start until the bot has heard of its end."""

    start: events.Start
    as_told: MatchStart
    copy: Copy
    turn: Turn | None = None
    """One that the bot has not begun on."""
    is_thinking: bool = False
    sent: tuple[object, Future[None]] | None = None
    """A move, and the server's reply to come."""
    has_failed: bool = False
    is_doubted: bool = False
    """The opponent has left another match waiting, and has yet to move in this one."""
    quiet_since: float = field(factory=monotonic)
    ended_at: float = inf

    @property
    def bot(self) -> Bot:
        return self.copy.bots[self.start.game]

    @property
    def opponent(self) -> str:
        return self.start.players[1 - self.as_told.seat]

    @property
    def is_waiting(self) -> bool:
        """Whether the next move is the opponent's."""
        return not (self.turn or self.is_thinking)


class Runner(ABC):
    def __init__(self, lobby: Lobby, name: str, copies: Sequence[Copy], poller: Poller) -> None:
        self._lobby, self._name, self._copies, self._poller = lobby, name, copies, poller
        self._live: dict[int, Playing] = {}

    # What each kind of runner supplies

    @abstractmethod
    def _tend(self) -> None:
        """Called after each reading of events, and several times a second."""

    @abstractmethod
    def _recovering(self, match: Playing, failure: BotFailed) -> Steps[None]:
        """Give the match up, and have the bot fit to play again. Or else raise BotFailed."""

    def _is_active(self, match: Playing) -> bool:
        """Whether the match should have a copy of the bot to itself."""
        return True

    def _started(self, match: Playing) -> None:  # noqa: B027
        """Called once it is in `_live`."""

    def _ended(self, match: Playing, over: events.Over) -> None:  # noqa: B027
        """Called once it has left `_live`."""

    def _answer(self, event: events.Event) -> None:
        """For an event that is no part of a match's course. It may raise Refused."""
        match event:
            case events.Bye(reason="shutdown"):
                say("The server has stopped. Reconnecting when it is back.")
            case events.Offer(status="offered"):
                self._lobby.decline(table=event.table)
            case events.Presence(status="overdue"):
                self._lobby.claim(table=event.table)
            case events.Challenge(status="offered"):
                self._lobby.decline(event.sender)

    # The loop

    def _run_until(self, is_done: Callable[[], bool]) -> None:
        """And then until the bot has heard of the matches that have ended."""
        while True:
            for event in self._events():
                self._hear(event)
            if not is_done():
                self._tend()
                for match in self._live.values():
                    self._go_on_with(match)
            if self._work():
                if len(self._live) > 1:
                    self._poller.hurry(_SHARED_WAIT_SECONDS)
                self._poller.wait()
                self._work()
            elif is_done():
                return

    def _work(self) -> bool:
        """Whether any copy is still busy."""
        for copy in self._copies:
            copy.work()
        return any(copy.is_busy for copy in self._copies)

    def _events(self) -> Iterator[events.Event | Turn]:
        """All that have come. If there is nothing else to do, it waits a little for the first."""
        has_work = any(copy.is_busy for copy in self._copies) or any(
            match.turn and not match.sent for match in self._live.values()
        )
        with suppress(TimeoutError):
            yield self._lobby.next_event(timeout=0 if has_work else _TICK_SECONDS)
            while True:
                yield self._lobby.next_event(timeout=0)

    def _hear(self, event: events.Event | Turn) -> None:
        match event:
            case events.Start(seat=0 | 1):
                self._begin(event)
            case Turn():
                if (match := self._live.get(event.match)) and not match.has_failed:
                    match.turn = event
            case events.Moved() if match := self._live.get(event.match):
                match.turn, match.quiet_since = None, monotonic()
                match.is_doubted &= event.seat == match.as_told.seat
            case events.Over() if event.match in self._live:
                self._end(self._live.pop(event.match), event)
            case _:
                with suppress(LobbyError):  # What an event asks for may be gone by now.
                    self._answer(event)

    # The course of a match

    def _begin(self, start: events.Start) -> None:
        if start.game not in self._copies[0].bots:
            say(f"Match {start.match} is of {start.game}, so it is left for someone else to play.")
            return
        match = Playing(start, self._lobby._start_as_told(start), self._copy_for(None))
        self._live[start.match] = match
        self._give(match, match.bot.meeting(match.as_told))
        self._started(match)

    def _go_on_with(self, match: Playing) -> None:
        if match.sent and match.sent[1].done():
            (move, reply), match.sent = match.sent, None
            if isinstance(refusal := reply.exception(), Refused):
                self._give(match, _refusing(move, refusal))
                return
        # A turn that came before our move was answered may be out of date, as the answer will show.
        if match.turn and not (match.is_thinking or match.sent):
            match.is_thinking, match.copy = True, self._copy_for(match)
            self._give(match, self._moving(match))

    def _moving(self, match: Playing) -> Steps[None]:
        turn, match.turn = match.turn, None
        try:
            if turn and match.ended_at == inf and not match.has_failed:
                yield from self._thinking(match, turn)
        finally:
            match.is_thinking, match.quiet_since = False, monotonic()

    def _thinking(self, match: Playing, turn: Turn) -> Steps[None]:
        with closing(match.bot.choosing(turn)) as choosing:
            while monotonic() < match.ended_at + _LAST_THOUGHT_SECONDS:
                try:
                    next(choosing)
                except StopIteration as chosen:
                    move = "None" if chosen.value is None else chosen.value
                    match.sent = chosen.value, self._lobby._send_move(turn, move)
                    return
                yield
        yield from match.bot.replacing_process()

    def _end(self, match: Playing, over: events.Over) -> None:
        match.ended_at = monotonic()
        self._print_result(over)
        self._give(match, self._parting(match, self._lobby._end_as_told(over)))
        self._ended(match, over)

    def _print_result(self, over: events.Over) -> None:
        seat = over.players.index(self._lobby.name)
        if over.winner is None:
            verb = "no result against" if over.reason in ("aborted", "unknown") else "drew with"
        else:
            verb = "beat" if over.winner == seat else "lost to"
        say(f"Match {over.match}: {verb} {over.players[1 - seat]} ({over.detail or over.reason})")

    def _parting(self, match: Playing, end: MatchEnd) -> Steps[None]:
        if not match.has_failed:  # Otherwise the process that played it is gone.
            yield from match.bot.parting(match.as_told, end)

    def _give(self, match: Playing, task: Steps[None]) -> None:
        match.copy.add(self._guarded(match, task))

    def _guarded(self, match: Playing, task: Steps[None]) -> Steps[None]:
        try:
            yield from task
        except Resigned:
            self._resign(match)
        except BotFailed as failure:
            match.has_failed, match.turn = True, None
            yield from self._recovering(match, failure)

    def _resign(self, match: Playing, failure: BotFailed | None = None) -> None:
        cause = failure.reason if failure and failure.reason != "timeout" else None
        if match.ended_at == inf:  # Otherwise its table may have another match by now.
            with suppress(LobbyError):
                self._lobby.resign(table=match.start.table, cause=cause)

    def _copy_for(self, match: Playing | None) -> Copy:
        """The one with the fewest other matches. A match keeps its own if that is as good."""
        others = [m.copy for m in self._live.values() if m is not match and self._is_active(m)]
        own = match.copy if match else None
        return min(self._copies, key=lambda c: (others.count(c), c is not own, c.is_busy))


def _refusing(move: object, refusal: Refused) -> Steps[None]:
    yield from ()
    raise BotFailed("illegal", f"choose returned {move!r}. {refusal.message}")
