"""One connection's commands, on their way to the host or to an owner.

One command is under way at a time, which keeps their order across nodes. If the node that has it
is lost, it is sent again, in a form that cannot take effect twice.
"""

import re

from twisted.internet.defer import Deferred

from gamelobby.common.refusals import Refused
from gamelobby.lobby.commands import COMMANDS
from gamelobby.lobby.commands.dispatch import Line
from gamelobby.lobby.runtime import error_for

from . import messages
from .bus import Bus
from .event_dedup import EventDedup

_PLAIN_MOVE = re.compile(r"move [^=]+?(?: ply=[0-9]+)?(?: match=([0-9]{1,18}))?")
_NO_PLAIN_MOVE = -1

Command = messages.Line | messages.Misread


def _match_named_by(line: str | None) -> int | None:
    """The match that a plain move names, or None. Any other line gives `_NO_PLAIN_MOVE`."""
    if line and "=" not in line and line.startswith("move "):
        return None
    if plain := _PLAIN_MOVE.fullmatch(line or ""):
        return int(plain[1]) if plain[1] else None
    return _NO_PLAIN_MOVE


class SessionProxy:
    def __init__(self, session: int, bus: Bus, fleeting: bool) -> None:
        self.session, self._bus, self.fleeting = session, bus, fleeting
        self.address: str | None = None
        self.token: str | None = None
        self.is_typed = True
        self.snapshot, self.dedup = messages.SessionSnapshot(), EventDedup()
        self._is_open = False
        self._commands: list[Command] = []
        """The first command is under way if any node is awaited."""
        self._awaited: tuple[int, ...] = ()
        self._is_answered = False
        self._lost: int | None = None
        """An awaited node that will never answer."""
        self._order: tuple[messages.Redirect, int | None] | None = None
        """If an owner has the command: the route that it took, and the ply that was due."""
        self._routes: dict[int | None, messages.Redirect] = {}
        """The routes of plain moves, by the match that they name. None is for the default table."""
        self.foreseen: messages.Redirect | None = None
        """The host's latest word on the route. It holds while that is the only live match."""
        self._on_idle: list[Deferred[None]] = []

    def when_idle(self) -> Deferred[None]:
        idle: Deferred[None] = Deferred()
        self._on_idle.append(idle)
        self._go_on()
        return idle

    def add(self, command: Command) -> bool:
        """Whether its connection's next lines must be held, since it waits behind a command."""
        has_to_wait = bool(self._commands) and not self.fleeting
        self._commands.append(command)
        self._go_on()
        return has_to_wait

    def locate(self, address: str) -> None:
        self.address = address
        if self._is_open:
            self._bus.post(self._bus.host, messages.Locate(self.session, address))

    def close(self) -> None:
        if self._is_open:
            self._bus.post(self._bus.host, messages.Close(self.session))
        self._is_open = False
        self._commands.clear()
        self._awaited = ()
        self._go_on()

    def forget_default(self, match: int) -> None:
        """A match began or ended, so a move may now be for another table."""
        self._routes.pop(None, None)
        self._routes.pop(match, None)

    # What the other nodes say.

    def done(self, node: int, awaited: tuple[int, ...]) -> None:
        if node in self._awaited:
            self._stop_awaiting(node)
            self._is_answered, self._order = True, None
            for other in awaited:
                if self._bus.is_gone(other):
                    self._lost = other
                elif other not in self._awaited:
                    self._awaited += (other,)
            self._conclude()

    def redirect(self, route: messages.Redirect) -> None:
        if not self._commands or not isinstance(line := self._commands[0], messages.Line):
            return
        named = _match_named_by(line.text)
        if named != _NO_PLAIN_MOVE and route.match in self.dedup.live:
            self._routes[named] = route
        self._send_to_owner(route, line.text or "", with_info=True)

    def bounce(self) -> None:
        self.foreseen = None
        self._routes.clear()
        if self._commands:
            self._order = None
            self._send_to_host(self._commands[0])

    def lose(self, node: int) -> None:
        self._routes = {key: route for key, route in self._routes.items() if route.owner != node}
        if self.foreseen and self.foreseen.owner == node:
            self.foreseen = None
        if node in self._awaited:
            self._stop_awaiting(node)
            self._lost = node
            self._conclude()

    def lose_host(self) -> bool:
        """Get ready for the next host. False if the client must reconnect and ask again."""
        was_open, self._is_open, self._routes = self._is_open, False, {}
        self.foreseen = None
        if not was_open:
            return True
        verb = self._verb_in_doubt()
        is_person = self.token is not None and "mode json" not in self.snapshot.settings
        if verb and is_person:  # A person can check with `look`, and is slow to reconnect.
            self._interrupt(verb)
        self._pin()
        if self._is_answered:
            self._commands[0] = messages.Line(self.session, None)
        self._awaited, self._is_answered, self._lost = (), False, None
        return (verb is None or is_person) and not self.snapshot.is_lost_with_host

    def open(self) -> None:
        if self._bus.host and not self._is_open:
            self._is_open = True
            given = messages.Open(
                self.session, self.fleeting, self.token, self.snapshot, list(self.dedup.live)
            )
            self._bus.post(self._bus.host, given)
            if self.address:
                self.locate(self.address)
            self._go_on()

    def _stop_awaiting(self, node: int) -> None:
        place = self._awaited.index(node)
        self._awaited = self._awaited[:place] + self._awaited[place + 1 :]

    def _verb_in_doubt(self) -> str | None:
        """The verb of a command that the host may have carried out, if it is unsafe to repeat."""
        command = self._commands[0] if self._awaited else None
        if self._is_answered or self._order or not isinstance(command, messages.Line):
            return None
        verb = Line.of(command.text or "").verb
        return verb if verb in COMMANDS and not COMMANDS[verb].is_repeatable else None

    def _conclude(self) -> None:
        if self._awaited:
            return
        lost, self._lost = self._lost, None
        if lost is None:
            del self._commands[0]
            self._is_answered = False
            if self._commands or self._on_idle:
                self._go_on()
            return
        self._pin()
        if self._is_answered:
            self._commands[0] = messages.Line(self.session, None)
        self._bus.post(self._bus.host, messages.Lost(lost))
        self._send_to_host(self._commands[0])

    def _go_on(self) -> None:
        if not self._commands:
            while self._on_idle and not self._commands:
                self._on_idle.pop().callback(None)
        elif self._is_open and not self._awaited:
            command = self._commands[0]
            text = command.text if type(command) is messages.Line else None
            named = _match_named_by(text)
            if route := self._route_for(named):
                self._send_to_owner(route, text or "", with_info=False)
                return
            if named == _NO_PLAIN_MOVE:
                self._routes.clear()  # The command may change the player, or their default table.
            self._send_to_host(command)

    def _route_for(self, named: int | None) -> messages.Redirect | None:
        route, live = self.foreseen, self.dedup.live
        if route and len(live) == 1 and route.match in live and named in (None, route.match):
            return route
        return self._routes.get(named)

    def _send_to_host(self, command: Command) -> None:
        self._awaited = (self._bus.host,)
        self._bus.post(self._bus.host, command)

    def _send_to_owner(self, route: messages.Redirect, line: str, *, with_info: bool) -> None:
        self._awaited, self._order = (route.owner,), (route, self.dedup.due_ply(route.match))
        if self._bus.is_gone(route.owner):
            self.lose(route.owner)
            return
        order = messages.Order(route.table, route.match, route.viewer, line)
        if with_info:
            order.info, order.otherwise = route.info, route.otherwise
        self._bus.post(route.owner, order)

    def _pin(self) -> None:
        """Make what an owner may have done safe to send again, or else admit the doubt."""
        order, self._order = self._order, None
        if order is None or not isinstance(line := self._commands[0], messages.Line):
            return
        (route, ply), (_, verb, rest, _) = order, Line.of(line.text or "")
        if verb == "move" or verb not in COMMANDS or not COMMANDS[verb].find_match:
            text = f"move {rest}" if verb == "move" else f"move {verb} {rest}"
            for name, value in (("ply", ply), ("match", route.match)):
                if value is not None and f"{name}=" not in text.casefold():
                    text += f" {name}={value}"
            line.text = text
        elif COMMANDS[verb].is_repeatable:
            line.text = f"#{route.table} {verb} {rest}"
        else:
            self._interrupt(verb)

    def _interrupt(self, verb: str) -> None:
        cause = f"A node was lost, so `{verb}` may or may not have taken effect."
        refusal = Refused("interrupted", cause, "look")
        self._commands[0] = messages.Misread(self.session, error_for(refusal))
