"""The lobby as a front sees it: connections open, send lines and close."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

from gamelobby.common.refusals import Refused
from gamelobby.events import Bye, Event
from gamelobby.match.bot_request import BotRequest
from gamelobby.match.faults import RULE_FAULTS, RulesStuck
from gamelobby.match.terms import Menu
from gamelobby.replies import Ok
from gamelobby.rules import Game

from . import commands, express, recovery, referee
from .afar import Elsewhere
from .commands.helping import greeting
from .hall import Hall
from .identity import presence
from .identity.players import Session
from .identity.sanctions import how_long
from .journal import Snapshot
from .limits import Limits, Policy
from .outbox import Host, Later, NotYet, Outbox, Work


class Lobby:
    """Sessions are known by id. One that the lobby has dismissed is ignored from then on."""

    hall_type = Hall

    def __init__(
        self,
        host: Host,
        games: Mapping[str, Game[Any]],
        limits: Limits,
        policy: Policy,
    ) -> None:
        self.hall = self.hall_type(host, Menu(games, limits.absence_seconds), limits, policy)
        self.menu = self.hall.menu
        self.greeting = greeting(self.hall)
        self._session_ids = count(1)

    def restore(self, snapshot: Snapshot) -> None:
        recovery.restore(self.hall, snapshot)
        self.hall.settle()

    def take_outbox(self) -> Outbox:
        outbox, self.hall.outbox = self.hall.outbox, Outbox()
        return outbox

    def connect(self, fleeting: bool, session_id: int | None = None) -> int:
        session = Session(session_id or next(self._session_ids), fleeting)
        self.hall.sessions[session.id] = session
        presence.await_login(self.hall, session)
        return session.id

    def locate(self, session_id: int, address: str) -> Bye | None:
        """Say where a connection from another machine is. The result turns it away."""
        hall = self.hall
        if session := hall.sessions.get(session_id):
            session.address = address
        if block := hall.sanctions.find("block", address, hall.now_ms()):
            return Bye("banned", f"Your address is blocked {how_long(block, hall.now_ms())}.")
        return None

    def disconnect(self, session_id: int) -> None:
        if session := self.hall.sessions.get(session_id):
            presence.disconnect(self.hall, session)
            self.hall.settle()

    def is_typed(self, session_id: int) -> bool:
        """Whether a connection's next line is read in text mode."""
        session = self.hall.sessions.get(session_id)
        return session is not None and session.text

    def handle(self, session_id: int, line: str) -> Later | None:
        """Carry out a command. If the result is not None, its answer must be given to `finish`."""
        hall = self.hall
        try:
            session = hall.sessions.get(session_id)
            if not (
                session and (place := session.place) and express.play(hall, session, place, line)
            ):
                return self._answer(session_id, commands.run, line)
        except Exception as error:
            hall.host.report("A move failed", error)
        hall.settle()
        return None

    def finish(self, session_id: int, later: Later, answer: Callable[[], Any]) -> Later | None:
        """`answer` returns the result of the slow work, or raises what that did.

        The command may go on with more slow work, as after `handle`.
        """
        return self._answer(session_id, lambda *_: later.then(answer()))

    def refuse(self, session_id: int, code: str, message: str) -> Later | None:
        """Answer a line that could not be read."""

        def refusal(hall: Hall, session: Session, line: str) -> Ok:
            session.prompt = None
            raise Refused(code, message)

        return self._answer(session_id, refusal)

    def awaits(self, request: BotRequest) -> bool:
        return referee.awaiting(self.hall, request) is not None

    def house_moved(self, request: BotRequest, answer: str | Exception) -> None:
        referee.house_moved(self.hall, request, answer)
        self.hall.settle()

    def drawing_got_stuck(self, match_id: int, error: RulesStuck) -> None:
        """A front's drawing of a match has looped, and would again with every move."""
        if (table := self.hall.table_of_match.get(match_id)) and (match := table.match):
            match.fail(error)
            referee.abort_if_broken(self.hall, table, match)
            self.hall.settle()

    def when_stored(self, callback: Callable[[], object]) -> None:
        """Call back once all that has happened so far is on disk and told."""
        self.hall.outbox.callbacks.append(callback)
        self.hall.settle()

    def _answer(
        self,
        session_id: int,
        act: Callable[[Hall, Session, str], Ok | Later | None],
        line: str = "",
    ) -> Later | None:
        hall = self.hall
        if (session := hall.sessions.get(session_id)) is None:
            return None
        output = hall.outbox.output
        place = len(output)  # A reply goes before the events that its command causes.
        reply: Event | Later | None
        prompt = session.prompt
        try:
            reply = act(hall, session, line)
        except NotYet as first:
            session.prompt = prompt
            return Work(first.steps, lambda _: act(hall, session, line))
        except Elsewhere as elsewhere:
            assert hall.afar is not None
            hall.afar.redirect(session, elsewhere.table)
            return None
        except Refused as refusal:
            reply = hall.refusal(refusal)
        except RULE_FAULTS as error:
            hall.host.report("A command failed", error)
            message = "The server failed at that. Its log tells the operator why."
            reply = hall.refusal(Refused("server_error", message))
        if not isinstance(reply, Event):
            return reply
        output.insert(place, (session_id, reply))
        hall.settle()
        return None
