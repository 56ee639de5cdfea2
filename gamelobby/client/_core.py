"""The client without I/O: bytes in, bytes out, and all that it must remember to resume."""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, TypeVar

from attrs import define, field

from gamelobby import events
from gamelobby.match.turn import Turn
from gamelobby.replies import Entered, Log, Ok
from gamelobby.rules import Game

from ._matches import Matches
from ._queue_requests import QueueRequests
from ._values import Disconnected, LobbyError, Refused
from ._wire import Request, Wire, command

_R = TypeVar("_R", bound=Ok)
_UNREAD_EVENTS = 10_000
_PASSING = {"shutdown", "login_timeout", "too_many_connections", "server_full", "closed"}
"""Reasons and codes after which it is worth trying again."""


class Phase(Enum):
    DOWN = auto()
    ENTERING = auto()
    UP = auto()
    CLOSED = auto()


@define
class Identity:
    """How to log in. With no name, the secret is a token, which knows whose it is."""

    name: str
    secret: str | None = field(repr=False)
    register: bool
    join_password: str | None = field(repr=False)
    preferences: dict[str, str] = field(factory=dict)
    """Settings that must be made before each login: the word for each command."""

    def line(self) -> str:
        verb = "register" if self.register else "login" if self.name else "resume"
        return command(verb, self.name or None, self.secret)


