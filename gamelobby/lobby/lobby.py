"""The lobby as a front sees it: connections open, send lines and close."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import Any, TypeVar

from gamelobby.events import Bye, Event
from gamelobby.replies import Error, Ok
from gamelobby.rules import Game

from . import commands, presence, recovery, referee
from .commands.helping import greeting
from .hall import Hall
from .journal import Snapshot
from .limits import Limits
from .outbox import Host, Later, Outbox, Puzzle
from .players import Session
from .terms import Menu
from .wording import Refused

_T = TypeVar("_T")


class Lobby:
    """Sessions are known by id. One that the lobby has dismissed is ignored from then on."""

    def __init__(
        self,
        host: Host,
        games: Mapping[str, Game[Any]],
        limits: Limits,
        join_password: str | None = None,
    ) -> None:
        self.hall = Hall(host, Menu(games, limits), limits, join_password)
        self._session_ids = count(1)

    def restore(self, snapshot: Snapshot) -> None:
        recovery.restore(self.hall, snapshot)
        self.hall.settle()

    def take_outbox(self) -> Outbox:
        outbox, self.hall.outbox = self.hall.outbox, Outbox()
        return outbox

    def greeting(self) -> str:
        return greeting(self.hall)

    def connect(self) -> int:
        hall, session = self.hall, Session(next(self._session_ids))
        seconds = hall.limits.login_seconds

        def too_slow() -> None:
            session.login_timer = None
            message = f"You did not log in within the limit of {seconds} seconds. Connect again."
            presence.dismiss(hall, session, Bye("login_timeout", message))

        hall.sessions[session.id] = session
        session.login_timer = hall.later(seconds, too_slow)
        return session.id

    def disconnect(self, session_id: int) -> None:
        if session := self.hall.sessions.get(session_id):
            presence.disconnect(self.hall, session)
            self.hall.settle()

    def handle(self, session_id: int, line: str) -> Later[Any] | None:
        """Carry out a command. If the result is not None, its answer must be given to `finish`."""
        return self._answer(session_id, lambda session: commands.run(self.hall, session, line))

    def finish(self, session_id: int, later: Later[_T], answer: Callable[[], _T]) -> None:
        """`answer` returns what `later` asked the store for, or raises what the store did."""
        self._answer(session_id, lambda session: later.then(answer()))

    def refuse(self, session_id: int, code: str, message: str) -> None:
        """Answer a line that could not be read."""
        self._answer(session_id, lambda session: Error(code, message))

    def awaits(self, puzzle: Puzzle) -> bool:
        return referee.awaiting(self.hall, puzzle) is not None

    def house_moved(self, puzzle: Puzzle, answer: str | Exception) -> None:
        referee.house_moved(self.hall, puzzle, answer)
        self.hall.settle()

    def when_stored(self, callback: Callable[[], object]) -> None:
        """Call back once all that has happened so far is on disk and told."""
        self.hall.outbox.callbacks.append(callback)
        self.hall.settle()

    def _answer(
        self, session_id: int, act: Callable[[Session], Ok | Error | Later[Any]]
    ) -> Later[Any] | None:
        hall = self.hall
        if (session := hall.sessions.get(session_id)) is None:
            return None
        output = hall.outbox.output
        place = len(output)  # A reply goes before the events that its command causes.
        reply: Event | Later[Any]
        try:
            reply = act(session)
        except Refused as refusal:
            reply = Error(refusal.code, refusal.message, refusal.reason)
        except Exception as error:
            hall.host.report("A command failed", error)
            reply = Error(
                "server_error", "The server failed at that. Its log tells the operator why."
            )
        if isinstance(reply, Later):
            return reply
        output.insert(place, (session_id, reply))
        hall.settle()
        return None
