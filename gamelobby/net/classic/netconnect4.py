"""NetConnect4: lines of one word, or of a column from 0."""

from collections import deque

from msgspec.json import decode

from gamelobby import events
from gamelobby.common.timers import Timer
from gamelobby.replies import Queued

from ..hub import Hub
from .front import ClassicFront

_HOLD_SECONDS = 0.2
"""The client can freeze if the opponent's move comes sooner after THEIRTURN."""
_CLAIMS = (b"IWON", b"ITIED")


class NetConnect4Protocol(ClassicFront):
    game = "connect4"

    def __init__(self, hub: Hub, proxied: bool = False) -> None:
        super().__init__(hub, proxied)
        self._turn: events.TurnDue | None = None
        self._their_column: list[str] = []
        """Kept until the next event shows which word goes with it."""
        self._farewell: list[str] = []
        self._unsent: deque[str | None] = deque()
        """Lines, and None for the end."""
        self._pause: Timer | None = None

    def handle(self, line: bytes) -> None:
        word = line.strip().upper()
        if not word or word in _CLAIMS:
            return  # The server's own board judges the move that follows a claim.
        turn, self._turn = self._turn, None
        if word == b"IQUIT":
            self.leave()
        elif turn and len(word) == 1 and word.isdigit() and str(int(word) + 1) in turn.legal:
            self.command(f"move {int(word) + 1} ply={turn.ply}")
        else:
            self._forfeit()

    def lineLengthExceeded(self, line: bytes) -> None:
        self._forfeit()

    def translate(self, event: events.Event) -> None:
        match event:
            case Queued(table=None):
                self._send("PLSWAIT")
            case events.Start(seat=1):
                self._send("THEIRTURN")
            case events.Moved(move=str() as move) if event.seat != self.seat:
                self._their_column = [str(int(move) - 1)]
            case events.Moved() if decode(event.view)["to_move"] is not None:
                self._send("THEIRTURN")
            case events.TurnDue():
                self._turn = event
                self._send(*self._their_column, "YOURTURN")
                self._their_column = []
            case events.Over():
                self._farewell = self._last_words(event)
                self.leave()
            case events.Bye():
                self._send(*self._farewell, None)

    def _last_words(self, over: events.Over) -> list[str]:
        if over.reason == "rules":
            verdict = "THEYTIED" if over.winner is None else "THEYWON"
            return [verdict, *self._their_column] if self._their_column else []
        has_left = over.reason == "resigned" and over.winner != self.seat
        return self._farewell if has_left else ["THEYQUIT"]

    def _forfeit(self) -> None:
        if self.is_in_lobby:
            self._farewell = ["GAMEOVER"]
            self.leave()

    def _send(self, *lines: str | None) -> None:
        self._unsent += lines
        while self._unsent and self._pause is None:
            if (line := self._unsent.popleft()) is None:
                self.close()
            else:
                self.write(f"{line}\n".encode())
            if line == "THEIRTURN":
                self._pause = self._hub.call_later(_HOLD_SECONDS, self._go_on)

    def _go_on(self) -> None:
        self._pause = None
        if self.connected:
            self._send()
