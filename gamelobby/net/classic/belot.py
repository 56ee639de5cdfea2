"""Color Belot: `#COMMAND#argument#...#` in Java's writeUTF frames."""

from typing import Any

from msgspec.json import decode

from gamelobby import events
from gamelobby.replies import Error, Ok

from ..hub import Hub
from . import java
from .front import ClassicFront

_CARDS = [rank + suit for suit in "cdhs" for rank in ("8", "9", "10", "J", "Q", "K", "A")]
_NUMBERS: dict[str | None, int] = {None: -1} | {card: n for n, card in enumerate(_CARDS)}
_BIDS = ("pass", "clubs", "diamonds", "hearts", "spades", "everything", "nothing")
_MOVES = {
    "FIRSTBID": {bid: bid for bid in _BIDS},
    "SECONDBID": {bid: bid for bid in _BIDS},
    "PLAYCARD": {str(number): card for number, card in enumerate(_CARDS)},
}
_HAND, _OWN_CARD, _THEIR_CARD, _TURNED = range(8), 8, 9, 10


class BelotProtocol(ClassicFront):
    game = "belot"

    def __init__(self, hub: Hub, proxied: bool = False) -> None:
        super().__init__(hub, proxied)
        self._frames = java.Frames(self.MAX_LENGTH)
        self._opponent = ""
        self._view: Any = None
        self._turn: events.TurnDue | None = None
        self._hand: list[str] = []
        """By position. A card keeps its place when others are played."""

    # From the client.

    def framed(self, data: bytes) -> bytes:
        lines = bytearray()
        try:
            for payload in self._frames.feed(data):
                lines += payload.replace(b"\n", b" ") + b"\n"  # As the lobby would, in chat.
        except ValueError:
            lines += b"\n"  # No command is empty, so this ends the connection in its turn.
        return bytes(lines)

    def handle(self, line: bytes) -> None:
        try:
            before, command, *rest = java.text_of(line).removesuffix("#").split("#", 2)
        except ValueError:
            self.leave()
            return
        if before or command not in (*_MOVES, "MESSAGE", "AGAIN"):
            self.leave()  # QUIT, or a frame that means nothing.
        elif self._view and self.is_in_lobby:
            self._obey(command, "".join(rest))

    def _obey(self, command: str, argument: str) -> None:
        if command in _MOVES:
            self._move(command, _MOVES[command].get(argument.casefold()))
        elif command == "AGAIN":
            self.command("ready", self._tell_if_refused)
        elif argument.strip():
            self.command(f"say {argument}", self._tell_if_refused)

    def _move(self, command: str, move: str | None) -> None:
        if (turn := self._turn) is None:
            self._refuse("It is not your turn.")
        elif command != (wanted := _command_for(self._view)):
            self._refuse(f"It is time for {wanted}.")
        elif move is None:
            self._refuse("There is no such card or bid.")
        else:
            if move in turn.legal:
                self._turn = None
            self.command(f"move {move} ply={turn.ply}", self._refuse_if_illegal)

    def _refuse_if_illegal(self, reply: Ok | Error) -> None:
        if isinstance(reply, Error):
            self._refuse(reply.cause or reply.message)

    def _tell_if_refused(self, reply: Ok | Error) -> None:
        if isinstance(reply, Error):
            self._tell(reply.cause or reply.message)

    def _refuse(self, cause: str) -> None:
        self._tell(cause)
        self._prompt()

    # To the client.

    def translate(self, event: events.Event) -> None:
        match event:
            case events.Start(seat=int() as seat):
                self._opponent, self._view = event.players[1 - seat], decode(event.view)
                self._send("YOURNUMBER", seat)
                self._points("GAMEPOINTS", [0, 0])
                self._points("TOTALPOINTS", self._view["totals"])
                self._show_deal()
            case events.Moved(move=str() as move):
                before, self._view = self._view, decode(event.view)
                show = self._show_card if before["contract"] else self._show_bid
                show(before, event.seat == self.seat, move)
                if self._view["deal"] != before["deal"]:
                    self._show_deal()
            case events.TurnDue():
                self._turn = event
                self._prompt()
            case events.Chat(scope="table" | "private") if event.sender == self._opponent:
                self._tell(event.text)
            case events.Over():
                self._turn = None
                # The client sees the end of a match only in the totals.
                if event.reason != "rules" or self._view["contract"] is None:
                    self._part()
            case events.Seating(status="stood"):
                self._part()
            case events.Bye():
                self.close()

    def _show_deal(self) -> None:
        self._send("DEALER", self._view["dealer"])
        self._show_hand(turned=self._view["turned"])
        self._place(_OWN_CARD, None)
        self._place(_THEIR_CARD, None)
        self._send("PAINT")
        self._send("STARTBIDDING")

    def _show_bid(self, before: Any, is_own: bool, bid: str) -> None:
        if not is_own:
            self._send(_command_for(before), bid.capitalize())
        if self._view["contract"]:
            self._send("TRUMP", bid.capitalize())
            self._show_hand(turned=self._view["shown"])
            self._send("PAINT")

    def _show_hand(self, turned: str) -> None:
        self._hand = hand = self._view["hand"]
        for position in _HAND:
            self._place(position, hand[position] if position < len(hand) else None)
        self._place(_TURNED, turned)
        self._send("CARDSTODISPLAY", len(hand))
        self._points("RAWPOINTS", self._view["raw"])

    def _show_card(self, before: Any, is_own: bool, card: str) -> None:
        if is_own:
            self._place(self._hand.index(card), None)
        self._place(_OWN_CARD if is_own else _THEIR_CARD, card)
        if before["led"] is None:
            self._place(_THEIR_CARD if is_own else _OWN_CARD, None)  # What is left of a trick.
            self._send("PAINT")
        elif sum(before["held"]) > 1:
            self._points("RAWPOINTS", self._view["raw"])
            self._send("PAINT")
        else:
            self._points("RAWPOINTS", self._view["result"]["raw"])
            self._points("GAMEPOINTS", self._view["result"]["game"])
            self._points("TOTALPOINTS", self._view["totals"])
            self._send("PAINT")
            self._send("SLEEP")

    def _prompt(self) -> None:
        """A bid has no prompt: the client works out whose turn it is."""
        if self._turn and self._view["led"]:
            self._send("FOLLOWCARD", _NUMBERS[self._view["led"]])
        elif self._turn and self._view["contract"]:
            self._send("PLAYCARD")

    def _part(self) -> None:
        if self.is_in_lobby:
            self._send("QUIT")
            self.leave()

    def _place(self, position: int, card: str | None) -> None:
        self._send("CARD", position, _NUMBERS[card])

    def _points(self, command: str, by_seat: list[int]) -> None:
        self._send(command, *(by_seat[::-1] if self.seat else by_seat))

    def _tell(self, text: str) -> None:
        self._send("MESSAGE", text[: java.LONGEST_TEXT - len("#MESSAGE##")].replace("#", "_"))

    def _send(self, *words: object) -> None:
        self.write(java.frame(f"#{'#'.join(map(str, words))}#"))


def _command_for(view: Any) -> str:
    """What carries the next move."""
    if view["contract"]:
        return "PLAYCARD"
    return "FIRSTBID" if len(view["bids"]) < 2 else "SECONDBID"
