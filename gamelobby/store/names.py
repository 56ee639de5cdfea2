"""Telling the address of a server from the name of a file, and showing it safely."""

import re


def is_postgres(db: str) -> bool:
    return db.startswith(("postgresql://", "postgres://"))


def problem_with(db: str) -> str | None:
    """Why a text can name no database. That never repeats it, since it may hold a password."""
    if is_postgres(db):
        is_unclear = db.partition("?")[0].count("@") > 1 or re.search(r"://[^/]*/[^?]*@", db)
        return "has an @ or / in its password; write %40 or %2F" if is_unclear else None
    if "://" in db or re.search(r"(^|\s)(dbname|host|password)=", db):
        return "takes a SQLite file, :memory:, or postgresql://..."
    return None


def shown(db: str) -> str:
    """Without any password, for a message or a log."""
    scheme, mark, rest = db.partition("://")
    if not mark:
        return db
    place, _, query = rest.partition("?")
    return f"{scheme}://{'...' if '@' in query else place.rpartition('@')[2]}"
