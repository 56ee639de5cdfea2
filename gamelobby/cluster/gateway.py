"""A node's own connections. To their protocols, this is a hub like any other."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import NoReturn

from msgspec.json import encode
from twisted.internet.defer import Deferred, succeed

from gamelobby import events, replies
from gamelobby.common.refusals import Refused
from gamelobby.lobby.commands.helping import greeting
from gamelobby.lobby.outbox import Later, Query
from gamelobby.lobby.referee.plain_moves import OK, OK_JSON, join_lines
from gamelobby.lobby.runtime import error_for
from gamelobby.lobby.state import LobbyState
from gamelobby.match.faults import RulesStuck, cause_of
from gamelobby.match.records import Record
from gamelobby.net.front import Front
from gamelobby.net.hub import Hub
from gamelobby.web.routes import Question

from . import messages
from .bus import Bus
from .packing import unpack
from .role import Equipment
from .session_proxy import SessionProxy
from .session_snapshot import MOVED

_WAIT: Later = Query(lambda archive: None, lambda _: OK)
"""Holds a connection's next lines until those before them are answered."""
_Told = list[tuple[int, events.Event | bytes]]
"""What is to be sent, with its session."""
_PATIENCE_SECONDS = 10
_UNAVAILABLE = 503, encode(replies.Error("offline", "The lobby cannot be reached just now."))


class _Relay:
    """A gateway's `Reception`, which passes each command on to the host or to an owner."""

    def __init__(self, kit: Equipment, bus: Bus) -> None:
        self.menu, self.policy, self.bus = kit.menu, kit.policy, bus
        self.greeting = greeting(self.menu, self.policy)
        self.proxies: dict[int, SessionProxy] = {}
        self._numbers = count(1)

    def connect(self, fleeting: bool) -> int:
        session_id = messages.session_id(self.bus.node, next(self._numbers))
        proxy = self.proxies[session_id] = SessionProxy(session_id, self.bus, fleeting)
        proxy.open()
        return session_id

    def has_session(self, session_id: int) -> bool:
        return session_id in self.proxies

    def is_typed(self, session_id: int) -> bool:
        proxy = self.proxies.get(session_id)
        return proxy is not None and proxy.is_typed

    def locate(self, session_id: int, address: str) -> None:
        self.proxies[session_id].locate(address)

    def disconnect(self, session_id: int) -> None:
        if proxy := self.proxies.pop(session_id, None):
            proxy.close()

    def handle(self, session_id: int, line: str) -> Later | None:
        proxy = self.proxies.get(session_id)
        return _WAIT if proxy and proxy.add(messages.Line(session_id, line)) else None

    def refuse(self, session_id: int, refusal: Refused) -> Later | None:
        proxy, misread = self.proxies.get(session_id), error_for(refusal)
        return _WAIT if proxy and proxy.add(messages.Misread(session_id, misread)) else None


