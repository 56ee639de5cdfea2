"""Sending and fetching files."""

from base64 import b64encode

from gamelobby.common.parts import in_parts
from gamelobby.contest.course_replies import Part
from gamelobby.replies import Ok

from ._asking import Asking
from ._operation import operation
from ._values import LobbyError
from ._wire import Request, command

_BYTES_IN_A_LINE, _LINES_AT_ONCE = 2700, 64


class FileCalls(Asking):
    @operation
    async def upload(self, data: bytes) -> None:
        """Send a file for the next command that takes one, in place of all that was sent before."""
        starts = range(0, len(data), _BYTES_IN_A_LINE)
        parts = (b64encode(data[start : start + _BYTES_IN_A_LINE]).decode() for start in starts)
        for some in in_parts(["", *parts], _LINES_AT_ONCE):
            sent = [self._core.request(Request(f"upload {part}".strip(), Ok)) for part in some]
            await self._talk.until(lambda: sent[-1].outcome)  # noqa: B023
            for request in sent:
                if isinstance(request.outcome, LobbyError):
                    raise request.outcome

    @operation
    async def attach(self, name: str) -> None:
        """Give the uploaded file its name, for `submit`. A bot of several files goes as a zip."""
        await self._send(command("attach", name))

    @operation
    async def fetch(self, what: int | str) -> bytes:
        """The zip of one of your versions, by its `id`."""
        parts: list[Part] = []
        while not parts or len(parts) < parts[0].parts:
            line = command("fetch", what, part=len(parts) + 1)
            parts.append(await self._ask(line, Part, repeatable=True))
        return b"".join(part.data for part in parts)
