"""A played match's record: as a server exports one, with a field that tells what the bots did.

What a release saved stays readable, so these fields are only ever added to. See docs/duels.md.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from attrs import frozen
from msgspec import Struct

from gamelobby.bots.processes.child_processes import scratch_folder
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.common.writing import publish
from gamelobby.match import exports
from gamelobby.match.match import Match
from gamelobby.replies import Ending

from .match_spec import MatchSpec

FIELD = "arena"


class Thought(Struct, frozen=True, omit_defaults=True):
    """A bot was asked for this ply."""

    ply: int
    seat: int
    ms: int
    """On the wall."""
    output: str = ""
    cpu_ms: int | None = None
    """Of all its threads and processes. The first release did not measure it."""


class Forfeit(Struct, frozen=True):
    seat: int
    ply: int | None
    """None if the bot did not start."""
    reason: str
    message: str
    detail: str


class Afterword(Struct, frozen=True, omit_defaults=True):
    """What a bot did when it was told of the match's end. A failure then changes no result."""

    seat: int
    output: str = ""
    failure: str = ""
    detail: str = ""


class Notes(Struct, frozen=True):
    seeds: tuple[int, int]
    opening: int
    turns: tuple[Thought, ...]
    forfeit: Forfeit | None = None
    rules_traceback: str = ""
    """Only the first release went on, and saved a record, when the rules failed."""
    clocks: tuple[str, str] | None = None
    """By seat. In the first release, both had that of the match's options."""
    afterwords: tuple[Afterword, ...] = ()


@frozen
class Played:
    spec: MatchSpec
    match: Match
    notes: Notes
    seconds: float
    ways_to_house_code: tuple[str, str] = ("", "")
    """By seat: how a bot that was watched reached the house bot's code, if it did."""

    @property
    def result(self) -> Ending:
        assert self.match.record.result is not None
        return self.match.record.result

    def points(self, seat: int) -> float:
        return 0.5 if self.result.winner is None else float(self.result.winner == seat)

    def save(self, path: Path, drafts: Path) -> None:
        """`drafts` is a folder on the same disk, from which the record moves once it is whole."""
        text = exports.exported_text(self.match, {FIELD: self.notes})
        try:
            (draft := drafts / "draft").write_bytes(f"{text}\n".encode())
            if self.spec.number == 1:
                path.parent.mkdir(exist_ok=True)
            publish(draft, path)
        except OSError as error:
            raise unwritable(path, error) from error


@contextmanager
def drafts_in(folder: Path) -> Iterator[Path]:
    """Make a folder for records, and give one inside it for `Played.save`."""
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            drafts = stack.enter_context(scratch_folder(folder))
        except OSError as error:
            raise unwritable(folder, error) from error
        yield drafts


def unwritable(path: Path, error: OSError) -> Refused:
    return Refused("bad_argument", harmless(f"{path} cannot be written: {error.strerror}."))
