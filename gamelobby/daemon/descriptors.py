"""File descriptors, of which each connection takes one."""

import sys
from contextlib import suppress
from typing import Any

from gamelobby.common import logs

_REMEDY = "raise it with ulimit -n, or LimitNOFILE in a systemd unit"
_QUIET_SECONDS = 60


def raise_limit() -> int | None:
    """Take as many as the system allows. The result is the limit, if there is one."""
    if sys.platform == "win32":
        return None
    import resource

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):  # macOS has a lower ceiling than it reports.
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return None if limit == resource.RLIM_INFINITY else limit


class Watch:
    """A log observer that puts Twisted's notes on EMFILE into plain words."""

    def __init__(self, max_players: int) -> None:
        self._limit = raise_limit()
        self._quiet_until = 0.0
        if self._limit is not None and self._limit < max_players:
            template = "The limit of {limit} open files is below --max-players; " + _REMEDY
            logs.warn("few_descriptors", template, limit=self._limit)

    def __call__(self, entry: dict[str, Any]) -> None:
        is_emfile = str(entry.get("log_format")).startswith("EMFILE encountered")
        if is_emfile and entry["log_time"] >= self._quiet_until:
            self._quiet_until = entry["log_time"] + _QUIET_SECONDS
            template = "Out of file descriptors at the limit of {limit}, so new connections are "
            logs.error("no_descriptors", f"{template}turned away; {_REMEDY}", limit=self._limit)
