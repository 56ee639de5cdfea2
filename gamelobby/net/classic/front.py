"""A guest for whom the server speaks: it logs in, queues, declines offers and claims wins."""

from collections import deque
from collections.abc import Callable
from typing import ClassVar

from gamelobby import events
from gamelobby.replies import Error, Ok

from ..front import Front
from ..hub import Hub

OnReply = Callable[[Ok | Error], object]


class ClassicFront(Front):
    """A subclass turns lines into `command`s in `handle`, and events into bytes in `translate`.

    The view of a `moved` or a `turn` is JSON that it must decode.
    """

    game: ClassVar[str]
    is_fleeting = True

    def __init__(self, hub: Hub, proxied: bool = False) -> None:
        super().__init__(hub, proxied)
        self.MAX_LENGTH = hub.limits.max_line_bytes
        self.name = f"classic-{hub.random_bytes(4).hex()}"
        self.seat: int | None = None
        """In the latest match that has started."""
        self._on_replies: deque[OnReply | None] = deque()

    @property
    def is_in_lobby(self) -> bool:
        """False from `leave` on."""
        return self._hub.lobby.has_session(self._session)

    def translate(self, event: events.Event) -> None:
        """Take the reply to `play`, or an event. After a Bye, it must `close`."""
        raise NotImplementedError

    def command(self, line: str, on_reply: OnReply | None = None) -> None:
        """Send one that needs no slow work: a move may have `ply=`, but not `match=`."""
        if self.is_in_lobby:
            self._on_replies.append(on_reply)
            later = self._hub.lobby.handle(self._session, line)
            assert later is None

    def leave(self) -> None:
        """Resign any live match. Later commands are ignored, and a Bye follows."""
        self.command("quit")

    def admit(self) -> None:
        for line in ("mode json", "views on", f"login {self.name}"):
            self.command(line)
        self.command(f"play {self.game}", self._queued)

    def lineLengthExceeded(self, line: bytes) -> None:
        self.leave()

    def deliver(self, event: events.Event) -> None:
        if self._closing:
            return
        match event:
            case Ok() | Error():
                if on_reply := self._on_replies.popleft():
                    on_reply(event)
                return
            case events.Start():
                self.seat = event.seat
            case events.Offer(status="offered"):
                self.command(f"#{event.table} decline")
            case events.Challenge(status="offered"):
                self.command(f"decline {event.sender}")
            case events.Presence(status="overdue"):
                self.command(f"#{event.table} claim")
        self.translate(event)

    def _queued(self, reply: Ok | Error) -> None:
        if isinstance(reply, Error):
            self.leave()
        else:
            self.translate(reply)
