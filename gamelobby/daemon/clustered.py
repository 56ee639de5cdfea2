"""A node of a cluster, joined to PostgreSQL, Redis and the reactor."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any, TypeVar

from attrs import frozen
from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall

from gamelobby.bots.house.pool import Pool
from gamelobby.catalog.discovery import Shelf
from gamelobby.catalog.reloading import reload
from gamelobby.cluster import channels
from gamelobby.cluster.bus import EVERYONE
from gamelobby.cluster.node import Node
from gamelobby.cluster.pulse import BEAT_SECONDS, RENEWAL_SECONDS
from gamelobby.cluster.role import Equipment
from gamelobby.common import logs
from gamelobby.events import Bye
from gamelobby.lobby.course_records import RunnerKey
from gamelobby.lobby.journal import Archive
from gamelobby.lobby.referee.referee import Referee
from gamelobby.match.records import Record
from gamelobby.net.driver import Courier
from gamelobby.net.throttle import InThread
from gamelobby.store.files import Fenced, StoreError
from gamelobby.store.postgres import leases
from gamelobby.store.postgres.journal import PostgresJournal, write_beside
from gamelobby.store.postgres.link import Link

from .settings import STOPPING, Settings
from .threads import Thread

_T = TypeVar("_T")
_CUT_OFF = Bye(
    "shutdown", "This node was cut off from the lobby. Connect again, and resume with your code."
)


@frozen
class _FencedStorage:
    thread: Thread
    journal: PostgresJournal
    node: int
    host: int

    def commit(self, records: list[Record]) -> Deferred[None]:
        return self.thread.run(lambda: self.journal.write(records, self.node, self.host))

    def query(self, ask: Callable[[Archive], _T]) -> Deferred[_T]:
        return self.thread.run(lambda: ask(self.journal))


class Clustered:
    def __init__(
        self,
        reactor: Any,
        db: str,
        settings: Settings,
        games: Shelf,
        in_thread: InThread,
        pool: Pool,
        courier: Courier,
    ) -> None:
        self._reactor, self._url, self._db = reactor, settings.bus, db
        self._games, self._versions = games, leases.listed(games)
        self._sought: set[tuple[str, int]] = set()
        """The versions, seen on other nodes, for which this node has read its files again."""
        # The lease has a thread and a connection of its own, so that no long query starves it.
        self._link, self._journal = Link(db), PostgresJournal(db)
        self._lease_thread, self._store_thread = Thread(reactor, "lease"), Thread(reactor, "store")
        self._bus_thread = Thread(reactor, "bus")
        channels.check(self._url)
        with closing(self._link):
            self._link.migrate()
            self._lobby_id = str(self._link.run("SELECT id FROM lobby")[0][0])
            leases.await_room(self._link)
        kit = Equipment(
            clock=reactor,
            monotonic=time.monotonic,
            storage=lambda *ids: _FencedStorage(self._store_thread, self._journal, *ids),
            publish=lambda channel, data: self._channels.publish(channel, data),
            on_doubt=self._renew_soon,
            in_thread=in_thread,
            think=pool.think,
            games=games,
            limits=settings.limits,
            policy=settings.policy,
            courier=courier,
        )
        self._node = Node(kit, self._trouble)
        self.hub, self.forward = self._node.gateway, self._node.gateway.forward
        self._lease: leases.Lease | None = None
        self._is_renewing = self._is_halted = False
        self._store_fault, self._known_trouble = "it has not answered", ""
        self._loops = {
            LoopingCall(self._beat): BEAT_SECONDS,
            LoopingCall(self._renew_soon): RENEWAL_SECONDS,
        }

    @property
    def referee(self) -> Referee | None:
        return self._node.owner.referee if self._node.owner else None

    def start(self) -> None:
        lease = self._join(leases.join(self._link, self._versions))
        self._node.meet(lease.renew(()))
        for thread in (self._lease_thread, self._store_thread, self._bus_thread):
            thread.start()
        for loop, seconds in self._loops.items():
            loop.start(seconds)

    def admit_runners(self, key: RunnerKey) -> None:
        """This node may not be the host, so it writes the key by itself."""
        write_beside(self._db, key)

    def stored(self) -> Deferred[None]:
        async def in_turn() -> None:
            for role in self._node.roles:
                await role.stored()
            self._node.bus.flush()

        return Deferred.fromCoroutine(in_turn())

    def halt(self) -> None:
        """The node gives its lease up, so that the others need not wait for that to expire."""
        self._is_halted, bus = True, self._node.bus
        for loop in self._loops:
            loop.stop()
        self._node.resign(STOPPING)

        def leave() -> None:
            with closing(self._link), suppress(StoreError):
                leases.leave(self._link, bus.node)

        self._lease_thread.stop(leave)
        bus.beat(is_leaving=True)

    def close(self) -> None:
        self._channels.close(0.5)
        self._bus_thread.stop()
        self._store_thread.stop(self._journal.link.close)

    def _join(self, node: int) -> leases.Lease:
        self._lease = leases.Lease(self._link, node)
        self._node.join(node)
        own, hear = (EVERYONE, node), self._node.bus.hear
        self._channels = channels.Channels(
            self._reactor, self._bus_thread.run, self._url, self._lobby_id, own, hear
        )
        self._channels.tend()
        return self._lease

    def _beat(self) -> None:
        if self._lease:
            self._channels.tend()
            self._node.beat()
        if (trouble := self._trouble_outside() or "") != self._known_trouble:
            self._known_trouble = trouble
            if trouble:
                logs.error("node_waits", "{cause}", cause=trouble)
            else:
                logs.info("node_back", "PostgreSQL and Redis answer again, and play goes on.")

    def _renew_soon(self) -> None:
        if not (self._is_renewing or self._is_halted):
            self._is_renewing = True
            Deferred.fromCoroutine(self._renew())

    async def _renew(self) -> None:
        run, link = self._lease_thread.run, self._link
        try:
            if (lease := self._lease) is None:
                node = await run(lambda: leases.join(link, self._versions))
                if self._is_halted:
                    return
                lease = self._join(node)
            unheard, newest = self._node.pulse.unheard(), self._node.bus.newest_heard
            if (versions := leases.listed(self._games)) != self._versions:
                await run(lambda: leases.relist(link, lease.node, versions))
                self._versions = versions
            members = await run(lambda: lease.renew(unheard))
            if not self._is_halted:
                self._follow_reloads(members)
                self._node.meet(members, newest)
        except Fenced:
            logs.error("fenced", "This node has lost its lease, so it joins again with nothing")
            self._lease = None
            self._channels.close()
            self._node.resign(_CUT_OFF)
        except StoreError as error:
            self._store_fault = str(error)
        finally:
            self._is_renewing = False

    def _follow_reloads(self, members: list[leases.Member]) -> None:
        """When another node has a version that this one lacks, its files may have it by now."""
        listed = {each for member in members for each in member.versions.items()}
        lacking = listed - self._versions.items() - self._sought
        if lacking and self._games.catalog:
            self._sought |= lacking
            for line in reload(self._games.catalog):
                logs.info("reloaded", "{line}", line=line)

    def _trouble_outside(self) -> str | None:
        if self._node.pulse.is_store_silent():
            return f"PostgreSQL is away: {self._store_fault}"
        if self._lease and self._node.pulse.is_bus_silent():
            return f"Redis is away: {self._channels.fault}"
        return None

    def _trouble(self) -> str | None:
        troubles = (self._trouble_outside(), *(role.trouble() for role in self._node.roles))
        return next(filter(None, troubles), None if self._node.owner else "The lobby has no host.")
