"""What the host and an owner share: an inbox, and a gate that opens onto the bus."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import repeat
from typing import Any, TypeVar

from attrs import frozen
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater

from gamelobby.common import logs
from gamelobby.events import Event
from gamelobby.lobby.limits import Limits, Policy
from gamelobby.match.bot_request import BotRequest
from gamelobby.match.terms import Menu
from gamelobby.net.driver import Courier, Driver, Storage
from gamelobby.net.throttle import InThread
from gamelobby.rules import Game
from gamelobby.store.files import StoreError
from gamelobby.store.postgres.journal import PostgresJournal

from .bus import Bus
from .messages import Message, Tell, node_of
from .pacing import LONGEST_REST, Pacer
from .packing import pack
from .pulse import Pulse

_T = TypeVar("_T")
_DONE = object()
_SHARE_SECONDS, _RETRY_SECONDS = 0.02, 0.5


@frozen(kw_only=True)
class Equipment:
    clock: IReactorTime
    monotonic: Callable[[], float]
    storage: Callable[[int, int], Storage]
    """Takes the ids of a node and of its host. A write needs the leases of both."""
    publish: Callable[[int, bytes], object]
    on_doubt: Callable[[], object]
    in_thread: InThread
    think: Callable[[BotRequest], None]
    games: Mapping[str, Game[Any]]
    limits: Limits
    policy: Policy
    courier: Courier | None = None
    longest_rest: float = LONGEST_REST

    @property
    def menu(self) -> Menu:
        return Menu(self.games, self.limits.absence_seconds)


@frozen
class Wiring:
    """What joins a role to its node for as long as one host lasts."""

    bus: Bus
    pulse: Pulse
    storage: Storage


class Role(Driver):
    """A node's part as an owner or as the host. Every role is made afresh for each new host."""

    def __init__(self, kit: Equipment, wiring: Wiring) -> None:
        super().__init__(kit.clock, wiring.storage, kit.in_thread, kit.think, kit.monotonic)
        self.bus, self._pulse = wiring.bus, wiring.pulse
        self._inbox: deque[tuple[int, Any]] = deque()
        """Messages, with their senders."""
        self._is_reading = False
        self._steps: Iterator[None] | None = None
        """The rest of the message under way, if that takes long."""
        self._pacer = Pacer(
            self.clock, kit.longest_rest, lambda: len(self.runtime.outbox.output), self.gate.kick
        )

    def play_time(self) -> float:
        return self._pulse.play_time()

    def outbox_filled(self) -> None:
        self._pacer.act_soon()

    def receive(self, sender: int, messages: Iterable[Message]) -> None:
        self._inbox += zip(repeat(sender), messages)
        if not self._is_reading:
            self._is_reading = True
            Deferred.fromCoroutine(self._read())

    def retire(self) -> None:
        """Nothing more is stored or told, not even what a commit under way was holding back."""
        self.gate.close()
        self.runtime.is_retired = True

    def post(self, node: int, message: Message) -> None:
        """Send a message through the gate. It waits among the events, addressed to a node."""
        self.runtime.outbox.output.append((node, message))  # type: ignore[arg-type]

    def _is_ready(self) -> bool:
        """Whether the next message can be acted on without asking the store."""
        raise NotImplementedError

    async def _get_ready(self) -> None:
        raise NotImplementedError

    def _act_on(self, sender: int, message: Any) -> Iterator[None] | None:
        """The result is any steps that must be taken before the next message."""
        raise NotImplementedError

    async def _ask(self, question: Callable[[PostgresJournal], _T]) -> _T:
        return await self._storage.query(question)  # type: ignore[arg-type]

    async def _read(self) -> None:
        """Act on the inbox in order, in slices, so that a failover's flood costs no lease.

        A move may be among the messages that wait meanwhile, so play time waits too.
        """
        began = time.monotonic()
        while not self.runtime.is_retired:
            is_ready = self._steps is not None or self._is_ready()
            if is_ready and not (self._steps or self._inbox):
                break
            try:
                if not is_ready:
                    self._pulse.begin_wait(self)
                    await self._get_ready()
                    self.gate.fault = None
                elif time.monotonic() - began > _SHARE_SECONDS:
                    self._pulse.begin_wait(self)
                    await deferLater(self.clock, 0)
                    began = time.monotonic()
                elif self._steps is None:
                    self._steps = self._act_on(*self._inbox.popleft())
                elif next(self._steps, _DONE) is _DONE:
                    self._steps = None
            except Exception as error:
                if isinstance(error, StoreError):
                    self.gate.fault = str(error)
                else:
                    logs.failure("A message from another node failed")
                if not is_ready:
                    await deferLater(self.clock, _RETRY_SECONDS)
            self.runtime.settle()
        self._is_reading = False
        self._pulse.end_wait(self)

    def _tell(self, outputs: Iterable[tuple[int, Event | bytes | Message]]) -> None:
        if self.runtime.is_retired:
            return
        latest: Event | None = None
        shared: dict[int, Tell] = {}
        for target, event in outputs:
            if isinstance(event, Message):
                self.bus.post(target, event)
                latest = None
                continue
            assert not isinstance(event, bytes)
            if event is not latest:
                latest, shared = event, {}
            if (node := node_of(target)) in shared:
                shared[node].sessions.append(target)
            else:
                shared[node] = Tell([target], pack(event))
                self.bus.post(node, shared[node])