class Gateway(Hub):
    lobby: _Relay

    def __init__(
        self,
        kit: Equipment,
        bus: Bus,
        trouble: Callable[[], str | None],
        hosted: Callable[[], LobbyState | None],
    ) -> None:
        super().__init__(
            kit.clock, _NoStorage(), kit.in_thread, kit.think, kit.monotonic, kit.limits
        )
        self.lobby = _Relay(kit, bus)
        self._trouble, self._hosted = trouble, hosted
        self._inquiries: dict[int, Deferred[tuple[int, bytes]]] = {}
        self._numbers = count()
        self._stuck: dict[int, RulesStuck] = {}
        """By match: the drawings that have looped while the latest messages were told."""

    def trouble(self) -> str | None:
        return self._trouble()

    def lobby_here(self) -> LobbyState | None:
        return self._hosted()

    def drawing_got_stuck(self, match: int, error: RulesStuck) -> None:
        self._stuck[match] = error

    def answered(self, session: int) -> Deferred[None]:
        proxy = self.lobby.proxies.get(session)
        idle = proxy.when_idle() if proxy else succeed(None)
        # By way of the gate, so that the connection's next lines are read in a later turn.
        return idle.addCallback(lambda _: self.stored())

    async def finish(self, session: int, address: str | None, later: Later) -> None:
        await self.answered(session)

    def forward(self, question: Question) -> Deferred[tuple[int, bytes]]:
        bus, number = self.lobby.bus, next(self._numbers)
        if not bus.host:
            return succeed(_UNAVAILABLE)
        answer = self._inquiries[number] = Deferred(lambda _: self._inquiries.__delitem__(number))
        bus.post(bus.host, messages.Inquiry(number, question))
        return answer.addTimeout(_PATIENCE_SECONDS, self.clock, lambda *_: _UNAVAILABLE)

    def receive(self, sender: int, received: Sequence[messages.ForGateway]) -> None:
        told: _Told = []
        steps: list[messages.ForGateway] = []
        for message in received:
            if type(message) is messages.Played:
                self._add_move_news(message, told)
                if message.mover:
                    steps.append(message)
            elif type(message) is messages.Tell:
                told += self._news(message.sessions, unpack(message.event))
            elif type(message) is messages.Recap:
                if proxy := self.lobby.proxies.get(message.session):
                    recap, source = list(map(unpack, message.events)), (self.lobby.bus.host, sender)
                    for event in proxy.dedup.missed(recap, source):
                        told += self._news([proxy.session], event)
            else:
                steps.append(message)
        self._tell(told)
        for session, each in told:
            if type(each) is events.Bye:
                self.lobby.disconnect(session)
            elif self._stuck:
                self._abort_if_stuck(sender, each)
        for message in steps:
            if type(message) is not messages.Played:
                self._act_on(sender, message)
            elif proxy := self.lobby.proxies.get(message.mover or 0):
                proxy.done(sender, ())

    def change_host(self) -> None:
        for proxy in list(self.lobby.proxies.values()):
            if proxy.lose_host():
                proxy.open()
            else:
                self.dismiss(proxy.session, MOVED)

    def lose(self, node: int) -> None:
        for proxy in list(self.lobby.proxies.values()):
            proxy.lose(node)

    def dismiss(self, session: int, bye: events.Bye) -> None:
        self.hang_up(session, bye)
        self.lobby.disconnect(session)

    def _abort_if_stuck(self, owner: int, event: events.Event | bytes) -> None:
        """Whatever has a view to draw comes from its match's owner."""
        match event:
            case events.Start() | events.Moved() | events.TurnDue():
                table, match = event.table, event.match
            case replies.Looked(match=int() as match):
                table = event.info.table
            case _:
                return
        if error := self._stuck.pop(match, None):
            ending = replies.Ending(None, "aborted", cause_of(error))
            self.lobby.bus.post(owner, messages.Propose(table, ending, (match, str(error))))

    def _news(self, sessions: list[int], event: events.Event) -> Iterable[tuple[int, events.Event]]:
        for proxy in filter(None, map(self.lobby.proxies.get, sessions)):
            if not proxy.dedup.is_news(event):
                continue
            match event:
                case events.Start() | events.Over():
                    proxy.forget_default(event.match)
                case replies.Entered():
                    proxy.token = event.token
                case replies.LoggedOut():
                    proxy.token = None
                case replies.Mode():
                    proxy.is_typed = event.mode == "text"
            yield proxy.session, event

    def _add_move_news(self, played: messages.Played, told: _Told) -> None:
        """The owner's bytes, unless a connection's mode or matches have changed meanwhile."""
        proxies, match, ply, moved = self.lobby.proxies, played.match, played.ply, played.moved
        if played.mover and (mover := proxies.get(played.mover)):
            if not mover.is_typed and mover.dedup.takes_move(match, ply, with_turn=False):
                told.append((mover.session, join_lines((OK_JSON, moved, b""))))
            else:
                for event in (OK, unpack(("Moved", moved))):
                    told += self._news([mover.session], event)
        if played.opponent and (other := proxies.get(played.opponent)):
            if not other.is_typed and other.dedup.takes_move(match, ply, with_turn=True):
                told.append((other.session, join_lines((moved, played.turn, b""))))
            else:
                for event in (unpack(("Moved", moved)), unpack(("TurnDue", played.turn))):
                    told += self._news([other.session], event)

    def _act_on(self, sender: int, message: messages.ForGateway) -> None:
        proxies = self.lobby.proxies
        match message:
            case messages.Done() if proxy := proxies.get(message.session):
                if message.snapshot:
                    proxy.snapshot, proxy.foreseen = message.snapshot, message.route
                proxy.done(sender, message.awaited)
            case messages.Foresee() if proxy := proxies.get(message.route.viewer.session):
                proxy.foreseen = message.route
            case messages.Remember() if proxy := proxies.get(message.session):
                proxy.snapshot = message.snapshot
            case messages.Redirect() if proxy := proxies.get(message.viewer.session):
                proxy.redirect(message)
            case messages.Bounce() if proxy := proxies.get(message.session):
                proxy.bounce()
            case messages.TurnAway() if isinstance(
                front := self.connections.get(message.session), Front
            ):
                front.turn_away(unpack(message.bye))  # type: ignore[arg-type]
                self.lobby.disconnect(message.session)
            case messages.Answer() if answer := self._inquiries.pop(message.number, None):
                answer.callback((message.status, bytes(message.body)))


class _NoStorage:
    """A gateway stores nothing. Its gate only keeps its connections' turns in order."""

    def commit(self, records: list[Record]) -> NoReturn:
        raise TypeError("a gateway stores nothing")

    def query(self, ask: object) -> NoReturn:
        raise TypeError("a gateway reads nothing")
