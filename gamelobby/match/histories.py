"""A log as each viewer may see it. What was worked out is kept, since a log only grows."""

from collections.abc import Sequence

from gamelobby.common.steps import Steps, run_at_once
from gamelobby.rules import Entry

from .records import PlyRecord

_PLIES_AT_A_TIME = 200


class Histories:
    __slots__ = ("_by_viewer", "_log")

    def __init__(self, log: Sequence[PlyRecord]) -> None:
        self._log = log
        self._by_viewer: dict[int | None, list[Entry]] = {}

    def is_at_hand(self, viewer: int | None) -> bool:
        """Whether `of` would be quick."""
        return len(self._log) - len(self._by_viewer.get(viewer, ())) <= _PLIES_AT_A_TIME

    def prepare(self, viewer: int | None) -> Steps[None]:
        while not self.is_at_hand(viewer):
            entries = self._by_viewer.setdefault(viewer, [])
            plies = self._log[len(entries) : len(entries) + _PLIES_AT_A_TIME]
            entries += [ply.shown_to(viewer) for ply in plies]
            yield

    def of(self, viewer: int | None) -> tuple[Entry, ...]:
        run_at_once(self.prepare(viewer))
        entries = self._by_viewer.get(viewer, [])
        return (*entries, *(ply.shown_to(viewer) for ply in self._log[len(entries) :]))
