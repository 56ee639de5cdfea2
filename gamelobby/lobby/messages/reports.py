"""What members report to the operators. The server adds the chat, so nobody can make it up."""

from collections import deque
from collections.abc import Collection
from typing import NamedTuple

from gamelobby.common.refusals import Refused
from gamelobby.events import Chat

from ..identity.names import folded
from ..runtime import Runtime
from ..waiting import ReportGone, ReportRecord

_LINES_KEPT, _LINES_IN_A_REPORT, _LONGEST_LINE = 5000, 20, 500
_MOST_FROM_ONE, _MOST_OPEN = 5, 1000
_SMALL_AUDIENCE = 16


class _Line(NamedTuple):
    sender: int
    name: str
    scope: str
    text: str
    audience: tuple[int, ...] | None
    """None for a crowd, in which anyone may have heard it."""


class Reports(dict[int, ReportRecord]):
    """The open ones, by id."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._lines: deque[_Line] = deque(maxlen=_LINES_KEPT)
        """The latest chat. It is stored only as part of a report."""

    def overhear(self, sender: int, chat: Chat, audience: Collection[int] | None) -> None:
        heard_by = tuple(audience) if audience and len(audience) <= _SMALL_AUDIENCE else None
        line = _Line(sender, chat.sender, chat.scope, chat.text[:_LONGEST_LINE], heard_by)
        self._lines.append(line)

    def latest_speaker(self, name: str) -> tuple[int, str] | None:
        """The id and the name of whoever last spoke under this name, who may have gone."""
        wanted = folded(name)
        spoken = (line for line in reversed(self._lines) if folded(line.name) == wanted)
        return next(((line.sender, line.name) for line in spoken), None)

    def add(self, player: int, accused: int, guest_name: str, text: str) -> ReportRecord:
        """It gets what the two have said in each other's hearing. Raises Refused."""
        if sum(each.player == player for each in self.values()) >= _MOST_FROM_ONE:
            cause = f"You are at the limit of {_MOST_FROM_ONE} reports that await an operator."
            raise Refused("not_allowed", cause)
        if len(self) >= _MOST_OPEN:
            raise Refused("server_full", f"The server is at its limit of {_MOST_OPEN} reports.")
        hearers = {player: accused, accused: player}
        chat = [
            f"[{line.scope}] {line.name}: {line.text}"
            for line in self._lines
            if line.sender in hearers
            and (line.audience is None or hearers[line.sender] in line.audience)
        ]
        runtime, latest = self._runtime, tuple(chat[-_LINES_IN_A_REPORT:])
        number = runtime.fresh_id()
        self.put(ReportRecord(number, player, accused, guest_name, runtime.now_ms(), text, latest))
        return self[number]

    def put(self, report: ReportRecord) -> None:
        self[report.id] = report
        self._runtime.store(report)

    def close(self, report: ReportRecord) -> None:
        del self[report.id]
        self._runtime.store(ReportGone(report.id))

    def forget_chat_about(self, player: int, name: str) -> None:
        wanted = folded(name)
        kept = (n for n in self._lines if n.sender != player and wanted not in folded(n.text))
        self._lines = deque(kept, maxlen=_LINES_KEPT)
