"""A connection that comes back by itself, to a database in the current format."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import DiagnosticField, ExecStatus
from psycopg.pq.abc import PGresult

from ..files import StoreError, scripts_in
from ..names import shown

SCRIPTS = scripts_in(files(__package__) / "versions")
"""As for SQLite: script n takes a database from format n - 1 to n, and never changes."""

_SCHEMA = "gamelobby"
_MOST_PREPARED = 100
LOCK = int.from_bytes(b"GLOB")
_UNLESS_GIVEN = {
    "application_name": "gamelobby",
    "connect_timeout": 3,
    "keepalives_idle": 3,
    "keepalives_interval": 1,
    "tcp_user_timeout": 10_000,
}
_PRIMARY = {"target_session_attrs": "read-write"}
# A node that is paused in a transaction must not hold its locks for long.
_SETTINGS = f"""
    SET search_path = {_SCHEMA};
    SET idle_in_transaction_session_timeout = '4s';
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""


class Link:
    """One thread at a time may use a link. Every failure is a StoreError."""

    def __init__(self, url: str, *, only_reads: bool = False) -> None:
        """Of the servers in `url`, it passes over a standby unless it `only_reads`."""
        self._url, self.name = url, shown(url)
        self._defaults = _UNLESS_GIVEN | ({} if only_reads else _PRIMARY)
        self._db: psycopg.Connection[Any] | None = None
        self._prepared: dict[str, bytes] = {}

    def close(self) -> None:
        if self._db:
            self._db.close()

    def run(self, statement: str, values: Sequence[object] | None = None) -> list[Any]:
        with self._connection() as db:
            cursor = db.execute(statement.replace("?", "%s"), values)
            return cursor.fetchall() if cursor.description else []

    def count(self, statement: str, values: Sequence[bytes]) -> int:
        """The rows that a frequent statement gives. Its values are in PostgreSQL's text form.

        This is one call to libpq, where `run` would take the interpreter's lock back four times.
        """
        with self._connection() as db:
            if (name := self._prepared.get(statement)) is None:
                if len(self._prepared) >= _MOST_PREPARED:
                    _checked(db, db.pgconn.exec_(b"DEALLOCATE " + self._prepared.popitem()[1]))
                name = b"gamelobby_%d" % len(self._prepared)
                numbered = statement.replace("?", "${}").format(*range(1, len(values) + 1))
                _checked(db, db.pgconn.prepare(name, numbered.encode()))
                self._prepared[statement] = name
            return _checked(db, db.pgconn.exec_prepared(name, values)).ntuples

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._connection() as db, db.transaction():
            yield

    def migrate(self) -> None:
        with self.transaction():
            self.run("SELECT pg_advisory_xact_lock(?)", [LOCK])  # Nodes may start together.
            version = self.checked_format()
            if not version:
                self.run(f"CREATE SCHEMA IF NOT EXISTS {_SCHEMA}")
            elif version < len(SCRIPTS) and self._has_running_nodes():
                raise StoreError(
                    f"{self.name} is in use by an older gamelobby, which cannot share a lobby with "
                    "this one. Stop every node, and then start them again; live matches will go on"
                )
            for script in SCRIPTS[version:]:
                self.run(script)
            if version < len(SCRIPTS):
                self.run("UPDATE lobby SET format = ?", [len(SCRIPTS)])

    def _has_running_nodes(self) -> bool:
        """A killed node's lease lasts a few seconds more. Only a running node renews its own."""
        self.run("SELECT pg_sleep_until(max(expires)) FROM nodes")
        return bool(self.run("SELECT id FROM nodes WHERE expires > clock_timestamp()"))

    def checked_format(self) -> int:
        """0 for a database that has none of ours yet."""
        if self.run("SELECT to_regclass('lobby')") == [(None,)]:
            return 0
        version: int = self.run("SELECT format FROM lobby")[0][0]
        if version > len(SCRIPTS):
            raise StoreError(
                f"{self.name} is from a newer gamelobby (format {version}, and this one reads up "
                f"to {len(SCRIPTS)}); upgrade gamelobby"
            )
        return version

    @contextmanager
    def _connection(self) -> Iterator[psycopg.Connection[Any]]:
        try:
            if self._db is None or self._db.closed:
                self._db, self._prepared = self._connect(), {}
            yield self._db
        except psycopg.Error as error:
            cause = " ".join(str(error).strip().split("\n")[0].split())
            raise StoreError(f"{self.name}: {cause}") from error

    def _connect(self) -> psycopg.Connection[Any]:
        try:
            given: dict[str, Any] = self._defaults | conninfo_to_dict(self._url)
        except psycopg.Error:  # Its message would repeat the password.
            raise StoreError(f"{self.name} is not a PostgreSQL address") from None
        db = psycopg.connect(autocommit=True, **given | {"client_encoding": "UTF8"})
        (encoding,) = db.execute("SHOW server_encoding").fetchone() or ("",)
        if encoding not in ("UTF8", "SQL_ASCII"):
            db.close()
            raise StoreError(f"{self.name} is in {encoding}; make a database with ENCODING 'UTF8'")
        db.execute(_SETTINGS)
        return db


def _checked(db: psycopg.Connection[Any], result: PGresult) -> PGresult:
    """A failure ends the connection, and with it any doubt about what is prepared."""
    if result.status not in (ExecStatus.COMMAND_OK, ExecStatus.TUPLES_OK):
        cause = result.error_field(DiagnosticField.MESSAGE_PRIMARY) or result.error_message
        db.close()
        raise psycopg.OperationalError(cause.decode(errors="replace"))
    return result
