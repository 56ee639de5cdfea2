"""Who may write. PostgreSQL decides that, by its own clock and its own row locks.

A lease lasts until its row is deleted, which others do once it has expired. A write takes a lock
on that row, so it either lands before the deletion or not at all.

An outage lets every lease expire. So a node that has just joined, or has just been away itself,
takes no expired lease for a dead node's. It still ends those of nodes that are silent on the bus.
"""

import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from attrs import frozen
from msgspec.json import encode

from gamelobby.catalog.discovery import Shelf

from ..files import Fenced, InUse
from .link import LOCK, Link

SECONDS = 5
_PATIENCE = SECONDS + 1
EXPIRY = f"clock_timestamp() + interval '{SECONDS} seconds'"
_NOW = "date_part('epoch', clock_timestamp())"
_GAP_SECONDS = 2
"""A node whose renewals are further apart has been away, and the others may have been too."""
_RETURN_SECONDS = 15
"""How much later others may be back: a link takes 10 s to find itself dead, and 3 s to dial."""
# After its own downtime, PostgreSQL gives everyone the time to come back.
_HAS_EXPIRED = (
    f"greatest(expires, pg_postmaster_start_time() + interval '{SECONDS} seconds') "
    "< clock_timestamp()"
)


@frozen
class Member:
    id: int
    is_host: bool
    versions: dict[str, int]
    """The games that the node has, as `listed` gives them."""

    def has(self, game: str, version: int) -> bool:
        return self.versions.get(game) == version or f"{game} {version}" in self.versions


def listed(games: Shelf) -> dict[str, int]:
    """The newest version under a game's name, which every release reads, and others under both."""
    older = {f"{name} {each}": each for name in games for each in games.versions(name)[:-1]}
    return {name: game.version for name, game in games.items()} | older


def join(link: Link, versions: Mapping[str, int] | None) -> int:
    """A new lease: as a node that has these games or, with None, as the only writer."""
    is_alone = versions is None
    with _room(link, is_alone):
        statement = f"INSERT INTO nodes VALUES (DEFAULT, {EXPIRY}, ?, ?, ?) RETURNING id"
        values = [is_alone, is_alone, encode(versions or {}).decode()]
        return int(link.run(statement, values)[0][0])


def relist(link: Link, node: int, versions: Mapping[str, int]) -> None:
    link.run("UPDATE nodes SET versions = ? WHERE id = ?", [encode(versions).decode(), node])


def await_room(link: Link) -> None:
    """Raises StoreError if a node could not join."""
    with _room(link, False):
        pass


@contextmanager
def _room(link: Link, is_alone: bool) -> Iterator[None]:
    """One node joins at a time, so no id appears after a higher one."""
    patience = time.monotonic() + _PATIENCE
    while True:
        with link.transaction():
            link.run("SELECT pg_advisory_xact_lock(?)", [LOCK])
            rivals = "FROM nodes WHERE (is_alone OR ?)"
            link.run(f"DELETE {rivals} AND {_HAS_EXPIRED}", [is_alone])
            if not link.run(f"SELECT id {rivals}", [is_alone]):
                yield
                return
        if time.monotonic() > patience:  # By now, one that was killed would have expired.
            way_out = "stop that one first, or start them all with --bus"
            raise InUse(f"{link.name} is in use by another gamelobby; {way_out}")
        time.sleep(0.2)


class Lease:
    """A node's own, and its watch on the others'."""

    def __init__(self, link: Link, node: int) -> None:
        self._link, self.node = link, node
        self._renewed_at = self._steady_since = 0.0
        """Both times are seconds by PostgreSQL's clock."""

    def renew(self, unheard: Collection[int]) -> list[Member]:
        """End the leases of the expired and the `unheard`, and be the host if nobody is."""
        link, node = self._link, self.node
        renewal = f"UPDATE nodes SET expires = {EXPIRY} WHERE id = ? RETURNING {_NOW}"
        if not (rows := link.run(renewal, [node])):
            raise Fenced
        ((now,),) = rows
        if now - self._renewed_at > _GAP_SECONDS:
            self._steady_since = now
        self._renewed_at = now
        # This statement may be held up on its way, so it judges by the time of the renewal.
        link.run(
            """DELETE FROM nodes WHERE id IN (
                SELECT id FROM nodes WHERE (? AND expires < to_timestamp(?)) OR id = ANY(?)
                ORDER BY id FOR UPDATE
            )""",
            [now - self._steady_since > _RETURN_SECONDS, now, list(unheard)],
        )
        # The oldest node is the one to ask, so that two never do.
        link.run(
            """UPDATE nodes SET is_host = true WHERE id = ? AND id = (SELECT min(id) FROM nodes)
            AND NOT EXISTS (SELECT FROM nodes WHERE is_host)""",
            [node],
        )
        members = link.run("SELECT id, is_host, versions FROM nodes ORDER BY id")
        return [Member(*row) for row in members]


def leave(link: Link, node: int) -> None:
    link.run("DELETE FROM nodes WHERE id = ?", [node])