class Core:
    def __init__(self, identity: Identity, find_game: Callable[[str, int], Game[Any]]) -> None:
        self.identity = identity
        self.token: str | None = None
        self.phase = Phase.DOWN
        self.error: LobbyError = Disconnected("quit", "This connection is closed.")
        """Why the phase is DOWN or CLOSED."""
        self.matches = Matches(find_game)
        self.events: deque[events.Event | Turn] = deque(maxlen=_UNREAD_EVENTS)
        self.standing: dict[tuple[str, int | None], str] = {}
        """Commands whose effect ends with the connection, to be sent again on the next."""
        self.declining: set[int] = set()
        """Tables at which offers are declined without asking."""
        self._wire = Wire()
        self.queue_requests = QueueRequests(self.request, self.forfeit)
        self.entries = 0
        """How many connections have come up."""
        self._held: list[Request[Any]] = []
        self._unconfirmed: set[int] = set()
        """Live matches of which this connection has not heard yet."""

    def request(self, request: Request[_R]) -> Request[_R]:
        if self.phase is Phase.UP:
            self._wire.send(request)
        elif self.phase is Phase.CLOSED:
            request.settle(self.error)
        else:
            self._held.append(request)
        return request

    def forfeit(self, table: int) -> None:
        """Give up a match that nobody will play on, and whose result nobody will take."""
        self.matches.disown(table)
        self.request(Request(command("resign", table=table), Ok, repeatable=True))

    def take_outgoing(self) -> bytes:
        return self._wire.take_outgoing()

    def feed(self, data: bytes) -> None:
        try:
            for event in self._wire.feed(data):
                if shown := self._note(event):
                    self.events.append(shown)
        except LobbyError as error:
            self.close(error)

    # Connecting.

    def connected(self) -> None:
        self.phase, self._wire = Phase.ENTERING, Wire()
        self._unconfirmed = set(self.matches.live)
        # With CR LF, a web server that is reached by mistake answers at once.
        self._wire.send(Request("mode json\r", Ok))
        for verb, choice in self.identity.preferences.items():
            self._wire.send(Request(command(verb, choice), Ok))
        if self.token:
            self._enter(command("resume", self.token), self._token_refused)
        else:
            self._log_in()

    def lost(self, error: Disconnected | None = None) -> None:
        if self.phase in (Phase.DOWN, Phase.CLOSED):
            return
        was_up, self.phase = self.phase is Phase.UP, Phase.DOWN
        self.error = error or Disconnected("lost", "The connection to the server was lost.")
        unanswered, self._wire = self._wire.unanswered, Wire()
        for request in unanswered if was_up else ():
            if request.repeatable:
                self._held.append(request)
            else:
                verb = next(word for word in request.line.split() if not word.startswith("#"))
                message = f"The connection was lost, so `{verb}` may or may not have taken effect."
                request.settle(Disconnected("interrupted", message))

    def close(self, error: LobbyError | None = None) -> None:
        if self.phase is not Phase.CLOSED:
            self.phase = Phase.CLOSED
            self.error = error or Disconnected("quit", "This connection is closed.")

    def _log_in(self) -> None:
        if password := self.identity.join_password:
            self._wire.send(Request(command("knock", password), Ok, otherwise=self._login_refused))
        self._enter(self.identity.line(), self._login_refused)

    def _enter(self, line: str, refused: Callable[[LobbyError], None]) -> None:
        self._wire.send(Request(line, Entered, then=self._entered, otherwise=refused))

    def _token_refused(self, error: LobbyError) -> None:
        if isinstance(error, Refused) and error.code in _PASSING:
            return self._login_refused(error)
        self.matches.ended.clear()  # It may be another database, whose ids start again.
        return self._log_in()

    def _login_refused(self, error: LobbyError) -> None:
        if self.token and isinstance(error, Refused) and error.code in _PASSING:
            self.lost(Disconnected(error.code, error.message))
        else:
            self.close(error)

    def _entered(self, reply: Entered) -> None:
        self.identity.name, self.identity.register, self.token = reply.name, False, reply.token
        # Whatever entering causes has arrived by the time that a later command is answered.
        self._wire.send(Request("ping", Ok, then=lambda _: self._caught_up(reply.queued)))

    def _caught_up(self, still_queued: list[str]) -> None:
        for match in self._unconfirmed:
            self._ask_for_result(match)
        self.phase = Phase.UP
        self.entries += 1
        for key, line in self.standing.items():
            self._repeat(key, line)
        self.queue_requests.ask_again(still_queued)
        held, self._held = self._held, []
        for request in held:
            self._wire.send(request)

    def _ask_for_result(self, match: int) -> None:
        """For a match whose seat lapsed while the connection was down."""
        start = self.matches.live.pop(match).start

        def conclude(log: Log | LobbyError) -> None:
            ending = log.result if isinstance(log, Log) and log.players == start.players else None
            winner, reason = (ending.winner, ending.reason) if ending else (None, "unknown")
            over = events.Over(start.table, match, winner, reason, start.players)
            self.matches.finished(over, start.seat or 0)
            self.matches.ended.pop()  # It will not come again, and its id may.
            self.events.append(over)

        line = command("moves", match, **{"from": start.ply})
        self._held.insert(0, Request(line, Log, True, then=conclude, otherwise=conclude))

    def _repeat(self, key: tuple[str, int | None], line: str) -> None:
        def refused(error: LobbyError) -> None:
            if isinstance(error, Refused):
                self.standing.pop(key, None)
                verb, table = key
                if verb == "ready" and table and error.code != "in_match":
                    self.matches.fail(table, error)  # Or its match would be awaited for ever.

        self._wire.send(Request(line, Ok, otherwise=refused))

    # Events.

    def _note(self, event: events.Event) -> events.Event | Turn | None:
        """Act on an event. The result is what the event stream shows, with no repeats."""
        match event:
            case events.Start() if event.seat is not None:
                self._unconfirmed.discard(event.match)
                if not self.matches.started(event):
                    return None
                self._match_found(event.table, event)
            case events.Moved():
                self.matches.moved(event)
            case events.Notice():
                self.matches.noticed(event)
            case events.TurnDue():
                return self.matches.prompted(event)
            case events.Over() if self.identity.name in event.players:
                return self._over(event)
            case events.Offer(status="offered") if event.table in self.declining:
                if event.seat != self.matches.live[event.match].start.seat:
                    self.request(Request(command("decline", table=event.table), Ok))
            case events.Heartbeat():
                return None
            case events.TableClosed():
                self.standing.pop(("watch", event.table), None)
            case events.Bye(reason="quit"):
                self.close()
            case events.Bye():
                ends = self.lost if event.reason in _PASSING else self.close
                ends(Disconnected(event.reason, event.message))
        return event

    def _over(self, event: events.Over) -> events.Over | None:
        if event.match in self.matches.ended:
            return None
        if event.match not in self.matches.live and not event.tournament:
            self._match_found(event.table, None)
        self._unconfirmed.discard(event.match)
        self.matches.finished(event, event.players.index(self.identity.name))
        return event

    def _match_found(self, table: int, start: events.Start | None) -> None:
        if self.standing.pop(("ready", table), None) or (start and start.tournament):
            return
        if start and start.ticket:
            self.queue_requests.paired(table, start.ticket)
        elif self.phase is Phase.ENTERING:
            self.queue_requests.found(table, start)
