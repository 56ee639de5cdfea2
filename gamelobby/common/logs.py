"""The daemon's log. Each entry has a fixed `event` name, a sentence, and the fields in it.

What a user typed goes only into fields, never into a template.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, TextIO

from twisted.logger import Logger, formatEvent
from twisted.python.failure import Failure

from .outages import Outage

_NAMESPACE = "gamelobby"
_log = Logger(_NAMESPACE)


def info(event: str, template: str, **fields: Any) -> None:
    _log.info(template, event=event, **fields)


def warn(event: str, template: str, **fields: Any) -> None:
    _log.warn(template, event=event, **fields)


def error(event: str, template: str, **fields: Any) -> None:
    _log.error(template, event=event, **fields)


def failure(template: str, cause: Failure | None = None, **fields: Any) -> None:
    """Log `cause`, or the exception being handled. Only an `Outage` has no traceback."""
    if isinstance(value := (cause or Failure()).value, Outage):
        error("outage", f"{template}: {{cause}}", cause=str(value), **fields)
    else:
        _log.failure(template, cause, event="failure", **fields)


def json_observer(file: TextIO) -> Callable[[dict[str, Any]], None]:
    """Writes our entries, and anyone's failures, as one flat JSON object on each line."""

    def observe(entry: dict[str, Any]) -> None:
        ours, cause = entry.get("log_namespace") == _NAMESPACE, entry.get("log_failure")
        if not (ours or cause):
            return
        line = {
            "time": datetime.fromtimestamp(entry["log_time"], UTC).isoformat("T", "milliseconds"),
            "level": entry["log_level"].name,
            "event": "failure",
            "message": formatEvent(entry),
        }
        if ours:
            line |= {key: value for key, value in entry.items() if _is_field(key)}
        if cause:
            line["traceback"] = cause.getTraceback()
        with suppress(OSError):  # A full disk is reported by the gate, and once is enough.
            file.write(json.dumps(line, default=str) + "\n")
            file.flush()

    return observe


def _is_field(key: str) -> bool:
    """Twisted and its older observers add keys of their own to an entry."""
    added = ("time", "message", "format", "system", "isError", "failure", "why", "logLevel")
    return not key.startswith("log_") and key not in added
