"""Either kind of database, by what `--db` says."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from importlib.util import find_spec
from typing import Protocol

from gamelobby.lobby.journal import Archive, Snapshot
from gamelobby.lobby.waiting import PromotionRecord
from gamelobby.match.records import Record

from . import sqlite
from .files import StoreError
from .names import is_postgres


class Store(Archive, Protocol):
    def commit(self, records: Iterable[Record]) -> None:
        """Store all of the records or none. It is safe to call again after a failure."""

    def snapshot(self) -> Snapshot: ...

    def close(self) -> None: ...


def open_store(db: str) -> Store:
    """Open a database as its only writer."""
    if not is_postgres(db):
        return sqlite.SQLiteStore(db)
    need_extra("psycopg", "PostgreSQL")
    from .postgres.journal import PostgresStore

    return PostgresStore(db)


def open_archive(db: str) -> AbstractContextManager[Archive]:
    """Open a database to read, even while a daemon writes to it."""
    if not is_postgres(db):
        return sqlite.archive(db)
    need_extra("psycopg", "PostgreSQL")
    from .postgres.journal import archive

    return archive(db)


def request_promotion(db: str, request: PromotionRecord) -> None:
    """Leave a request for the daemon that is using the database."""
    if is_postgres(db):
        from .postgres import journal

        journal.write_beside(db, request)
    else:
        sqlite.request_promotion(db, request)


def need_extra(module: str, user: str) -> None:
    if not find_spec(module):
        raise StoreError(f"{user} needs the cluster extra: pip install '.[cluster]'")
