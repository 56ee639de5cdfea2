"""Which commands and routes there are, so that one without a case fails the run."""

import re
from collections.abc import Iterable
from pathlib import Path

from .findings import Stall
from .stage import MODES, Stage

_MANUAL = Path(__file__).parents[2] / "docs" / "web-port.md"


async def offered(stage: Stage) -> set[tuple[str, str]]:
    """Each request, with each mode that it can be made in."""
    verbs = _verbs((await stage.operator.ask("help"))["message"])
    # The server keeps no list of the routes under /api/, so those are the manual's.
    paths = [*await stage.ask_probe("paths"), *_api_routes(_MANUAL.read_text("utf-8"))]
    routes = {(f"/{path}", "http") for path in paths if path != "api"}
    return routes | {(verb, mode) for verb in verbs for mode in MODES}


def unmeasured(requests: set[tuple[str, str]], stalls: Iterable[Stall]) -> list[str]:
    measured = {(re.split("[ ,]", stall.request)[0], stall.mode) for stall in stalls}
    return [f"{request} ({mode})" for request, mode in sorted(requests - measured)]


def _verbs(overview: str) -> list[str]:
    """`help` has a line for each group: its title, a gap, and its verbs, which may wrap."""
    listing = overview.split("Commands:\n")[1].split("\n\n")[0]
    return [verb for line in listing.splitlines() for verb in line.rpartition("  ")[2].split()]


def _api_routes(manual: str) -> list[str]:
    rows = manual.split("| Route, after `/api/` |")[1].split("\n\n")[0].splitlines()[2:]
    return [
        f"api/{path}" for row in rows for path in re.findall(r"`(\w[\w/]*)`", row.split("|")[1])
    ]
