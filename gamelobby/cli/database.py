"""`gamelobby backup`, `operator` and `migrate`, which work on the database itself."""

import argparse
import time
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path
from typing import Any

from gamelobby.common.refusals import Refused
from gamelobby.daemon.settings import FLAGS
from gamelobby.lobby.identity import names
from gamelobby.lobby.identity.credentials import hash_password
from gamelobby.lobby.journal import AccountRecord, PlayerGone, Snapshot
from gamelobby.lobby.waiting import PromotionRecord
from gamelobby.match.records import Record
from gamelobby.store import files
from gamelobby.store.names import is_postgres, shown
from gamelobby.store.opening import need_extra, open_archive, open_store, request_promotion
from gamelobby.store.sqlite import archive

from . import arguments, passwords
from .database_flags import add_database, database, refusing_on_error
from .progress import Progress

_LOOKS = 60


def declare(commands: Any) -> None:
    backup = arguments.add_command(
        commands["backup"],
        _back_up,
        "Copy the database as of one moment, and check the copy.",
    )
    backup.add_argument("target", type=Path, metavar="COPY", help="a file that does not exist yet")
    operator = arguments.add_command(
        commands["operator"],
        _make_operator,
        "Make NAME an operator. A new account's password is asked for, or read from standard "
        "input. The server may be running.",
    )
    operator.add_argument("name", metavar="NAME")
    operator.add_argument("--reset", action="store_true", help="give the account a new password")
    for parser in (backup, operator):
        add_database(parser)
    migrate = arguments.add_command(
        commands["migrate"],
        _migrate,
        "Copy everything, or else nothing, into a PostgreSQL database that has not been played "
        "on. The file is not changed. Live matches and tokens go on working.",
    )
    migrate.add_argument("source", metavar="FROM", help="a SQLite file")
    migrate.add_argument("target", metavar="TO", help="postgresql://...")


@refusing_on_error()
def _migrate(args: argparse.Namespace) -> int:
    FLAGS["db"].value(args.target, "TO")
    if "://" in args.source or not is_postgres(args.target):
        raise Refused("bad_argument", "FROM is a SQLite file, and TO is postgresql://...")
    need_extra("psycopg", "PostgreSQL")
    from gamelobby.store.postgres.journal import PostgresStore

    files.read_only(args.source).close()  # Before a lock is put beside it.
    with ExitStack() as stack:
        stack.callback(files.claim(args.source).release)
        source = stack.enter_context(archive(args.source))
        target = stack.enter_context(closing(PostgresStore(args.target)))
        progress = stack.enter_context(Progress())

        def counted(number: int, record: Record) -> Record:
            if number % 5000 == 0:
                progress.show("Records", number, None)
            return record

        target.fill(map(counted, count(), source.everything()), source.last_ids())
        copied = target.snapshot(with_logs=False)
    print(
        f"Copied {args.source} to {target.name}. Accounts: {len(copied.accounts):,}. "
        f"Matches: {copied.last_match:,}. Open tables: {len(copied.tables):,}."
    )
    return 0


@refusing_on_error()
def _back_up(args: argparse.Namespace) -> int:
    db = database(args)
    if is_postgres(db):
        raise Refused("bad_argument", "For PostgreSQL, use its own: pg_dump --schema gamelobby")
    files.back_up(db, args.target)
    print(f"Copied {db} to {args.target} ({args.target.stat().st_size:,} bytes).")
    return 0


@refusing_on_error()
def _make_operator(args: argparse.Namespace) -> int:
    name, db = names.checked(args.name), database(args)
    if not (is_postgres(db) or Path(db).exists()):
        print(
            f"There is no {db}, so it is made. If the server uses another, give --db or --config."
        )
    try:
        name = _promote_in_store(db, name, resets=args.reset)
    except files.InUse:
        name = _promote_through_daemon(db, name, resets=args.reset)
    print(f"{name} is an operator in {shown(db) if is_postgres(db) else Path(db).resolve()}.")
    return 0


def _promote_in_store(db: str, name: str, *, resets: bool) -> str:
    with closing(open_store(db)) as store:
        snapshot = store.snapshot()
        account = _account_called(name, snapshot.accounts)
        records: list[Record] = [] if account else _clear_name(snapshot, name)
        password_hash = _password_for(account, resets=resets)
        account = account or AccountRecord(snapshot.last_player + 1, name, "")
        if password_hash:
            account.password_hash, account.tokens = password_hash, ()
        account.operator = True
        store.commit([*records, account])
    return account.name


def _promote_through_daemon(db: str, name: str, *, resets: bool) -> str:
    """The daemon looks for requests every few seconds, and deletes each that it has dealt with."""
    with open_archive(db) as reader:
        account = _account_called(name, reader.accounts())
    request = PromotionRecord(time.time_ns() // 1000, name, _password_for(account, resets=resets))
    request_promotion(db, request)
    for _ in range(_LOOKS):
        time.sleep(0.5)
        with open_archive(db) as reader:
            if request in reader.promotions():
                continue
            if (account := _account_called(name, reader.accounts())) and account.operator:
                return account.name
        raise Refused("name_taken", f"The server has another player whose name is like {name}.")
    raise Refused("offline", "The server does not answer. It will do this once it runs again.")


def _account_called(name: str, accounts: list[AccountRecord]) -> AccountRecord | None:
    return next((a for a in accounts if names.folded(a.name) == names.folded(name)), None)


def _password_for(account: AccountRecord | None, *, resets: bool) -> str | None:
    """The hash of a new password, if the account needs one."""
    if account is None or resets:
        return _new_password_hash()
    print(f"{account.name} is registered already, and keeps their password.")
    return None


def _clear_name(snapshot: Snapshot, name: str) -> list[Record]:
    """As in the lobby, only a guest who has neither a seat nor a place in a draw yields a name."""
    index: names.NameIndex[tuple[int, str]] = names.NameIndex()
    for holder in snapshot.accounts + snapshot.players:
        index.add(holder.name, (holder.id, holder.name))
    lasting = {a.id for a in snapshot.accounts} | {p for t in snapshot.tables for p in t.seats}
    lasting |= {player for match in snapshot.slow_matches for player in match.players}
    lasting |= {proposal.player for proposal in snapshot.proposals}
    drawn = _players_in_draws(snapshot)
    rivals = index.resembling(name)
    for rival, rival_name in rivals:
        if rival in lasting:
            raise Refused(
                "name_taken", f"{name} is too like {rival_name}, who has an account or a seat."
            )
        if rival in drawn:
            cause = f"{name} is too like {rival_name}, who plays in tournament {drawn[rival]}."
            raise Refused("name_taken", cause)
    return [PlayerGone(rival) for rival, _ in rivals]


def _players_in_draws(snapshot: Snapshot) -> dict[int, int]:
    """Each with their tournament. A ladder has no draw."""
    under_way = {
        tournament.id
        for tournament in snapshot.tournaments
        if tournament.status in ("running", "paused") and tournament.settings["format"] != "ladder"
    }
    return {
        entrant.player: entrant.tournament
        for entrant in snapshot.entrants
        if entrant.tournament in under_way and entrant.status == "entered"
    }


def _new_password_hash() -> str:
    password = passwords.ask("New password: ")
    if passwords.is_typed() and passwords.ask("Again: ") != password:
        raise Refused("bad_argument", "The two differ, so nothing has changed.")
    if not password.strip():
        raise Refused("bad_argument", "The password is empty, so nothing has changed.")
    return hash_password(password.lstrip())
