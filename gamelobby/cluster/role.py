"""What the host and an owner share: a hall behind a gate, whose output goes to the bus."""

from collections.abc import Iterable
from typing import Any

from gamelobby.events import Event
from gamelobby.net.hub import Hub

from .bus import Bus
from .messages import Message, Tell, node_of
from .packing import pack


class _Posted(Event):
    """A message among the events of an outbox, with a node in place of a session."""

    message: Message


class Role(Hub):
    """It lasts as long as one host does."""

    def __init__(self, bus: Bus, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.bus, self.hall = bus, self.lobby.hall

    def retire(self) -> None:
        """Nothing more is stored or told, not even what a commit under way was holding back."""
        self.gate.close()
        self.hall.is_retired = True

    def post(self, node: int, message: Message) -> None:
        """Through the gate, in its place among the events."""
        self.hall.outbox.output.append((node, _Posted(message)))

    def _tell(self, outputs: Iterable[tuple[int, Event | bytes]]) -> None:
        if self.hall.is_retired:
            return
        latest: Event | None = None
        shared: dict[int, Tell] = {}
        for target, event in outputs:
            assert not isinstance(event, bytes)
            if event is not latest:
                latest, shared = event, {}
            if isinstance(event, _Posted):
                self.bus.post(target, event.message)
            elif (node := node_of(target)) in shared:
                shared[node].sessions.append(target)
            else:
                shared[node] = Tell([target], pack(event))
                self.bus.post(node, shared[node])
