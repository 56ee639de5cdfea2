"""Telling the address of a server from the name of a file, and showing it safely."""

import re


def is_postgres(db: str) -> bool:
    return db.startswith(("postgresql://", "postgres://"))


def shown(db: str) -> str:
    """Without any password, for a message or a log."""
    return re.sub(r"(?s)(?<=://).*@", "", db).partition("?")[0] if "://" in db else db
