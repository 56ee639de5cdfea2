"""What one connection has heard of its matches, so that it hears nothing twice and misses nothing.

A table's new owner sends everyone a recap of the latest plies, and asks for the due move again.
"""

from attrs import Factory, define

from gamelobby import events, replies
from gamelobby.events import Event

_ENDED = 64
"""How many finished matches a connection remembers."""


@define
class _Progress:
    table: int
    next_ply: int
    prompted: int = -1
    presence: list[str] = Factory(lambda: ["back", "back"])
    """The latest status told, by seat. A new owner tells it again."""
    recapped_by: tuple[int, int] | None = None
    """The host and the owner from which the latest recap came."""


class EventDedup:
    __slots__ = ("_ended", "live")

    def __init__(self) -> None:
        self.live: dict[int, _Progress] = {}
        self._ended: tuple[int, ...] = ()

    def due_ply(self, match: int) -> int | None:
        """The ply that a move sent now would be meant for."""
        heard = self.live.get(match)
        return max(heard.prompted, heard.next_ply) if heard else None

    def is_news(self, event: Event) -> bool:
        match event:
            case events.Moved() if heard := self.live.get(event.match):
                heard.next_ply = event.ply + 1
            case events.TurnDue() if heard := self.live.get(event.match):
                is_repeat, heard.prompted = event.ply <= heard.prompted, event.ply
                return not is_repeat
            case events.Presence() if heard := self.live.get(event.match):
                before, heard.presence[event.seat] = heard.presence[event.seat], event.status
                return event.status != before
            case (
                events.Moved()
                | events.TurnDue()
                | events.Notice()
                | events.Offer()
                | events.Presence()
            ):
                return event.match in self.live
            case events.Start() | events.Over() if event.match in self._ended:
                return False
            case events.Start():
                self.live[event.match] = _Progress(event.table, event.ply)
            case events.Over():
                self.live.pop(event.match, None)
                self._ended = (*self._ended[1 - _ENDED :], event.match)
            case replies.Left():
                self.live = {
                    m: heard for m, heard in self.live.items() if heard.table != event.table
                }
            case replies.LoggedOut():
                self.live, self._ended = {}, ()
        return True

    def takes_move(self, match: int, ply: int, *, with_turn: bool) -> bool:
        """Whether a `moved` and any `turn` after it are both news. If not, nothing is noted."""
        heard = self.live.get(match)
        if heard is None or heard.prompted > ply:
            return False
        heard.next_ply = ply + 1
        if with_turn:
            heard.prompted = ply + 1
        return True

    def missed(self, recap: list[Event], source: tuple[int, int]) -> list[Event]:
        """What is news in a recap. Its `source` is the host, and the owner that sent it."""
        start, *plies = recap
        assert isinstance(start, events.Start)
        if (heard := self.live.get(start.match)) is None:
            return [start]
        is_taken_over, heard.recapped_by = source != heard.recapped_by, source
        if start.ply == heard.next_ply:
            reset = events.TimeReset(start.table, start.match, start.ply, start.clock_ms)
            return [reset] if is_taken_over and start.time_reset and start.seat is not None else []
        told = [each for each in plies if isinstance(each, events.Moved | events.Notice)]
        if told and told[0].ply > heard.next_ply:
            return [start]
        return [each for each in told if each.ply >= heard.next_ply]
