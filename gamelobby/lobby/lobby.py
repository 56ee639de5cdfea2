"""The lobby as a front sees it: connections open, send lines and close."""

from itertools import count
from typing import Protocol

from gamelobby.common.refusals import Refused
from gamelobby.events import Bye
from gamelobby.match.terms import Menu

from . import commands, recovery
from .commands.helping import greeting
from .identity.sanctions import how_long
from .identity.sessions import Session
from .journal import Snapshot
from .limits import Limits, Policy
from .outbox import Later
from .runtime import Runtime
from .state import LobbyState, MakeRooms


class Reception(Protocol):
    """What connections talk to: the lobby itself, or a gateway's relay to it.

    Sessions are known by id. One that has been dismissed is ignored from then on.
    """

    menu: Menu
    policy: Policy
    greeting: str

    def connect(self, fleeting: bool) -> int: ...

    def locate(self, session_id: int, address: str) -> Bye | None:
        """Say where a connection from another machine is. The result turns it away."""

    def disconnect(self, session_id: int) -> None: ...

    def has_session(self, session_id: int) -> bool: ...

    def is_typed(self, session_id: int) -> bool:
        """Whether a connection's next line is read in text mode."""

    def handle(self, session_id: int, line: str) -> Later | None:
        """Carry out a command. The result is its slow part, for the hub to finish."""

    def refuse(self, session_id: int, refusal: Refused) -> Later | None:
        """Answer a line that could not be read."""


class Lobby:
    """The lobby itself. `Reception` describes its methods."""

    def __init__(
        self, runtime: Runtime, menu: Menu, limits: Limits, policy: Policy, make_rooms: MakeRooms
    ) -> None:
        self.menu, self.policy, self.greeting = menu, policy, greeting(menu, policy)
        self.state = LobbyState(runtime, menu, limits, policy, make_rooms)
        self._runtime, self._rooms = runtime, self.state.rooms
        self._sessions, self._session_ids = self.state.sessions, count(1)

    def restore(self, snapshot: Snapshot) -> None:
        recovery.restore(self.state, snapshot)
        self._runtime.settle()

    def connect(self, fleeting: bool, session_id: int | None = None) -> int:
        session = Session(session_id or next(self._session_ids), fleeting)
        self._sessions[session.id] = session
        self.state.presence.await_login(session)
        return session.id

    def locate(self, session_id: int, address: str) -> Bye | None:
        if session := self._sessions.get(session_id):
            session.address = address
        now_ms = self._runtime.now_ms()
        if block := self.state.sanctions.find("block", address, now_ms):
            return Bye("banned", f"Your address is blocked {how_long(block, now_ms)}.")
        return None

    def disconnect(self, session_id: int) -> None:
        if session := self._sessions.get(session_id):
            self.state.presence.disconnect(session)
            self._runtime.settle()

    def has_session(self, session_id: int) -> bool:
        return session_id in self._sessions

    def is_typed(self, session_id: int) -> bool:
        session = self._sessions.get(session_id)
        return session is not None and session.text

    def handle(self, session_id: int, line: str) -> Later | None:
        if (session := self._sessions.get(session_id)) is None:
            return None
        try:
            table = session.playing_at
            if table is None or not self._rooms.take_plain_move(table, session_id, line):
                return self._runtime.answer(session_id, commands.reader(self.state, session, line))
        except Exception as error:
            self._runtime.environment.report("A move failed", error)
        self._runtime.settle()
        return None

    def refuse(self, session_id: int, refusal: Refused) -> Later | None:
        if session := self._sessions.get(session_id):
            session.prompt = None
            self._runtime.send(session_id, self._runtime.refusal(refusal))
            self._runtime.settle()
        return None
