"""A played match's record: the server's own, with a field that tells what the bots did.

What a release saved stays readable, so these fields are only ever added to. See docs/duels.md.
"""

from pathlib import Path
from typing import Any

from attrs import frozen
from msgspec import Struct
from msgspec.json import decode, encode

from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.common.writing import write_whole
from gamelobby.match import exports
from gamelobby.replies import Ending

from .bouts import Bout

FIELD = "arena"


class Thought(Struct, frozen=True, omit_defaults=True):
    """A bot was asked for this ply."""

    ply: int
    seat: int
    ms: int
    output: str = ""


class Forfeit(Struct, frozen=True):
    seat: int
    ply: int | None
    """None if the bot did not start."""
    reason: str
    message: str
    detail: str


class Notes(Struct, frozen=True):
    seeds: tuple[int, int]
    opening: int
    turns: tuple[Thought, ...]
    forfeit: Forfeit | None = None
    rules_traceback: str = ""


@frozen
class Played:
    bout: Bout
    result: Ending
    notes: Notes
    seconds: float
    exported: dict[str, Any]

    def points(self, seat: int) -> float:
        return 0.5 if self.result.winner is None else float(self.result.winner == seat)

    def save(self, path: Path) -> None:
        ours = {
            "match": self.bout.number,
            "players": [bot.name for bot in self.bout.bots],
            "result": self.result,
            FIELD: self.notes,
        }
        text = exports.as_text(exports.sealed(self.exported | decode(encode(ours))))
        try:
            path.parent.mkdir(exist_ok=True)
            write_whole(path, f"{text}\n".encode())
        except OSError as error:
            raise unwritable(path, error) from error


def unwritable(path: Path, error: OSError) -> Refused:
    return Refused("bad_argument", harmless(f"{path} cannot be written: {error.strerror}."))
