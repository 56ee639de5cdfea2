"""Messages between nodes: each once and in order, over channels that may drop any.

The messages that have gathered for a node go as one numbered packet, which is sent again until
that node's beat acknowledges it. A packet also names the packets of other nodes that its sender
knew to be on their way to the same node, and waits for them. So `over`, from the host, cannot
overtake the last `moved`, from the owner.

PostgreSQL decides which nodes are members, and which is the host. A packet that was sent under an
earlier host is dropped.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Collection
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any

from attrs import Factory, define
from msgspec import Raw, Struct
from msgspec.json import Decoder, encode
from twisted.internet.interfaces import IReactorTime

from gamelobby.common import logs

from .messages import KINDS, Message
from .pacing import Pacer

EVERYONE = 0
"""The channel of the beats. Every other channel has the number of the node that reads it."""
_RESEND_SECONDS = 0.6


class _Packet(Struct, tag=True, array_like=True):
    sender: int
    number: int
    host: int
    sent: dict[int, int]
    """The number of the sender's latest packet to each node."""
    after: dict[int, int]
    """By sender: the packets to this node that come first."""
    messages: Raw


class _Beat(Struct, tag=True, array_like=True):
    sender: int
    received: dict[int, int]
    is_leaving: bool
    is_behind: bool = False


_decode = Decoder(_Packet | _Beat).decode
_AnyMessage: Any = Message if TYPE_CHECKING else reduce(or_, KINDS)
_decode_messages = Decoder(list[_AnyMessage]).decode


@define
class _Peer:
    sent: int = 0
    unacknowledged: deque[tuple[int, bytes]] = Factory(deque)
    waiting_since: float = 0
    after: dict[int, int] = Factory(dict)
    received: int = 0
    held: deque[_Packet] = Factory(deque)

    @property
    def delivered(self) -> int:
        return self.received - len(self.held)


class Bus:
    def __init__(
        self,
        node: int,
        clock: IReactorTime,
        longest_rest: float,
        publish: Callable[[int, bytes], object],
        deliver: Callable[[int, list[Message]], object],
        on_beat: Callable[[int, bool], object],
        on_doubt: Callable[[], object],
    ) -> None:
        """`on_doubt` is called at a sign that the members have changed."""
        self.node, self.host, self.longest_rest = node, 0, longest_rest
        self._clock, self._publish, self._deliver = clock, publish, deliver
        self._on_beat, self._on_doubt = on_beat, on_doubt
        self._members, self._newest = {node}, node
        self._peers: dict[int, _Peer] = defaultdict(_Peer)
        self._outgoing: dict[int, list[Message]] = defaultdict(list)
        self._pacer = Pacer(
            clock, longest_rest, lambda: sum(map(len, self._outgoing.values())), self.flush
        )

    def is_gone(self, node: int) -> bool:
        """A node that is newer than every known member is not gone: it has only just joined."""
        return node <= self._newest and node not in self._members

    @property
    def newest_heard(self) -> int:
        return max(self._peers, default=0)

    def post(self, node: int, message: Message) -> None:
        if not self._outgoing:
            self._pacer.act_soon()
        self._outgoing[node].append(message)

    def meet(self, members: Collection[int], host: int, heard_before: int = 0) -> set[int]:
        """Note the members, and give the peers that are gone. Act on that, then call `catch_up`."""
        self._members, self._newest = set(members), max(self._newest, heard_before, *members)
        if host != self.host:
            self.host = host
            self._outgoing.clear()
        gone = {node for node in self._peers if self.is_gone(node)}
        for node in gone:
            del self._peers[node]
            for peer in self._peers.values():
                peer.after.pop(node, None)
        return gone

    def flush(self) -> None:
        outgoing, self._outgoing = self._outgoing, defaultdict(list)
        own = outgoing.pop(self.node, None)
        peers = {node: self._peers[node] for node in outgoing if not self.is_gone(node)}
        for peer in peers.values():
            peer.sent += 1
        sent = {node: peer.sent for node, peer in self._peers.items()}
        for node, peer in peers.items():
            messages = Raw(encode(outgoing[node]))
            data = encode(_Packet(self.node, peer.sent, self.host, sent, peer.after, messages))
            if not peer.unacknowledged:
                peer.waiting_since = self._clock.seconds()
            peer.unacknowledged.append((peer.sent, data))
            self._publish(node, data)
        if own:
            self._deliver(self.node, own)

    def beat(self, *, is_leaving: bool = False, is_behind: bool = False) -> None:
        received = {node: peer.received for node, peer in self._peers.items()}
        self._publish(EVERYONE, encode(_Beat(self.node, received, is_leaving, is_behind)))

    def hear(self, data: bytes) -> None:
        heard = _decode(data)
        if self.is_gone(heard.sender):
            return
        if isinstance(heard, _Beat):
            self._hear_beat(heard)
        elif heard.number == (peer := self._peers[heard.sender]).received + 1:
            peer.received += 1
            peer.held.append(heard)
            self.catch_up()

    def catch_up(self) -> None:
        """Deliver each held packet that no longer waits for another."""
        while peer := next((p for p in self._peers.values() if p.held and self._is_due(p)), None):
            packet = peer.held.popleft()
            for node, number in packet.sent.items():
                if node != self.node and not self.is_gone(node):
                    self._peers[node].after[packet.sender] = number
            try:
                if packet.host == self.host:
                    self._deliver(packet.sender, _decode_messages(packet.messages))
            except Exception:
                logs.failure("A packet from node {node} could not be read", node=packet.sender)

    def _is_due(self, peer: _Peer) -> bool:
        packet = peer.held[0]
        if packet.host != self.host and not self.is_gone(packet.host):
            self._on_doubt()
            return False
        return all(
            self.is_gone(node) or (node in self._peers and self._peers[node].delivered >= number)
            for node, number in packet.after.items()
            if number
        )

    def _hear_beat(self, beat: _Beat) -> None:
        self._on_beat(beat.sender, beat.is_behind)
        if beat.is_leaving or beat.sender not in self._members:
            self._on_doubt()
        if beat.sender == self.node:
            return
        peer, now = self._peers[beat.sender], self._clock.seconds()
        while peer.unacknowledged and peer.unacknowledged[0][0] <= beat.received.get(self.node, 0):
            peer.unacknowledged.popleft()
            peer.waiting_since = now
        if now - peer.waiting_since > _RESEND_SECONDS:
            peer.waiting_since = now
            for _, data in peer.unacknowledged:
                self._publish(beat.sender, data)
