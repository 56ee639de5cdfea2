"""Commands as lines, and lines as events and replies."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic, TypeVar

from attrs import define
from msgspec import DecodeError, Struct
from msgspec.json import decode

from gamelobby import events
from gamelobby.replies import Error, Ok

from ._values import LobbyError, Refused

_R = TypeVar("_R", bound=Ok)
_EVENTS = {kind.__struct_config__.tag: kind for kind in events.Event.__subclasses__()}


class _Head(Struct):
    type: str


@define(eq=False)
class Request(Generic[_R]):
    line: str
    expects: type[_R]
    repeatable: bool = False
    """Whether it may be sent again when a lost connection leaves its fate unknown."""
    then: Callable[[_R], object] | None = None
    """Called with the reply, before the events that follow it are read."""
    otherwise: Callable[[LobbyError], object] | None = None
    outcome: _R | LobbyError | None = None

    def settle(self, outcome: _R | LobbyError) -> None:
        self.outcome = outcome
        if isinstance(outcome, LobbyError):
            if self.otherwise:
                self.otherwise(outcome)
        elif self.then:
            self.then(outcome)


class Wire:
    """One connection's bytes. Replies come in the order of the requests."""

    def __init__(self) -> None:
        self.unanswered: deque[Request[Any]] = deque()
        self._outgoing: list[bytes] = []
        self._partial = b""

    def send(self, request: Request[Any]) -> None:
        self._outgoing.append(request.line.encode(errors="replace") + b"\n")
        self.unanswered.append(request)

    def take_outgoing(self) -> bytes:
        data = b"".join(self._outgoing)
        self._outgoing.clear()
        return data

    def feed(self, data: bytes) -> Iterator[events.Event]:
        """Settle the requests that `data` answers, and give its events of known types."""
        *lines, self._partial = (self._partial + data).split(b"\n")
        for line in lines:
            if line.startswith(b"HTTP/"):
                raise LobbyError("That is a web port. Connect to the one that telnet players use.")
            if not line.startswith(b"{"):
                continue  # The greeting.
            try:
                kind = decode(line, type=_Head).type
                if kind in ("ok", "error"):
                    self._answer(line, kind)
                elif kind in _EVENTS:
                    yield decode(line, type=_EVENTS[kind])
            except (DecodeError, IndexError) as error:
                raise LobbyError(f"That is no gamelobby server: it sent {line[:80]!r}") from error

    def _answer(self, line: bytes, kind: str) -> None:
        reply = decode(line, type=self.unanswered[0].expects if kind == "ok" else Error)
        refusal = (
            Refused(reply.code, reply.message, reply.reason, reply.cause, reply.commands)
            if kind == "error"
            else None
        )
        self.unanswered.popleft().settle(refusal or reply)


def command(verb: str, *words: object, table: int | None = None, **named: object) -> str:
    """A command's line. Whatever is None is left out, and control characters become spaces."""
    parts = [verb] if table is None else [f"#{table}", verb]
    parts += [str(word) for word in words if word is not None]
    return re.sub(r"[\x00-\x1f\x7f]+", " ", " ".join([*parts, *spelled(named)]))


def spelled(options: Mapping[str, object]) -> list[str]:
    return [f"{key}={_value(value)}" for key, value in options.items() if value is not None]


def _value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
