"""The line protocol: one connection, speaking text to a person or JSON to a program."""

from collections.abc import Iterator

from msgspec.json import encode
from twisted.internet.defer import Deferred

from gamelobby.common import logs
from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.events import Bye, Event, Heartbeat
from gamelobby.lobby.outbox import Later
from gamelobby.replies import Beating, Error, Exported, Log, Mode, Ok, Prompt

from . import long_events
from .frames import TEXT_HEADERS
from .front import Front
from .hub import Hub
from .telnet import NO_OPERATION, Framer, edited
from .text import Narrator
from .text.narrator import OBSERVED

_PLAIN_BYTES, _PLAIN_LENGTH = bytes(range(32, 127)), 80
"""No filter would change a line of these, and no limit can be lower."""
_HEARTBEAT_LINE = encode(Heartbeat()) + b"\r\n"
_WITH_EFFECTS = OBSERVED | long_events.WITH_A_LOG | {Mode, Beating, Bye}
"""To a program, any other kind of event is only a line."""


class LobbyProtocol(Front):
    __slots__ = (
        "MAX_LENGTH",
        "_framer",
        "_has_frames",
        "_has_heartbeat",
        "_hiding",
        "_json",
        "_long_output",
        "_narrator",
        "_output",
        "_takes_plain_lines",
    )

    def __init__(self, hub: Hub, proxied: bool = False) -> None:
        super().__init__(hub, proxied)
        self._framer = Framer(hub.limits.max_line_bytes)
        self.MAX_LENGTH = hub.limits.max_line_bytes + 1  # The framer lets no longer line through.
        self._narrator = Narrator(hub)
        self._json = self._hiding = self._has_heartbeat = False
        self._has_frames = False
        """Whether what is written goes in a WebSocket's frames."""
        self._output: list[bytes] = []
        self._long_output: Iterator[None] | None = None
        """The steps that are left in making one piece of `_output`. Nothing is sent meanwhile."""
        self._takes_plain_lines = False
        """Whether the next bytes begin a line, with nothing unread before them."""

    def greet(self) -> None:
        self.write(self._narrator.encode(self._hub.lobby.greeting))

    def turn_away(self, bye: Bye) -> None:
        # It has had no chance to choose a mode, so it is told in both.
        self._output.append(self._narrator.tell(bye, {}))
        self._json = True
        self.deliver(bye)

    def dataReceived(self, data: bytes) -> None:
        """Nearly every read is one plain line, which can go round the filters and the buffer."""
        hub = self._hub
        if (
            self._takes_plain_lines
            and len(data) <= _PLAIN_LENGTH
            and (end := data.lstrip(_PLAIN_BYTES)) in (b"\n", b"\r\n")
            and not (self.paused or self._closing or (self._lines and hub.is_backed_up()))
        ):
            self._lines += 1
            if later := hub.lobby.handle(self._session, data.removesuffix(end).decode()):
                self._finish(later)
            if self._lines >= hub.limits.commands_in_flight:
                self.end_share()
            return
        super().dataReceived(data)
        self._takes_plain_lines = self._is_between_lines()

    def _is_between_lines(self) -> bool:
        return self._framer.is_between_lines and not (self._buffer or self._awaited_header)

    def framed(self, data: bytes) -> bytes:
        lines = self._framer.feed(data)
        if self._framer.replies:
            self.write(self._framer.replies)
            self._framer.replies = b""
        return lines

    def handle(self, line: bytes) -> None:
        lobby, limit = self._hub.lobby, self._hub.limits.max_line_bytes
        if len(line) > limit:
            later = lobby.refuse(
                self._session,
                Refused(
                    "line_too_long",
                    f"That line is over the limit of {limit} bytes.",
                    advice="Send a shorter one.",
                ),
            )
        elif (text := _decoded(line, lobby.is_typed(self._session))) is None:
            later = lobby.refuse(
                self._session,
                Refused(
                    "bad_encoding",
                    "That line is not UTF-8.",
                    advice="Set your terminal to UTF-8 and send it again.",
                ),
            )
        else:
            later = lobby.handle(self._session, text)
        if later:
            self._finish(later)

    def _finish(self, later: Later) -> None:
        self.wait_for(Deferred.fromCoroutine(self._hub.finish(self._session, self._address, later)))

    def deliver(self, event: Event) -> None:
        if self._closing:
            return
        if (kind := type(event)) not in _WITH_EFFECTS and self._json:
            self._output.append(self._hub.json_line(event))
            return
        if type(event) is Mode:
            self._json, self._narrator.colour = event.mode == "json", event.colour
        elif type(event) is Beating:
            self._has_heartbeat = event.heartbeat
        is_long = kind in long_events.WITH_A_LOG and long_events.is_long(event)
        if self._json:
            self._narrator.observe(event)
            if is_long:
                self._add_in_slices(long_events.encoding(event))
                self._output.append(b"\r\n")
            else:
                self._output.append(self._hub.json_line(event))
        elif is_long and isinstance(event, Log | Exported):
            self._add_in_slices(self._narrator.telling(event))
        else:
            self._output += (self._echo_for(event), self._narrator.tell(event, self._hub.told))
        if kind is Bye:
            self._complete_long_output()
            self.flush()
            self.close()

    def _add_in_slices(self, making: Steps[bytes]) -> None:
        def fill(place: int) -> Iterator[None]:
            try:
                self._output[place] = yield from making
            except Exception:
                logs.failure("A match's log could not be sent")
            self._long_output = None

        self._complete_long_output()
        self._long_output = fill(len(self._output))
        self._output.append(b"")
        made = self._hub.slices.coiterate(self._long_output)
        self.wait_for(made.addCallback(lambda _: self.flush()))

    def _complete_long_output(self) -> None:
        for _ in self._long_output or ():
            pass

    def deliver_lines(self, lines: bytes) -> None:
        self._output.append(lines)

    def send_lines(self, lines: bytes) -> None:
        if self._long_output or self._closing or self._unread is not None:
            self._output.append(lines)
            self.flush()
        else:
            self._lines = 0
            self.transport.write(TEXT_HEADERS[len(lines)] + lines if self._has_frames else lines)

    def flush(self) -> None:
        if self._long_output:
            return
        self.answered()
        data = b"".join(self._output)
        self._output.clear()
        if data:
            self.write(data)

    def beat(self) -> None:
        if self._has_heartbeat and (self._json or not self._has_frames):
            self.write(_HEARTBEAT_LINE if self._json else NO_OPERATION)

    def _echo_for(self, event: Event) -> bytes:
        """Typing is hidden from a password prompt until the answer to it."""
        hide = type(event) is Prompt
        if hide == self._hiding or not isinstance(event, Ok | Error | Bye):
            return b""
        self._hiding = hide
        return self._framer.hide_typing(hide)


def _decoded(line: bytes, by_a_person: bool) -> str | None:
    try:
        text = line.decode().removeprefix("\ufeff")
    except UnicodeDecodeError:
        return None
    if by_a_person:
        return edited(text)
    # A text that a program passes on must not be able to rub out the command before it.
    verb, space, rest = text.lstrip(" ").partition(" ")
    return edited(verb) + space + rest
